"""His turn. It runs until it needs a card from the display, and goes on when it is given one."""

from collections import Counter
from dataclasses import dataclass, replace

from mackenzie_engine import reasons, steps
from mackenzie_engine.cards import CardChoice, Discovery, Kind
from mackenzie_engine.dice import Bank, Camp, Colour, Dice, Die, Face, in_order
from mackenzie_engine.reasons import Reason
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
    reasons: tuple[Reason, ...] = ()
    grey_is_wild: bool = False
    """It stands in the hand as footprints, and fits any space."""

    @property
    def needs(self) -> Kind | None:
        """The row from which he must now take a card."""
        if self.standing.expedition is None and Kind.DISCOVERY not in self.standing.empty_rows:
            return Kind.DISCOVERY
        return Kind.TRIBE if self.hand else None

    @property
    def natives(self) -> Dice:
        return tuple(die for die in self.hand if die.face is Face.NATIVE)

    @property
    def wild(self) -> Dice:
        return tuple(die for die in self.hand if self.grey_is_wild and die.colour is Colour.GREY)

    def after(self, step: Step, standing: Standing | None = None, used: Dice = ()) -> "Turn":
        hand = tuple(die for die in self.hand if all(die.colour is not each.colour for each in used))
        return replace(self, standing=standing or self.standing, hand=hand, steps=(*self.steps, step))

    def because(self, reason: Reason) -> "Turn":
        return replace(self, reasons=(*self.reasons, reason))


def as_played(roll: Dice, rules: Rules) -> Dice:
    """The roll in the order of acting, with the face that the level gives his grey die."""
    return tuple(
        replace(die, face=rules.grey_counts_as(die.face)) if die.colour is Colour.GREY else die
        for die in in_order(roll)
    )


def begin(standing: Standing, roll: Dice, rules: Rules, supply: Supply) -> Turn:
    return proceed(regain_dice(standing, roll, rules, supply), rules)


def regain_dice(standing: Standing, roll: Dice, rules: Rules, supply: Supply) -> Turn:
    """The start of a turn, which needs none of his cards: reclaim and journals bring dice back to his pool."""
    turn = Turn(standing, as_played(roll, rules))
    for shown, played in zip(in_order(roll), turn.hand, strict=True):
        if shown != played:
            step = steps.CountsAs(shown, explores=played.face is not Face.NATIVE)
            turn = replace(turn.after(step).because(step), grey_is_wild=step.explores)
        elif reclaim := _reclaim(shown, rules, supply):
            turn = turn.after(reclaim).because(reclaim)
    camp = supply.camp
    for die in (die for die in turn.hand if die.face is Face.JOURNAL):
        reason = _journal(die.colour, camp, rules)
        in_both = camp is not None and reason.source is not None and camp[reason.source.other][die.colour] > 0
        turn = turn.after(steps.Journal(die.colour, camp is not None, reason.source, in_both), used=(die,))
        turn = turn.because(reason)
        if camp and reason.source:
            camp = camp.changed(reason.source, die.colour, -1)
    return turn


def by_rule(turn: Turn) -> Turn:
    """The rest of a turn, when his cards are not known."""
    explorers = tuple(die for die in turn.hand if die not in turn.natives + turn.wild)
    turn = replace(turn, standing=replace(turn.standing, expedition=None, claim=None))
    for step in steps.ByRule(turn.natives), steps.ByRule(explorers), steps.ByRule(turn.wild, anywhere=True):
        turn = turn.after(step, used=step.dice) if step.dice else turn
    return turn


def take(turn: Turn, choice: CardChoice | None, rules: Rules, in_row: bool = True) -> Turn:
    """Goes on with the card that `turn.needs`, or with None if that row is empty.

    Without `in_row`, the card was given alone, and its place in the row is not known.
    """
    standing = turn.standing
    if choice is None:
        kind = turn.needs or Kind.DISCOVERY
        emptied = replace(standing, empty_rows=standing.empty_rows | {kind})
        return proceed(turn.after(steps.RowEmpty(kind), emptied), rules)
    turn, card, slot = turn.because(choice), choice.card, choice.slot if in_row else None
    if isinstance(card, Discovery):
        return proceed(turn.after(steps.Choose(card, slot), replace(standing, expedition=Expedition(card))), rules)
    die = turn.natives[0]
    if card.wary:
        turn = turn.after(steps.Visit(die, card, slot), replace(standing, claim=Claim(card, die.colour)), (die,))
    else:
        turn = turn.after(steps.Win(card, (die,), slot), replace(standing, pile=(*standing.pile, card)), (die,))
    return proceed(turn, rules)


