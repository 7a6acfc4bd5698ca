"""The play screen's line. It tells a letter that is a key from one that begins a word."""

from collections.abc import Callable
from concurrent.futures import Future

from textual import events
from textual.timer import Timer

from mackenzie_engine.cards import RIVER, Kind
from mackenzie_engine.notation import COLOUR_WORDS, FACE_WORDS, fold
from mackenzie_table.conversation.events import Event
from mackenzie_table.conversation.matching import NONE_WORDS
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.replies import Input, Typed
from mackenzie_table.conversation.typed import first_words
from mackenzie_table.running.actions import Action, allowed_actions
from mackenzie_table.running.port import Port, Snapshot
from mackenzie_tui.widgets.line import Line

PAUSE, LONG_PAUSE = 0.45, 1.0
"""Seconds that a letter must stand alone to count as a key. The second holds while an answer is expected."""
UNNOTICED = 15.0
"""Seconds for which the player may go on typing an answer that the camera has given."""
_RIVER = RIVER.lower()


class AnswerLine(Line):
    def __init__(self, port: Port, perform: Callable[[Action], None]) -> None:
        super().__init__(id="answer")
        self._port = port
        self._perform = perform
        self._asked: Question | None = None
        """The open question, or one that the camera has answered while the player looked at the keys."""
        self._was_asking = False
        self._rolls = 0
        self._answered: int | None = None
        self._begun_at: int | None = None
        """The number of the question that was open when the typing began."""
        self._sent: Future[list[Event]] | None = None
        self._timer: Timer | None = None

    @property
    def lone_key(self) -> Action | None:
        letter = self.value.lower()
        if len(letter) != 1 or (letter == _RIVER and self._asked and self._asked.game.needs is Kind.DISCOVERY):
            return None
        return next((action for action in allowed_actions(self._port.snapshot) if action.key == letter), None)

    def forget_question(self) -> None:
        """Stops expecting an answer to a question that the camera has answered meanwhile."""
        if not self.value:
            self._asked = self._open_question

    def follow(self, snapshot: Snapshot) -> None:
        question, rolls = snapshot.question, snapshot.game.turn_number
        if (question.waits and question.number != self._answered) or rolls != self._rolls:
            self._asked = question if question.waits else None
        self._rolls = rolls
        if self._was_asking and not question.waits:
            self.set_timer(UNNOTICED, self.forget_question)
        self._was_asking = question.waits
        self.placeholder = question.example() if question.about() or not question.shortcuts() else ""
        self._show()

    def take_key(self, event: events.Key) -> bool:
        if self._timer:
            self._timer.stop()
        character = event.character if event.is_printable else None
        if character and self._ends_lone_key(character):
            self._press()
            if self.screen is not self.app.screen:  # The character is meant for the screen that has opened.
                return False
        if character:
            self._type(character)
        elif event.key == "backspace":
            self.action_delete_left()
        elif event.key == "enter":
            self._submit()
        elif event.key in ("escape", "ctrl+u"):
            self._finish()
        else:
            return False
        self._show()
        return True

    @property
    def _open_question(self) -> Question | None:
        question = self._port.snapshot.question
        return question if question.waits else None

    @property
    def _question(self) -> Question | None:
        return self._open_question or self._asked

    def _begins_word(self, text: str) -> bool:
        return any(
            word.startswith(fold(text)) for word in first_words(self._question.game.needs if self._question else None)
        )

    def _begins_answer(self, question: Question, letter: str) -> bool:
        words = NONE_WORDS if question.game.needs else (*COLOUR_WORDS, *FACE_WORDS)
        return any(word.startswith(letter) for word in (*words, *(option.name for option in question.shortcuts())))

    def _ends_lone_key(self, character: str) -> bool:
        """Whether the next character shows that the first was a key. R never is, since cards begin with it."""
        key = self.lone_key
        return bool(key and key.key != _RIVER and not (self._question or self._begins_word(key.key + character)))

    def _type(self, character: str) -> None:
        if not self.value:
            follows_own_line = self._sent is not None and not self._sent.done()  # As when several are pasted.
            question = self._port.snapshot.question
            self._begun_at = None if follows_own_line else question.number
            keys = {str(key): reply for key, reply in enumerate(question.shortcuts().values(), 1)}
            if character in keys:
                self._send(keys[character], question.number)
                return
        self.insert_text_at_cursor(character)
        action = self.lone_key
        if action is None:
            return
        if not (action.key.isalpha() and self._begins_word(action.key)):
            self._press()
        elif self._question is None:
            self._timer = self.set_timer(PAUSE, self._press)
        elif not (
            action.command and action.needs and self._begins_answer(self._question, action.key)
        ):  # Those need Enter.
            self._timer = self.set_timer(LONG_PAUSE, self._press)

    def _press(self) -> None:
        if (action := self.lone_key) and self.screen is self.app.screen:
            self._finish()
            self._answered = self._port.snapshot.question.number
            self._perform(action)

    def _submit(self) -> None:
        question = self._port.snapshot.question
        if self.lone_key:
            self._press()
        elif self.value.strip():
            self._send(Typed(self.value), self._begun_at)
        elif default := question.default():
            self._send(default, question.number)
        else:
            self._finish()

    def _send(self, given: Input, question: int | None) -> None:
        self._sent = self._port.send(given, question)
        self._finish()
        self._answered = question

    def _finish(self) -> None:
        self.value = ""
        self._asked = None
        self._show()

    def _show(self) -> None:
        self.display = self.can_focus = bool(self.value) or self._port.snapshot.question.waits
        self.screen.set_focus(self if self.display else None)
