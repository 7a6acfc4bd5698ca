"""What a game wants remembered for later ones."""

from dataclasses import dataclass

from mackenzie_engine.cards import Card
from mackenzie_table.seeing.sights import Still
from mackenzie_vision.cards.recognition import SeenCard
from mackenzie_vision.dice.reference import Sample


@dataclass(frozen=True)
class LearnDice:
    samples: list[Sample]


@dataclass(frozen=True)
class NewCard:
    card: Card
    seen: SeenCard
    still: Still


@dataclass(frozen=True)
class LearnCard:
    new: NewCard
    mark: str


@dataclass(frozen=True)
class CompleteCard:
    """The scoring gave the details of a card whose picture this game put in the book."""

    old: str
    new: str
    marks: set[str]


@dataclass(frozen=True)
class Forget:
    marks: set[str]


Lesson = LearnDice | LearnCard | CompleteCard | Forget