def proceed(turn: Turn, rules: Rules) -> Turn:
    """Plays dice from the hand until it is empty, or a card is needed."""
    while turn.hand and turn.needs is not Kind.DISCOVERY:
        standing, natives = turn.standing, turn.natives
        if not natives:
            turn = _explore(turn, rules)
        elif claim := standing.claim:
            won = replace(standing, claim=None, pile=(*standing.pile, claim.card))
            turn = turn.after(steps.Win(claim.card, (claim.die, natives[0])), won, natives[:1])
            turn = turn.because(reasons.HisDieWaited(claim.card))
        elif Kind.TRIBE in standing.empty_rows:
            turn = turn.after(steps.Spend(natives), used=natives).because(reasons.NoSpace(natives))
        else:
            break
    return turn


def _reclaim(die: Die, rules: Rules, supply: Supply) -> steps.Reclaim | None:
    if not rules.reclaim or die.colour is Colour.GREY:
        return None
    if supply.stock is None:
        return steps.Reclaim(die, None)
    return steps.Reclaim(die, sum(held.colour is die.colour for held in supply.stock)) if die in supply.stock else None


def _journal(colour: Colour, camp: Camp | None, rules: Rules) -> reasons.JournalBank:
    if camp is None:
        return reasons.JournalBank(colour)
    banks = camp.judge(colour)
    allowed = (banks.bank, banks.bank.other) if rules.journal_any_bank else (banks.bank,)
    return reasons.JournalBank(colour, banks, next((bank for bank in allowed if camp[bank][colour]), None))


def _explore(turn: Turn, rules: Rules) -> Turn:
    """Places one die, or spends the hand if none fits. A wild die waits for the others, and prefers a mountain."""
    expedition, hand = turn.standing.expedition, turn.hand
    if expedition is None:
        return turn.after(steps.Spend(hand), used=hand).because(reasons.NoSpace(hand))
    plain = tuple(die for die in hand if die not in turn.wild)
    turned = tuple(replace(die, face=face) for die in turn.wild for face in (Face.HORSESHOE, Face.FOOTPRINTS))
    if place := _first_fit(expedition, plain, rules) or _first_fit(expedition, turned, rules):
        return _place(turn, expedition, *place, rules)
    looser = {"ordered_routes": replace(rules, ordered_routes=False), "one_route": replace(rules, one_route=False)}
    barred_by = next((name for name, others in looser.items() if _first_fit(expedition, hand, others)), None)
    return turn.after(steps.Spend(hand), used=hand).because(reasons.NoSpace(hand, expedition.card, barred_by))


def _first_fit(expedition: Expedition, dice: Dice, rules: Rules) -> tuple[Die, int] | None:
    """The first die that fits the main route, or else the other, and that route's rank."""
    ranks = range(1 if rules.one_route else len(expedition.routes))
    return next(
        ((die, rank) for rank in ranks for die in dice if expedition.fits(die, rank, rules.ordered_routes)), None
    )


def _place(turn: Turn, before: Expedition, die: Die, rank: int, rules: Rules) -> Turn:
    expedition = before.with_die(die, rank)
    turn = turn.after(steps.Explore(die, expedition.card, rank), replace(turn.standing, expedition=expedition), (die,))
    if len(expedition.routes) > 1:
        turn = turn.because(reasons.RouteChoice(expedition.card, rank))
    rivals = tuple(each for each in turn.hand if each.face is die.face and each not in turn.wild)
    if rivals and not expedition.fits(die, rank, rules.ordered_routes):
        turn = turn.because(reasons.WentFirst(die, rivals))
    if not expedition.finished:
        return turn
    won = replace(turn.standing, expedition=None, pile=(*turn.standing.pile, expedition.card))
    return turn.after(steps.Win(expedition.card, expedition.dice + expedition.other), won)
