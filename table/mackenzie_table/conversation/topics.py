"""Kinds of phrase to listen for. Those that answer one question stand in that question's file."""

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
LOST = Topic("<lost> {lost}", N_("I took his tribe"))
CORRECT = Topic("<correction>", N_("red is a journal"))
UNDO = Topic("<undo> {undo}", N_("undo"))
WRONG = Topic("<wrong card> {wrong}")
REQUEST = Topic("<request>", N_("repeat"))
INQUIRY = Topic("<inquiry>", N_("what's the score?"))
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
        commands = " / ".join(_(topic.example) for topic in self.commands if topic.example and topic is not NO)
        phrases = [_(topic.example) for topic in self.answers if topic.example]
        phrases += [f"MacKenzie, {commands}"] if commands else []
        quoted = ", ".join(_("“{words}”", words=words) for words in phrases)
        return _("Say {examples}", examples=quoted) if phrases else ""
