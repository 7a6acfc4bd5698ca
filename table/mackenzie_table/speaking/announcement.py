"""What is to be said now, and what it overtakes."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from mackenzie_table.speaking.pronouncing import speakable_part


class Cue(Enum):
    TAKEN = auto()
    HELP = auto()


class Subject(StrEnum):
    """What a sentence is about. A new sentence cuts short an older one on the same subject."""

    QUESTION = "question"
    """What the game wants of the player now."""
    CAMERA = "camera"


@dataclass(frozen=True)
class Sentence:
    text: str
    subject: Subject | None = None


@dataclass
class Announcement:
    lines: list[Sentence] = field(default_factory=list)
    cue: Cue | None = None
    interrupts: bool = False
    """All that is still being said has been overtaken."""
    overtakes: set[Subject] = field(default_factory=set)

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def add(self, text: str, subject: Subject | None = None, cue: Cue | None = None) -> None:
        if not text:
            return
        self.cue = self.cue or cue
        self.overtakes |= {subject} if subject else set()
        before = [self.lines.pop().text] if self.lines and self.lines[-1].subject is subject else []
        self.lines.append(Sentence(" ".join([*before, speakable_part(text)]), subject))

    def drop(self, subject: Subject) -> None:
        self.overtakes.add(subject)
        self.lines = [line for line in self.lines if line.subject is not subject]
