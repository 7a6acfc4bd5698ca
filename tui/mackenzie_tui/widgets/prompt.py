"""The foot of the play screen: notes, what to do or the open question, and the line for its answer."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from mackenzie_table.conversation.questions.your_cards import YourCards
from mackenzie_table.conversation.typed import cards_so_far
from mackenzie_table.game.events import Note, Refusal, Remark
from mackenzie_table.running.actions import Action
from mackenzie_table.running.commands import CameraMode
from mackenzie_table.running.port import Port, Snapshot
from mackenzie_table.telling import sentences
from mackenzie_table.telling.language import _
from mackenzie_tui.widgets.answer_line import AnswerLine
from mackenzie_tui.widgets.listening_line import ListeningLine
from mackenzie_tui.widgets.standing import drawn
from mackenzie_tui.widgets.words import Words


class Prompt(Vertical):
    def __init__(self, port: Port, perform: Callable[[Action], None]) -> None:
        super().__init__()
        self._port = port
        self.line = AnswerLine(port, perform)

    def compose(self) -> ComposeResult:
        yield Words(id="notes")
        yield Words(id="prompt")
        yield self.line
        yield Words(id="echo")
        yield ListeningLine()

    def show(self, notes: Sequence[Note | Refusal], snapshot: Snapshot) -> None:
        camera = snapshot.camera
        lines = [_note_line(note) for note in notes]
        told = any(isinstance(note, Note) and note.remark is Remark.CAMERA_FAULT for note in notes)
        if camera.complaint and not told:
            lines.insert(0, Text(f"! {camera.complaint}", "bold"))
        self.query_one("#notes", Words).put(Text("\n").join(lines))
        self.query_one("#prompt", Words).set_class(snapshot.question.waits, "-asking").put(_what_now(snapshot))
        self.query_one(ListeningLine).show(snapshot.hearing)
        self.line.follow(snapshot)
        self.on_input_changed()

    def on_input_changed(self) -> None:
        snapshot, key = self._port.snapshot, self.line.lone_key
        cards = cards_so_far(self.line.value, snapshot.game.needs) if snapshot.game.needs else []
        hint = _("Enter: {action}", action=_(key.label)) if key else _hint(snapshot)
        if self.line.value and not (key or snapshot.question.waits):
            hint = _("Enter sends this line, and Esc clears it.")
        for echo in self.query("#echo").results(Words):
            echo.put(Text(" | ").join(map(drawn, cards)) or Text(hint, "dim"))


def _note_line(note: Note | Refusal) -> Text:
    text = sentences.of_error(note.error) if isinstance(note, Refusal) else sentences.beside_his_cards(note)
    return Text(f"! {text}", "bold") if isinstance(note, Refusal) or note.urgent else Text(text)


def _what_now(snapshot: Snapshot) -> Text:
    question = snapshot.question
    if snapshot.camera.mode is CameraMode.RELIGHT:
        return Text(_("Relighting: throw one die of each colour, or press I to cancel."), "bold")
    rule = f"{question.rule()} {question.hint()}".strip()
    lines = filter(None, (Text(question.words(), "bold"), Text(rule)))
    return Text(" " if question.waits else "\n").join(lines)


def _hint(snapshot: Snapshot) -> str:
    question = snapshot.question
    hints = [_("Enter: yes")] if question.default() else []
    keys = [f"{key} {option.label}" for key, option in enumerate(question.shortcuts(), 1)]
    hints += [_("A card's number: unfinished, or not")] if isinstance(question, YourCards) else keys
    can_show = question.game.needs and question.about() and snapshot.camera.works
    return "   ".join([*hints, _(" Or show the card to the camera.").strip() if can_show else ""]).strip()
