"""Kinds of phrase to listen for. Those that answer one question stand in that question's file."""

from collections.abc import Iterable
from dataclasses import dataclass

from mackenzie_table.telling.language import N_, _


@dataclass(frozen=True)
class Topic:
    rule: str
    """In the notation of the grammars in `hearing/`."""
    example: str = ""
    """One such phrase, to show to the player."""
    prompt: str | None = None
    """Which sample phrases in `hearing/prompts.py` help Whisper to hear it."""


YES = Topic("<yes>", N_("yes"))
NO = Topic("<refusal>", N_("no"))
LATER = Topic("<later>", N_("later"))
POINTING = Topic("<pointing>")

# These begin with his name.
START = Topic("<start> {start}", N_("start"))
ROLL = Topic("<roll> | <roll for him> {roll}", N_("roll for him"))
LOST = Topic("<lost> {lost}", N_("I took your tribe"))
CORRECT = Topic("<correction>", N_("red is a journal"))
UNDO = Topic("<undo> {undo}", N_("undo"))
STOP = Topic("<stop> {stop}")
WRONG = Topic("<wrong card> {wrong}")
REQUEST = Topic("<request>", N_("repeat"))
INQUIRY = Topic("<inquiry>", N_("what's the score"))
END = Topic("<ending>", N_("the end"))
NAME_AHEAD = Topic("<name ahead>")
POOL = Topic("<pool>")
YOUR_CARDS = Topic("<your cards>", prompt="discovery")
HIS_PILE = Topic("<his pile>")


@dataclass(frozen=True)
class Sayable:
    answers: tuple[Topic, ...] = ()
    commands: tuple[Topic, ...] = ()
    """These count only after his name."""
    is_addressed: bool = False
    """His name has just been said, and need not be said again."""

    def __bool__(self) -> bool:
        return bool(self.answers or self.commands)

    def examples(self) -> str:
        """For the screen."""
        commands = " / ".join(_examples(topic for topic in self.commands if topic is not NO))
        phrases = _examples(self.answers) + [f"MacKenzie, {commands}"] * bool(commands)
        return _("Say {examples}", examples=_quoted(phrases)) if phrases else ""

    def hint(self, most: int | None = None) -> str:
        """For him to say, with at most so many commands. It lacks his name, so that he can be interrupted."""
        answers = _examples(topic for topic in self.answers if topic is not NO or YES in self.answers)
        commands = _examples(topic for topic in self.commands if topic is not NO)[:most]
        parts = [_("Say {examples}", examples=_quoted(answers)) + "."] * bool(answers)
        parts += [_("After my name, you can say {examples}.", examples=_quoted(commands))] * bool(commands)
        return " ".join(parts)


def _examples(topics: Iterable[Topic]) -> list[str]:
    return [_(topic.example) for topic in topics if topic.example]


def _quoted(phrases: list[str]) -> str:
    return ", ".join(_("“{words}”", words=words) for words in phrases)
