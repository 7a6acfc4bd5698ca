"""The play screen's line. It tells a letter that is a key from one that begins a word."""

from collections.abc import Callable

from textual import events
from textual.timer import Timer

from mackenzie_engine.cards import RIVER
from mackenzie_engine.dice import Face
from mackenzie_engine.notation import COLOUR_WORDS, FACE_WORDS, fold
from mackenzie_table.game.commands import Yes
from mackenzie_table.game.matching import NONE_WORDS
from mackenzie_table.game.phases import Phase
from mackenzie_table.game.state import About
from mackenzie_table.game.typed import first_words
from mackenzie_table.running.actions import ACTIONS, Action, allowed_actions
from mackenzie_table.running.port import Command, Port, Snapshot, Typed
from mackenzie_table.telling import status
from mackenzie_tui.widgets.line import Line

ONE_KEY_ANSWERS: dict[Phase, dict[str, str]] = {
    Phase.TRIBE: {"1": "friendly", "2": "wary"},
    Phase.DIE: {str(number): face for number, face in enumerate(Face, 1)},
}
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
        self._about: About | None = None
        """The open question, or one that the camera has answered while the player looked at the keys."""
        self._was_asking = False
        self._rolls = 0
        self._answered: int | None = None
        self._begun_at: int | None = None
        """The number of the question that was open when the typing began."""
        self._timer: Timer | None = None

    @property
    def lone_key(self) -> Action | None:
        letter = self.value.lower()
        if len(letter) != 1 or (letter == _RIVER and self._about is About.DISCOVERY):
            return None
        return next((action for action in allowed_actions(self._port.snapshot) if action.key == letter), None)

    def forget_question(self) -> None:
        """The player has had time to notice that it was answered."""
        if not self.value:
            self._about = self._port.snapshot.game.question

    def follow(self, snapshot: Snapshot) -> None:
        game = snapshot.game
        rolls = game.turn_number
        if (game.question and snapshot.question != self._answered) or rolls != self._rolls:
            self._about = game.question
        self._rolls = rolls
        if self._was_asking and not game.question:
            self.set_timer(UNNOTICED, self.forget_question)
        self._was_asking = game.question is not None
        self.placeholder = status.example(game)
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
    def _question(self) -> About | None:
        return self._port.snapshot.game.question or self._about

    def _begins_word(self, text: str) -> bool:
        words = first_words(self._question).union(*(action.words for action in ACTIONS))
        return any(word.startswith(fold(text)) for word in words)

    def _begins_answer(self, letter: str) -> bool:
        words = (*COLOUR_WORDS, *FACE_WORDS) if self._question is About.DIE else NONE_WORDS
        attitudes = ONE_KEY_ANSWERS[Phase.TRIBE].values() if self._question is About.TRIBE else ()
        return any(word.startswith(letter) for word in (*words, *attitudes))

    def _ends_lone_key(self, character: str) -> bool:
        """No word goes on so. R is left out, since cards and rolls begin with it in every way."""
        key = self.lone_key
        return bool(key and key.key != _RIVER and not (self._question or self._begins_word(key.key + character)))

    def _type(self, character: str) -> None:
        snapshot = self._port.snapshot
        if not self.value:
            self._begun_at = snapshot.question if snapshot.game.question else None
            if answer := ONE_KEY_ANSWERS.get(snapshot.phase, {}).get(character):
                self._send(Typed(answer), snapshot.question)
                return
        self.insert_text_at_cursor(character)
        action = self.lone_key
        if action is None:
            return
        if not (action.key.isalpha() and self._begins_word(action.key)):
            self._press()
        elif self._question is None:
            self._timer = self.set_timer(PAUSE, self._press)
        elif not (action.command and action.deed and self._begins_answer(action.key)):  # Those need Enter.
            self._timer = self.set_timer(LONG_PAUSE, self._press)

    def _press(self) -> None:
        if (action := self.lone_key) and self.screen is self.app.screen:
            self._finish()
            self._answered = self._port.snapshot.question
            self._perform(action)

    def _submit(self) -> None:
        snapshot = self._port.snapshot
        if self.lone_key:
            self._press()
        elif self.value.strip():
            self._send(Typed(self.value), self._begun_at)
        elif snapshot.phase is Phase.DIE or snapshot.guess:
            self._send(Yes(), snapshot.question)
        else:
            self._finish()

    def _send(self, command: Command, question: int | None) -> None:
        self._port.send(command, question)
        self._finish()
        self._answered = question

    def _finish(self) -> None:
        self.value = ""
        self._about = None
        self._show()

    def _show(self) -> None:
        self.display = self.can_focus = bool(self.value) or self._port.snapshot.game.question is not None
        self.screen.set_focus(self if self.display else None)
