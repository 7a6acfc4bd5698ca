"""What the table tells its views, and what it wants remembered."""

from dataclasses import dataclass

from mackenzie_engine.dice import Dice
from mackenzie_table.game import About, Game
from mackenzie_vision.arrays import Picture
from mackenzie_vision.reference import Sample


@dataclass(frozen=True)
class Rolled:
    dice: Dice


@dataclass(frozen=True)
class Move:
    text: str
    spoken: str


@dataclass(frozen=True)
class Note:
    text: str
    urgent: bool = False
    """The game needs the player's help."""


@dataclass(frozen=True)
class Refusal:
    text: str


@dataclass(frozen=True)
class Ask:
    about: About
    text: str


@dataclass(frozen=True)
class State:
    game: Game


@dataclass(frozen=True)
class Scored:
    game: Game


@dataclass(frozen=True)
class Rewound:
    """The moves that follow take something back."""


@dataclass(frozen=True)
class LearnDice:
    samples: list[Sample]


@dataclass(frozen=True)
class LearnCard:
    name: str
    face: Picture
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
Event = Rolled | Move | Note | Refusal | Ask | State | Scored | Rewound | Lesson
