"""The foot of the play screen: notes, what to do or the open question, and the line for its answer."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from mackenzie_table.game.events import Note, Refusal, Remark
from mackenzie_table.game.phases import Phase
from mackenzie_table.game.typed import cards_so_far
from mackenzie_table.running.actions import Action
from mackenzie_table.running.port import CameraMode, Port, Snapshot
from mackenzie_table.telling import sentences, status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import name
from mackenzie_tui.widgets.answer_line import ONE_KEY_ANSWERS, AnswerLine
from mackenzie_tui.widgets.ear import EarLine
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
        yield EarLine()

    def show(self, notes: Sequence[Note | Refusal], snapshot: Snapshot) -> None:
        camera, game = snapshot.camera, snapshot.game
        lines = [_note_line(note) for note in notes]
        told = any(isinstance(note, Note) and note.remark is Remark.CAMERA_FAULT for note in notes)
        if camera.complaint and not told:
            lines.insert(0, Text(f"! {camera.complaint}", "bold"))
        self.query_one("#notes", Words).put(Text("\n").join(lines))
        self.query_one("#prompt", Words).set_class(game.question is not None, "-asking").put(_what_now(snapshot))
        self.query_one(EarLine).show(snapshot.hearing)
        self.line.follow(snapshot)
        self.on_input_changed()

    def on_input_changed(self) -> None:
        snapshot, key = self._port.snapshot, self.line.lone_key
        cards = cards_so_far(self.line.value, snapshot.game.needs) if snapshot.game.needs else []
        hint = _("Enter: {action}", action=_(key.label)) if key else _hint(snapshot)
        if self.line.value and not (key or snapshot.game.question):
            hint = _("Enter sends this line, and Esc clears it.")
        for echo in self.query("#echo").results(Words):
            echo.put(Text(" | ").join(map(drawn, cards)) or Text(hint, "dim"))


def _note_line(note: Note | Refusal) -> Text:
    text = sentences.of_error(note.error) if isinstance(note, Refusal) else sentences.of_note(note)
    return Text(f"! {text}", "bold") if isinstance(note, Refusal) or note.urgent else Text(text)


def _what_now(snapshot: Snapshot) -> Text:
    game = snapshot.game
    if snapshot.camera.mode is CameraMode.RELIGHT:
        return Text(_("Relighting: throw one die of each colour, or press I to cancel."), "bold")
    if game.question:
        return Text(status.question_with_rule(game), "bold")
    if game.ended:
        return Text(status.verdict(game), "bold")
    fetching = status.fetching(game, snapshot.to_fetch)
    return Text.assemble((status.next_move(game), "bold"), "\n", fetching)


def _hint(snapshot: Snapshot) -> str:
    showing = _(" Or show the card to the camera.") if snapshot.camera.works else ""
    if snapshot.guess:
        return _("Enter: yes")
    match snapshot.phase:
        case Phase.DIE:
            keys = (f"{key} {name(face)}" for key, face in ONE_KEY_ANSWERS[Phase.DIE].items())
            return "  ".join([_("Enter: yes"), *keys])
        case Phase.TRIBE:
            return _("Press 1 for friendly or 2 for wary.") + showing
        case Phase.DISCOVERY:
            return _("R is a river, M a mountain. The route alone will do.") + showing
    return ""
