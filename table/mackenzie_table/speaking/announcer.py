"""Chooses what of the table's events is said aloud, in which order, and when it has been overtaken."""

from typing import TypeGuard

from mackenzie_table.conversation.events import Ask, Event, Heard
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.needs_dice import NeedsDice
from mackenzie_table.conversation.read_back import READ_BACK, in_words
from mackenzie_table.conversation.replies import GivenDice
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Moved, Note, PutRight, Refusal, Remark, Rolled, Scored, State, Taught
from mackenzie_table.game.needs import Need
from mackenzie_table.game.state import About
from mackenzie_table.game.teaching import WizardStep
from mackenzie_table.speaking.announcement import Announcement, Cue, Subject
from mackenzie_table.speaking.narrator import Narrator
from mackenzie_table.telling import language, sentences, status, teaching
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import roll_in_words, sentence

_ASK_FOR_A_CARD = frozenset(
    {
        Remark.ROW_UNCLEAR,
        Remark.ROW_HIDDEN,
        Remark.ROW_NOT_READY,
        Remark.ROW_LACKS_HIS,
        Remark.NEW_CARD,
        Remark.NEW_CARDS,
    }
)
"""These take the place of the question's own words."""
_PROMPTS = frozenset({Remark.SAY_AGAIN, Remark.WHICH_THEN, Remark.PLAY_ON, Remark.CAN_BE_SAID})
_SUBJECTS = {
    **dict.fromkeys(_ASK_FOR_A_CARD | _PROMPTS, Subject.QUESTION),
    **dict.fromkeys((Remark.OTHER_KIND, Remark.UNPLAYABLE, Remark.CHECKLIST, Remark.NOT_HEARD), Subject.QUESTION),
    **dict.fromkeys((Remark.NOT_HIS, Remark.PUSHED, Remark.UNSURE, Remark.UNREAD), Subject.QUESTION),
    **dict.fromkeys((Remark.MICROPHONE_FAULT, Remark.MICROPHONE_BACK), Subject.QUESTION),
    **dict.fromkeys((Remark.CAMERA_FAULT, Remark.CAMERA_BACK, Remark.CAMERA_MOVED, Remark.AREAS_FIT), Subject.CAMERA),
    **dict.fromkeys((Remark.RELIGHT_ASKED, Remark.RELIGHT_FAILED), Subject.CAMERA),
    **dict.fromkeys((Remark.RELIGHT_CANCELLED, Remark.RELIT), Subject.CAMERA),
}


