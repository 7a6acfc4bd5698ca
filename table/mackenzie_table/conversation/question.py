"""A question as a value. Every view draws the open one from this, and sends back its number and a reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from mackenzie_engine.notation import fold
from mackenzie_table.conversation.forms import Form, Option
from mackenzie_table.conversation.replies import Reply
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.events import Note
from mackenzie_table.game.state import About, Game

Options = Mapping[Option, Reply]


@dataclass(frozen=True)
class Question:
    game: Game = field(compare=False)
    number: int = field(default=0, kw_only=True, compare=False)
    """Given when it is asked. It grows, so that a late reply cannot land on the next question."""

    waits: ClassVar[bool] = True
    """False for what only says what comes next, such as his throw."""
    from_camera: ClassVar[bool] = False
    """The camera raised it, and takes it back when it sees something else."""

    def about(self) -> About | None:
        """Its name in line mode's `ask`. One without a name is printed as a `note`."""
        return None

    def is_urgent(self) -> bool:
        """Whether a sound calls the player to it."""
        return False

    def words(self) -> str:
        raise NotImplementedError

    def brief(self) -> str:
        """Said in place of the words, once those have been heard."""
        return self.words()

    def rule(self) -> str:
        """What helps to answer it. It is always shown, and said the first time."""
        return ""

    def hint(self) -> str:
        """It stands under the question on a screen, and is never said."""
        return ""

    def example(self) -> str:
        """How to type an answer."""
        return ", ".join(option.label for option in self.options())

    def options(self) -> Options:
        """The answers that take one tap."""
        return {}

    def shortcuts(self) -> Options:
        """The answers that take one key in the terminal: 1 for the first, and so on."""
        return {} if self.default() or self.form() else self.options()

    def form(self) -> Form | None:
        """For an answer that takes several taps."""
        return None

    def default(self) -> Reply | None:
        """What Enter alone means."""
        return None

    def topics(self) -> tuple[Topic, ...]:
        """What may be said to it without his name."""
        return ()

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        """What may be said after his name, of all that the game allows."""
        return allowed

    def read(self, line: str) -> Reply | None:
        """What a typed line means, or None if it is no answer to this."""
        picked = (reply for option, reply in self.options().items() if fold(line) in (option.name, fold(option.label)))
        return next(picked, None)

    def answer(self, reply: Reply) -> "Effects | None":
        """What the reply leads to, or None if it is left to the question beneath."""
        return None


Effects = Sequence[Reply | Note | Question]
"""Entries go into the game, notes are told, a question is asked, and any other reply is passed on."""
