"""A table of which everything is known, and MacKenzie's exact turn on it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from mackenzie_engine import turn as turns
from mackenzie_engine.cards import Card, Discovery, Kind, Tribe, judge
from mackenzie_engine.dice import HIS_DICE, Bank, Camp, Colour, Dice
from mackenzie_engine.errors import MissingDieError, TooManyDiceError
from mackenzie_engine.rules import Rules
from mackenzie_engine.standing import Standing
from mackenzie_engine.steps import Fetch, Journal, PlayerArea, Reclaim, Spend, Step, Win


@dataclass(frozen=True)
class Position:
    rules: Rules = field(default_factory=Rules)
    standing: Standing = field(default_factory=Standing)
    camp: Camp = field(default_factory=lambda: Camp(Counter(), Counter()))
    stock: Dice = ()
    placed: Counter[Colour] = field(default_factory=Counter)
    claim_slot: int | None = None
    discoveries: tuple[Card, ...] = ()
    tribes: tuple[Card, ...] = ()
    deck: tuple[tuple[Discovery, Tribe], ...] = ()

    @property
    def supply(self) -> turns.Supply:
        return turns.Supply(self.camp, self.stock)

    @property
    def pool(self) -> dict[Colour, int]:
        elsewhere = self.camp.travel + self.camp.talk + self.placed + self.standing.dice_on_cards
        elsewhere += Counter(die.colour for die in self.stock)
        return {colour: count - elsewhere[colour] for colour, count in HIS_DICE.items()}

    def row(self, kind: Kind) -> tuple[Card, ...]:
        return self.discoveries if kind is Kind.DISCOVERY else self.tribes

    def without_card(self, kind: Kind, slot: int) -> "Position":
        """The position after a card is taken. The deck refills the slot, or else the row shrinks."""
        refill = tuple(sides[kind is Kind.TRIBE] for sides in self.deck[:1])
        row = self.row(kind)[:slot] + refill + self.row(kind)[slot + 1 :]
        dealt = replace(self, deck=self.deck[1:])
        return replace(dealt, discoveries=row) if kind is Kind.DISCOVERY else replace(dealt, tribes=row)


def play(position: Position, roll: Dice) -> tuple[Position, tuple[Step, ...]]:
    """The position after his turn, and the steps that lead there."""
    _check(position, roll)
    position, opening = take_cards(position, turns.Turn(position.standing))
    position, fetched = fetch_dice(position)
    position, turn = take_cards(position, turns.begin(position.standing, roll, position.rules, position.supply))
    for step in turn.steps:
        position = move_dice(position, step)
    return position, opening.steps + fetched + turn.steps


def fetch_dice(position: Position) -> tuple[Position, tuple[Step, ...]]:
    """Gives his pool one die of each colour that he can roll."""
    steps = []
    for colour in position.standing.rollable:
        if not position.pool[colour]:
            steps.append(Fetch(colour, position.supply.sources_of(colour, position.rules)[0]))
            position = move_dice(position, steps[-1])
    return position, tuple(steps)


def take_cards(position: Position, turn: turns.Turn) -> tuple[Position, turns.Turn]:
    """Finishes the turn, with the cards that he chooses from the display."""
    while True:
        if position.claim_slot is not None and turn.standing.claim is None:
            position = replace(position.without_card(Kind.TRIBE, position.claim_slot), claim_slot=None)
        kind = turn.needs
        if kind is None:
            return replace(position, standing=turn.standing), turn
        row = position.row(kind)
        choice = judge(row, position.rules.rarity) if row else None
        turn = turns.take(turn, choice, position.rules)
        if choice and isinstance(choice.card, Tribe) and choice.card.wary:
            position = replace(position, claim_slot=choice.slot)
        elif choice:
            position = position.without_card(kind, choice.slot)


def move_dice(position: Position, step: Step) -> Position:
    """Applies a step to the banks and the player's dice. His pool needs no update: it is all other dice."""
    match step:
        case Fetch(colour, Bank() as bank) | Journal(colour, _, Bank() as bank):
            return replace(position, camp=position.camp.changed(bank, colour, -1))
        case Fetch(colour, PlayerArea.STOCK):
            first = [die.colour for die in position.stock].index(colour)
            return replace(position, stock=position.stock[:first] + position.stock[first + 1 :])
        case Fetch(colour, PlayerArea.BOARD):
            return replace(position, placed=position.placed - Counter([colour]))
        case Reclaim(rolled):
            return replace(position, stock=tuple(die for die in position.stock if die.colour is not rolled.colour))
        case Win(_, dice) | Spend(dice):
            for die in dice:
                position = replace(position, camp=position.camp.changed(die.bank, die.colour, 1))
    return position


def _check(position: Position, roll: Dice) -> None:
    position.standing.checked()
    for colour, count in position.pool.items():
        if count < 0:
            raise TooManyDiceError(colour)
    position.standing.check_roll(roll)
    for colour in position.standing.rollable:
        if colour not in (die.colour for die in roll):
            raise MissingDieError(colour)
