"""Whole games without a picture: kinds of invented deck and of player, to measure how strong a level is."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from mackenzie_engine import position as exact
from mackenzie_engine.cards import Card, Discovery, Kind, Species, Tribe, choose
from mackenzie_engine.rules import Rules
from mackenzie_engine.score import Totals, score
from mackenzie_engine.turn import Turn
from mackenzie_simulation import opponent
from mackenzie_simulation.cards import deck

CARDS = 30
Deck = Callable[[Generator, int], tuple[tuple[Discovery, Tribe], ...]]


def _graded(lengths: range, mountains: float, species: float) -> Deck:
    """A deck whose cards have a species, or else points that grow with their length."""

    def card(rng: Generator) -> tuple[Discovery, Tribe]:
        length = int(rng.choice(lengths))
        routes = tuple(
            "".join(rng.choice(["R", "M"], length + extra, p=[1 - mountains, mountains]))
            for extra in range(1 + (rng.random() < 0.3))
        )
        kind = list(Species)[rng.integers(len(Species))] if rng.random() < species else None
        points = 0 if kind else length + int(rng.integers(length))
        return Discovery(routes, points, kind, int(rng.random() < 0.3)), Tribe(rng.random() < 0.5, int(rng.integers(4)))

    return lambda rng, size: tuple(card(rng) for _ in range(size))


DECKS: dict[str, Deck] = {
    "mixed": deck,
    "short": _graded(range(2, 5), mountains=0.3, species=0.3),
    "long": _graded(range(3, 7), mountains=0.35, species=0.4),
    "mountainous": _graded(range(2, 6), mountains=0.5, species=0.4),
}


@dataclass(frozen=True)
class Rival:
    """A kind of player, by how often they take a card of each kind in a turn."""

    discoveries: float
    tribes: float
    spoils: bool = False
    """They take the card that he would."""


RIVALS = {
    "slow": Rival(0.15, 0.1),
    "quick": Rival(0.35, 0.25),
    "fond of tribes": Rival(0.2, 0.4),
    "spoiler": Rival(0.25, 0.2, spoils=True),
}


def his_score(rules: Rules, cards: Deck, rival: Rival, seed: int) -> int:
    rng, theirs = np.random.default_rng([13, seed]), list[Card]()
    sides = cards(rng, CARDS)
    discoveries, tribes = tuple(side for side, _ in sides[:3]), tuple(side for _, side in sides[3:6])
    position = replace(opponent.set_up(rng, 0), rules=rules, discoveries=discoveries, tribes=tribes, deck=sides[6:])
    wanted: Kind | None = Kind.DISCOVERY
    while True:
        row = position.row(wanted) if wanted else ()
        if wanted and row:
            slot = choose(row, rules.rarity) if rival.spoils else int(rng.integers(len(row)))
            theirs.append(row[slot])
            position = opponent.take_card(position, wanted, slot)
            position = opponent.gain_grey_die(rng, position) if wanted is Kind.TRIBE else position
        if len(theirs) == 1 and not position.standing.cards:
            position, _turn = exact.take_cards(position, Turn(position.standing))
        else:
            position, _steps = exact.play(position, tuple(opponent.rolled(rng, c) for c in position.standing.rollable))
        if not position.standing.expedition or (wanted is Kind.DISCOVERY and not row):
            return score(Totals.of(position.standing.pile), Totals.of(theirs), rules.tepee_points).total
        position, luck = opponent.move_own_dice(rng, position), rng.random()
        wanted = Kind.DISCOVERY if luck < rival.discoveries else Kind.TRIBE if luck > 1 - rival.tribes else None
