"""His turn. It runs until it needs a card from the display, and goes on when it is given one."""

from collections import Counter
from dataclasses import dataclass, replace

from mackenzie_engine import steps
from mackenzie_engine.cards import Card, Discovery, Kind
from mackenzie_engine.dice import Bank, Camp, Colour, Dice, Die, Face, in_order
from mackenzie_engine.rules import Rules
from mackenzie_engine.standing import Claim, Expedition, Standing
from mackenzie_engine.steps import PlayerArea, Step


@dataclass(frozen=True)
class Supply:
    """The dice outside his pool and cards. A part is None if the program does not know it."""

    camp: Camp | None = None
    stock: Dice | None = None

    @property
    def in_banks(self) -> Counter[Colour]:
        return self.camp.travel + self.camp.talk if self.camp else Counter()

    def sources_of(self, colour: Colour, rules: Rules, player_has_one: bool = True) -> tuple[Bank | PlayerArea, ...]:
        """Where to look for a die that his pool lacks, up to the first place that surely has one.

        It is empty if the banks are not known.
        """
        if self.camp is None:
            return ()
        fuller = self.camp.fuller(colour)
        later: list[Bank | PlayerArea] = [PlayerArea.STOCK, fuller.other]
        doubtful: tuple[PlayerArea, ...] = ()
        for source in fuller, *(later[::-1] if rules.take_any_bank else later):
            if isinstance(source, Bank):
                if self.camp[source][colour]:
                    return *doubtful, source
            elif self.stock is None:
                doubtful = (source,) * player_has_one
            elif any(die.colour == colour for die in self.stock):
                return (source,)
        return *doubtful, PlayerArea.BOARD


@dataclass(frozen=True)
class Turn:
    standing: Standing
    hand: Dice = ()
    """The rolled dice that have yet to act."""
    steps: tuple[Step, ...] = ()

    @property
    def needs(self) -> Kind | None:
        """The row from which he must now take a card."""
        if self.standing.expedition is None and Kind.DISCOVERY not in self.standing.empty_rows:
            return Kind.DISCOVERY
        return Kind.TRIBE if self.hand else None

    def after(self, step: Step, standing: Standing, used: Dice = ()) -> "Turn":
        return Turn(standing, tuple(die for die in self.hand if die not in used), (*self.steps, step))


def begin(standing: Standing, roll: Dice, rules: Rules, supply: Supply) -> Turn:
    hand = tuple(die for die in in_order(roll) if die.face is not Face.JOURNAL)
    return proceed(Turn(standing, hand, _regain_dice(in_order(roll), rules, supply)), rules)


def by_rule(roll: Dice, rules: Rules, supply: Supply) -> tuple[Step, ...]:
    """A whole turn, when his cards are not known."""
    roll = in_order(roll)
    natives = tuple(die for die in roll if die.face is Face.NATIVE)
    explorers = tuple(die for die in roll if die.bank is Bank.TRAVEL)
    return _regain_dice(roll, rules, supply) + tuple(steps.ByRule(dice) for dice in (natives, explorers) if dice)


def take(turn: Turn, card: Card | None, slot: int | None, rules: Rules) -> Turn:
    """Goes on with the card that `turn.needs`, or with None if that row is empty."""
    standing = turn.standing
    if card is None:
        kind = turn.needs or Kind.DISCOVERY
        turn = turn.after(steps.RowEmpty(kind), replace(standing, empty_rows=standing.empty_rows | {kind}))
    elif isinstance(card, Discovery):
        turn = turn.after(steps.Choose(card, slot), replace(standing, expedition=Expedition(card)))
    else:
        die = _natives(turn)[0]
        if card.wary:
            turn = turn.after(steps.Visit(die, card, slot), replace(standing, claim=Claim(card, die.colour)), (die,))
        else:
            turn = turn.after(steps.Win(card, (die,), slot), replace(standing, pile=(*standing.pile, card)), (die,))
    return proceed(turn, rules)


def proceed(turn: Turn, rules: Rules) -> Turn:
    """Plays dice from the hand until it is empty, or a card is needed."""
    while turn.hand and turn.needs is not Kind.DISCOVERY:
        standing, natives = turn.standing, _natives(turn)
        if not natives:
            turn = _explore(turn, rules)
        elif standing.claim:
            won = replace(standing, claim=None, pile=(*standing.pile, standing.claim.card))
            turn = turn.after(steps.Win(standing.claim.card, (standing.claim.die, natives[0])), won, natives[:1])
        elif Kind.TRIBE in standing.empty_rows:
            turn = turn.after(steps.Spend(natives), standing, natives)
        else:
            break
    return turn


def _natives(turn: Turn) -> Dice:
    return tuple(die for die in turn.hand if die.face is Face.NATIVE)


def _regain_dice(roll: Dice, rules: Rules, supply: Supply) -> tuple[Step, ...]:
    """Reclaim and journals: the two actions that bring dice back to his pool."""
    regained: list[Step] = []
    for die in roll:
        if rules.reclaim and die.colour is not Colour.GREY:
            if supply.stock is None:
                regained.append(steps.Reclaim(die, None))
            elif die in supply.stock:
                regained.append(steps.Reclaim(die, sum(held.colour is die.colour for held in supply.stock)))
    camp = supply.camp
    for colour in (die.colour for die in roll if die.face is Face.JOURNAL):
        if camp is None:
            regained.append(steps.Journal(colour))
            continue
        fuller = camp.fuller(colour)
        allowed = (fuller, fuller.other) if rules.journal_any_bank else (fuller,)
        bank = next((bank for bank in allowed if camp[bank][colour]), None)
        regained.append(steps.Journal(colour, True, bank))
        if bank:
            camp = camp.changed(bank, colour, -1)
    return tuple(regained)


def _explore(turn: Turn, rules: Rules) -> Turn:
    """Places one die, or spends the hand if none fits."""
    standing, expedition = turn.standing, turn.standing.expedition
    if expedition:
        for rank in range(1 if rules.one_route else len(expedition.routes)):
            for die in turn.hand:
                if expedition.fits(die, rank, rules.ordered_routes):
                    return _place(turn, expedition.with_die(die, rank), die, rank)
    return turn.after(steps.Spend(turn.hand), standing, turn.hand)


def _place(turn: Turn, expedition: Expedition, die: Die, rank: int) -> Turn:
    turn = turn.after(steps.Explore(die, expedition.card, rank), replace(turn.standing, expedition=expedition), (die,))
    if not expedition.finished:
        return turn
    won = replace(turn.standing, expedition=None, pile=(*turn.standing.pile, expedition.card))
    return turn.after(steps.Win(expedition.card, expedition.dice + expedition.other), won)
