"""The simulated player's own turns: anything that changes the table that MacKenzie plays on."""

from collections import Counter
from dataclasses import replace

from numpy.random import Generator

from mackenzie_engine.cards import Kind
from mackenzie_engine.dice import SIDES, Bank, Camp, Colour, Die
from mackenzie_engine.position import Position
from mackenzie_engine.rules import Rules
from mackenzie_simulation.cards import deck

_TURNS_WITH_A_CARD = 0.45


def rolled(rng: Generator, colour: Colour) -> Die:
    return Die(colour, SIDES[rng.integers(len(SIDES))])


def set_up(rng: Generator, cards: int = 30) -> Position:
    sides = deck(rng, cards)
    stock = tuple(rolled(rng, Colour.YELLOW) for _ in range(5))
    rows = tuple(side for side, _ in sides[:3]), tuple(side for _, side in sides[3:6])
    return Position(Rules(), stock=stock, discoveries=rows[0], tribes=rows[1], deck=sides[6:])


def move_own_dice(rng: Generator, position: Position) -> Position:
    """Rests, or spends some dice."""
    if rng.random() < 0.3 or not position.stock:
        bank = position.camp.fuller(Colour.YELLOW)
        taken = tuple(rolled(rng, colour) for colour in position.camp[bank].elements())
        camp = Camp(*(Counter() if each is bank else position.camp[each] for each in Bank))
        return replace(position, camp=camp, stock=position.stock + taken)
    camp, spent = position.camp, int(rng.integers(1, 4))
    for die in position.stock[:spent]:
        camp = camp.changed(die.bank, die.colour, 1)
    return replace(position, camp=camp, stock=position.stock[spent:])


def wanted_card(rng: Generator) -> Kind | None:
    """A discovery if they finish theirs in this turn, or a tribe if they visit one."""
    kind = Kind.DISCOVERY if rng.random() < 0.5 else Kind.TRIBE
    return kind if rng.random() < _TURNS_WITH_A_CARD else None


def take_card(position: Position, kind: Kind, slot: int) -> Position:
    """A die of his that waited on the card is spent."""
    claim, claim_slot = position.standing.claim, position.claim_slot
    if kind is Kind.TRIBE and claim and claim_slot == slot:
        camp = position.camp.changed(Bank.TALK, claim.colour, 1)
        position = replace(position, camp=camp, claim_slot=None, standing=replace(position.standing, claim=None))
    elif kind is Kind.TRIBE and claim_slot is not None and slot < claim_slot and not position.deck:
        position = replace(position, claim_slot=claim_slot - 1)
    return position.without_card(kind, slot)


def gain_grey_die(rng: Generator, position: Position) -> Position:
    """A tribe brings one from his pool, if that has one."""
    return (
        replace(position, stock=(*position.stock, rolled(rng, Colour.GREY))) if position.pool[Colour.GREY] else position
    )
