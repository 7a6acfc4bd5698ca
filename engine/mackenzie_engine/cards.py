"""The two kinds of card, and how MacKenzie chooses one from a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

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


def choose(row: Sequence[Card], rarity: Sequence[Species]) -> int:
    """The slot of the card that he takes from a row: the least effort wins, then the greatest worth."""

    def effort(card: Card) -> int:
        return card.wary if isinstance(card, Tribe) else len(card.ranked_routes[0])

    def tie_break(card: Card) -> tuple[int, int]:
        if isinstance(card, Tribe):
            return 0, -(card.tepees or 0)
        return rarity.index(card.species) if card.species in rarity else len(rarity), -(card.points or 0)

    least = min(map(effort, row))
    tied = [slot for slot, card in enumerate(row) if effort(card) == least]
    if len(tied) > 1 and not all(row[slot].complete for slot in tied):
        raise UnbrokenTieError(", ".join(str(row[slot]) for slot in tied))
    return min(tied, key=lambda slot: tie_break(row[slot]))
