"""What is known of a card while its text is being read."""

from dataclasses import dataclass
from enum import Enum, auto

from mackenzie_engine.cards import Card, Discovery, Species, Tribe


class Style(Enum):
    LETTERS = auto()
    """`RRM`"""
    COUNTED_LETTERS = auto()
    """`2R 1M`"""
    WORDS = auto()
    """`2 rivers 1 mountain`"""


@dataclass(frozen=True)
class Spelling:
    """How a route is written. It tells whether a comma beside it ends the card."""

    style: Style = Style.LETTERS
    is_mixed: bool = False
    """It has both rivers and mountains, and no comma between them."""
    is_counted: bool = False


@dataclass(frozen=True)
class Draft:
    """A card, or any part of one."""

    routes: tuple[str, ...] = ()
    wary: bool | None = None
    points: int | None = None
    species: Species | None = None
    tepees: int | None = None
    first_spelling: Spelling = Spelling()
    last_spelling: Spelling = Spelling()
    began_with_details: bool = False
    is_bare_number: bool = False
    """Only a number, which is taken for points for want of a word that says so."""

    @property
    def has_head(self) -> bool:
        """Routes or an attitude make a card. All else are its details."""
        return bool(self.routes) or self.wary is not None

    @property
    def has_details(self) -> bool:
        return (self.points, self.species, self.tepees) != (None, None, None)

    def joined(self, later: "Draft") -> "Draft | None":
        """Both as one card, or None if they contradict each other."""
        single_facts = [
            (self.wary, later.wary),
            (self.points, later.points),
            (self.species, later.species),
            (self.tepees, later.tepees),
        ]
        if any(None not in pair for pair in single_facts):
            return None
        routes = self.routes or later.routes
        if self.routes and later.routes:
            routes = (*self.routes[:-1], self.routes[-1] + later.routes[0], *later.routes[1:])
        both = Draft(
            routes=routes,
            wary=later.wary if self.wary is None else self.wary,
            points=later.points if self.points is None else self.points,
            species=self.species or later.species,
            tepees=later.tepees if self.tepees is None else self.tepees,
            first_spelling=(self if self.routes else later).first_spelling,
            last_spelling=(later if later.routes else self).last_spelling,
            began_with_details=self.began_with_details or not self.has_head,
        )
        is_discovery = both.routes or both.points is not None or both.species
        return None if is_discovery and both.wary is not None else both

    def card(self) -> Card | None:
        if self.wary is not None:
            return Tribe(self.wary, self.tepees)
        if not (1 <= len(self.routes) <= 2 and all(self.routes)):
            return None
        points = (self.points or 0) if self.has_details else None
        return Discovery(self.routes, points, self.species, self.tepees or 0)


Reading = tuple[Draft, ...]
"""One way to understand a stretch of text."""