class Announcer:
    def __init__(self) -> None:
        self.narrator = Narrator()
        self._question: Question | None = None
        """The open one, once a game has begun."""
        self._unasked: Question | None = None
        self._turn: list[Rolled | Moved | PutRight] = []
        self._turn_as_said: list[str] = []
        self._turn_language = language.current()
        self._prompt = ""
        """What the player was last asked, or told to do."""
        self._needs: tuple[Need, ...] = ()
        """What he has said that he lacks, since his last turn."""
        self._wizard: WizardStep | None = None

    def announce(self, events: list[Event], question: Question | None, may_ask: bool = True) -> Announcement:
        """What to say about the events. Without `may_ask`, the game's question waits for a later call."""
        said, opening = Announcement(), self._question is None or _begins_a_game(events)
        if opening:
            self._start_turn([])
        self._question = question
        read_back = any(
            isinstance(event, Heard)
            and isinstance(event.phrase.reply, Answer)
            and not (question and question.game.rows_seen)
            for event in events
        )
        changes = [_(sentences.CHANGES[each.remark]) for each in events if _is_change(each)]
        for event in events:
            self._take(event, said, read_back, changes)
        self._tell(changes, said)
        if self._unasked and (may_ask or self._unasked.about() is None):
            self._ask(self._unasked, said)
        elif question and not (question.waits or question.game.player) and _turn_is_over(events, opening):
            self._prompt = self.narrator.question(question)
            said.add(self._prompt)
        return said

    def again(self) -> str:
        """The last turn in the same words, or in full if the language has changed since."""
        if self._turn_language != language.current():
            return self.explanation()
        return " ".join([*self._turn_as_said, self._unasked.words() if self._unasked else self._prompt]).strip()

    def explanation(self) -> str:
        """The last turn, and what comes next, in full."""
        question = self._question
        if question is None:
            return _wizard_words(self._wizard) if self._wizard else ""
        game, parts = question.game, []
        for event in self._turn:
            parts += [roll_in_words(event.dice)] if isinstance(event, Rolled) else sentences.of_moves(event)
        if game.last and not (game.doubt or game.ended or any(isinstance(event, Rolled) for event in self._turn)):
            parts.append(status.standing(game))
        parts += [question.words(), question.rule()]
        parts += [] if question.waits or game.ended else [status.fetching(game)]
        return " ".join(filter(None, parts))

    def _take(self, event: Event, said: Announcement, read_back: bool, changes: list[str]) -> None:
        """Adds one event to the announcement. `changes` are words such as "Undone", said before their moves."""
        match event:
            case Rolled(dice):
                self._start_turn([event], said)
                said.cue = Cue.TAKEN
                self._tell(self.narrator.roll(dice), said)
            case PutRight():
                self._start_turn([event], said)
                self._tell([*changes, *self.narrator.put_right(event)], said)
                changes.clear()
            case Moved():
                self._turn.append(event)
                self._tell(self.narrator.moves(event, asked=self._unasked is None, read_back=read_back), said)
                self._move_on(said)
            case State():
                self._move_on(said)
            case Ask(question):
                self._unasked = question
                said.overtakes.add(Subject.QUESTION)
                if question.about() is About.DIE:  # A new roll has landed.
                    self._start_turn([])
                    said.interrupts = True
            case Heard():
                self._read_back(event, said)
            case Note() if not _is_change(event):
                self._note(event, said)
            case Refusal(error):
                said.add(sentences.of_error(error, spoken=True), Subject.QUESTION, Cue.HELP)
            case Scored(game):
                self._start_turn([], said)
                self._tell([status.verdict(game, as_himself=True)], said)
            case Taught(step):
                if self._wizard is None or _wizard_words(step) != _wizard_words(self._wizard):
                    said.lines, said.cue, said.interrupts = [], None, True
                    said.add(_wizard_words(step), cue=Cue.HELP if teaching.problems(step) else Cue.TAKEN)
                self._wizard, self._prompt = step, _wizard_words(step)

    def _start_turn(self, turn: list[Rolled | Moved | PutRight], said: Announcement | None = None) -> None:
        self._turn, self._turn_as_said, self._turn_language = turn, [], language.current()
        self._needs = ()
        if said:
            said.interrupts = True
            self._move_on(said)

    def _move_on(self, said: Announcement) -> None:
        said.drop(Subject.QUESTION)
        self._unasked, self._prompt = None, ""

    def _tell(self, texts: list[str], said: Announcement) -> None:
        self._turn_as_said += filter(None, texts)
        said.add(" ".join(filter(None, texts)))

    def _read_back(self, heard: Heard, said: Announcement) -> None:
        said.drop(Subject.QUESTION)
        if heard.confirmed or not heard.sure:
            return
        words = sentence(in_words(heard.phrase)) + "."
        if isinstance(heard.phrase.reply, READ_BACK):
            self._tell([words], said)
        elif isinstance(heard.phrase.reply, GivenDice) and not self.narrator.in_full:
            said.add(words)

    def _note(self, note: Note, said: Announcement) -> None:
        remark = note.remark
        said.interrupts |= remark in (Remark.EXPLANATION, Remark.RACE, Remark.WHY)
        text = self.narrator.note(note)
        if remark in _PROMPTS | _ASK_FOR_A_CARD:
            self._prompt = text
        if remark in _ASK_FOR_A_CARD and self._question:
            said.drop(Subject.QUESTION)
            self._unasked = None
            text = f"{text} {self.narrator.rule(self._question) if remark is Remark.ROW_UNCLEAR else ''}".strip()
        said.add(text, _SUBJECTS.get(remark), Cue.HELP if note.urgent else None)

    def _ask(self, question: Question, said: Announcement) -> None:
        told, self._needs = self._needs, question.needs if isinstance(question, NeedsDice) else self._needs
        self._unasked, self._prompt = None, self.narrator.question(question)
        if isinstance(question, NeedsDice) and question.needs == told:
            return
        text = f"{self._prompt} {self.narrator.rule(question)}".strip()
        said.add(text, Subject.QUESTION, Cue.HELP if question.is_urgent() else None)


def _wizard_words(step: WizardStep) -> str:
    return next(iter(teaching.problems(step)), "") or teaching.task(step, spoken=True)


def _is_change(event: Event) -> TypeGuard[Note]:
    return isinstance(event, Note) and event.remark in sentences.CHANGES


def _begins_a_game(events: list[Event]) -> bool:
    games = [event.game for event in events if isinstance(event, State)]
    takes_back = any(isinstance(event, PutRight) for event in events)
    return not takes_back and any(not (game.last or game.standing.expedition) for game in games)


def _turn_is_over(events: list[Event], opening: bool) -> bool:
    """Whether these events end his turn or begin the game, so that the player is next."""
    moved = any(isinstance(event, Moved) for event in events)
    return (moved or opening) and any(isinstance(event, State) for event in events)
