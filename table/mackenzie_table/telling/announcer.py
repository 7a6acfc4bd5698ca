"""Chooses what of the table's events is said aloud."""

from dataclasses import dataclass
from enum import Enum, auto

from mackenzie_table.game.events import Ask, Event, Moved, Note, Refusal, Rewound, Rolled, Scored, Taught
from mackenzie_table.game.state import About
from mackenzie_table.telling import sentences, status, teaching
from mackenzie_table.telling.names import dice_names, sentence


class Cue(Enum):
    TAKEN = auto()
    HELP = auto()


@dataclass
class Announcement:
    text: str = ""
    cue: Cue | None = None
    interrupts: bool = False
    """What is still being said has been overtaken."""

    def add(self, text: str, cue: Cue | None = None) -> None:
        self.text = f"{self.text} {text}".strip()
        self.cue = self.cue or cue


class Announcer:
    def __init__(self) -> None:
        self._turn: list[str] = []
        self._question = ""
        self._teaching = ""

    def announce(self, events: list[Event]) -> Announcement:
        said = Announcement()
        for event in events:
            match event:
                case Rolled(dice):
                    said = Announcement(sentence(dice_names(dice)) + ".", Cue.TAKEN, interrupts=True)
                    self._turn, self._question = [said.text], ""
                case Rewound():
                    said.interrupts = True
                    self._turn, self._question = [], ""
                case Moved():
                    moves = sentences.of_moves(event, spoken=True)
                    said.add(" ".join(moves))
                    self._turn, self._question = [*self._turn, *moves], ""
                case Ask(game):  # The rule that goes with the question is on the screen.
                    self._question = status.question_with_rule(game)
                    said.add(status.question(game), Cue.HELP if game.question is About.DIE else None)
                case Note():
                    said.add(sentences.of_note(event, spoken=True), Cue.HELP if event.urgent else None)
                case Refusal(error):
                    said.add(sentences.of_error(error), Cue.HELP)
                case Scored(game):
                    said.interrupts, self._question = True, ""
                    said.add(status.verdict(*(score.total for score in game.scores())))
                case Taught(step):
                    problems = teaching.problems(step)
                    text = problems[0] if problems else teaching.task(step)
                    if text != self._teaching:
                        said = Announcement(text, Cue.HELP if problems else Cue.TAKEN, interrupts=True)
                    self._teaching = text
        return said

    def again(self) -> str:
        return " ".join([*self._turn, self._question]).strip()
