"""Partly parsed cards, which the parser of typed text merges into whole ones."""

from dataclasses import dataclass
from typing import Any

from mackenzie_engine.cards import Card, Discovery, Species, Tribe


@dataclass(frozen=True)
class Spelling:
    """How a route is written. It tells whether a comma beside it ends the card."""

    in_words: bool = False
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
    """True for a number with no word beside it, which is read as points."""

    @property
    def has_head(self) -> bool:
        """Whether it has what makes a card: routes, or an attitude. Points, species and tepees are details."""
        return bool(self.routes) or self.wary is not None

    @property
    def has_details(self) -> bool:
        return (self.points, self.species, self.tepees) != (None, None, None)

    def joined(self, later: "Draft") -> "Draft | None":
        """Both as one card, or None if they contradict each other."""
        ours, theirs = self._given_facts(), later._given_facts()
        if ours.keys() & theirs.keys():
            return None
        routes = self.routes or later.routes
        if self.routes and later.routes:
            routes = (*self.routes[:-1], self.routes[-1] + later.routes[0], *later.routes[1:])
        both = Draft(
            routes=routes,
            **ours | theirs,
            first_spelling=(self if self.routes else later).first_spelling,
            last_spelling=(later if later.routes else self).last_spelling,
            began_with_details=self.began_with_details or not self.has_head,
        )
        is_discovery = both.routes or both.points is not None or both.species
        return None if is_discovery and both.wary is not None else both

    def _given_facts(self) -> dict[str, Any]:
        """Those that a card can have only once."""
        facts = {"wary": self.wary, "points": self.points, "species": self.species, "tepees": self.tepees}
        return {name: value for name, value in facts.items() if value is not None}

    def card(self) -> Card | None:
        if self.wary is not None:
            return Tribe(self.wary, self.tepees)
        if not (1 <= len(self.routes) <= 2 and all(self.routes)):
            return None
        points = (self.points or 0) if self.has_details else None
        return Discovery(self.routes, points, self.species, self.tepees or 0)


Reading = tuple[Draft, ...]
"""One possible parse of some text: a draft for each card in it."""
