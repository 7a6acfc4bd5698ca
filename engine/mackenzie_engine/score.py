"""The final score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from mackenzie_engine.cards import Card, Discovery, Species

_SET_POINTS = (0, 3, 8, 15, 24)  # By the number of different species in a set.


@dataclass(frozen=True)
class Totals:
    """The three things for which a pile of cards scores."""

    points: int = 0
    species: tuple[Species, ...] = ()
    tepees: int = 0

    @classmethod
    def of(cls, pile: Sequence[Card]) -> "Totals":
        discoveries = [card for card in pile if isinstance(card, Discovery)]
        species = tuple(card.species for card in discoveries if card.species)
        return cls(sum(card.points or 0 for card in discoveries), species, sum(card.tepees or 0 for card in pile))

    @property
    def set_points(self) -> int:
        counts = Counter(self.species).values()
        return sum(_SET_POINTS[sum(count > layer for count in counts)] for layer in range(max(counts, default=0)))

    @property
    def worth(self) -> int:
        """The points that do not depend on the opponent, which are all but those for tepees."""
        return self.points + self.set_points

    def __str__(self) -> str:
        return " ".join([str(self.points), *self.species, f"t{self.tepees}"])


@dataclass(frozen=True)
class Score:
    cards: int
    sets: int
    tepees: int
    handicap: int

    @property
    def total(self) -> int:
        return self.cards + self.sets + self.tepees + self.handicap


def score(own: Totals, rival: Totals, tepee_points: tuple[int, int], handicap: int = 0) -> Score:
    first, second = tepee_points
    tepees = first if own.tepees > rival.tepees else second if own.tepees < rival.tepees else (first + second) // 2
    return Score(own.points, own.set_points, tepees if own.tepees else 0, handicap)
