"""What is to be said now, and what it overtakes."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from mackenzie_table.telling.ear import for_the_ear


class Cue(Enum):
    TAKEN = auto()
    HELP = auto()


class Topic(StrEnum):
    """Of what is said on a topic, only the newest holds."""

    QUESTION = "question"
    """What the game wants of the player now."""
    CAMERA = "camera"


@dataclass(frozen=True)
class Line:
    text: str
    topic: Topic | None = None


@dataclass
class Announcement:
    lines: list[Line] = field(default_factory=list)
    cue: Cue | None = None
    interrupts: bool = False
    """All that is still being said has been overtaken."""
    overtakes: set[Topic] = field(default_factory=set)

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def add(self, text: str, topic: Topic | None = None, cue: Cue | None = None) -> None:
        if not text:
            return
        self.cue = self.cue or cue
        self.overtakes |= {topic} if topic else set()
        before = [self.lines.pop().text] if self.lines and self.lines[-1].topic is topic else []
        self.lines.append(Line(" ".join([*before, for_the_ear(text)]), topic))

    def drop(self, topic: Topic) -> None:
        self.overtakes.add(topic)
        self.lines = [line for line in self.lines if line.topic is not topic]
