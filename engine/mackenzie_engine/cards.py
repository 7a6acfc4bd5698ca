"""The two kinds of card, and how MacKenzie chooses one from a row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any

from mackenzie_engine.errors import UnbrokenTieError

RIVER, MOUNTAIN = "R", "M"


class Species(StrEnum):
    FISH = "fish"
    BIRD = "bird"
    MAMMAL = "mammal"
    PLANT = "plant"


class Kind(StrEnum):
    DISCOVERY = "discovery"
    TRIBE = "tribe"


@dataclass(frozen=True)
class Discovery:
    routes: tuple[str, ...]
    points: int | None = None
    """None while only the routes are known."""
    species: Species | None = None
    tepees: int = 0

    kind = Kind.DISCOVERY

    @property
    def complete(self) -> bool:
        return self.points is not None

    @property
    def ranked_routes(self) -> list[str]:
        """The routes, the main one first: that is the shorter, or else the one with fewer mountains."""
        return sorted(self.routes, key=lambda route: (len(route), route.count(MOUNTAIN)))

    def __str__(self) -> str:
        parts = "/".join(self.routes), self.points, self.species, f"t{self.tepees}" if self.tepees else None
        return " ".join(str(part) for part in parts if part is not None)


@dataclass(frozen=True)
class Tribe:
    wary: bool
    tepees: int | None = None
    """None while only the attitude is known."""

    kind = Kind.TRIBE

    @property
    def complete(self) -> bool:
        return self.tepees is not None

    def __str__(self) -> str:
        return ("wary" if self.wary else "friendly") + (f" t{self.tepees}" if self.complete else "")


Card = Discovery | Tribe


def kind_of(card: Card | Kind) -> Kind:
    return card if isinstance(card, Kind) else card.kind


def describes(given: Card, card: Card | None) -> bool:
    """Whether `given` may mean `card`. It may leave out details and a route, and have the spaces in another order."""
    match given, card:
        case Tribe(wary, tepees), Tribe() as tribe:
            return wary == tribe.wary and tepees in (None, tribe.tepees)
        case Discovery(routes, points, species, tepees), Discovery() as full:
            has_routes = all(sorted(route) in map(sorted, full.routes) for route in routes)
            has_worth = points in (None, full.points) or (points == 0 and species is not None)
            return has_routes and has_worth and species in (None, full.species) and tepees in (0, full.tepees)
    return False


class Criterion(Enum):
    """What decides between the cards of a row, in the order of asking."""

    SPACES = auto()
    RARITY = auto()
    POINTS = auto()
    TEPEES = auto()
    PLACE = auto()


@dataclass(frozen=True)
class CardChoice:
    card: Card
    slot: int
    decided_by: Criterion | None = None
    """None if he had only that card to choose from."""
    shortest: int = 1
    """How many cards had the fewest spaces."""


def judge(row: Sequence[Card], rarity: Sequence[Species]) -> CardChoice:
    """The card that he takes from a row: the fewest spaces win, then the greatest worth, then the first place."""
    measures: dict[Criterion, Callable[[Any], int]]
    if all(isinstance(card, Tribe) for card in row):
        measures = {Criterion.SPACES: lambda card: card.wary, Criterion.TEPEES: lambda card: -card.tepees}
    else:
        measures = {
            Criterion.SPACES: lambda card: len(card.ranked_routes[0]),
            Criterion.RARITY: lambda card: rarity.index(card.species) if card.species in rarity else len(rarity),
            Criterion.POINTS: lambda card: -card.points,
        }
    tied, shortest = list(enumerate(row)), 1
    for criterion, measure in measures.items():
        least = min(measure(card) for _slot, card in tied)
        tied = [(slot, card) for slot, card in tied if measure(card) == least]
        shortest = max(shortest, len(tied))
        slot, first = tied[0]
        if len(tied) == 1:
            return CardChoice(first, slot, criterion if len(row) > 1 else None, shortest)
        if not all(card.complete for _slot, card in tied):
            raise UnbrokenTieError(", ".join(str(card) for _slot, card in tied))
    return CardChoice(first, slot, Criterion.PLACE, shortest)


def choose(row: Sequence[Card], rarity: Sequence[Species]) -> int:
    """The slot of the card that he takes from a row."""
    return judge(row, rarity).slot
