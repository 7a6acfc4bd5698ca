"""The foot of the play screen: notes, what to do or the open question, and the line for its answer."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from mackenzie_engine.dice import Face
from mackenzie_table.commands import cards_so_far
from mackenzie_table.events import Note
from mackenzie_table.game import About, Game
from mackenzie_table.language import _
from mackenzie_table.runner import Runner
from mackenzie_table.words import status
from mackenzie_table.words.names import name
from mackenzie_tui.widgets.answer import Line
from mackenzie_tui.widgets.standing import drawn
from mackenzie_tui.widgets.words import Words

_ONE_KEY_ANSWERS: dict[About | None, dict[str, str]] = {
    About.TRIBE: {"1": "friendly", "2": "wary"},
    About.DIE: {str(number): face for number, face in enumerate(Face, 1)},
}


class Prompt(Vertical):
    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner

    @property
    def _game(self) -> Game:
        return self._runner.table.log.game

    def compose(self) -> ComposeResult:
        yield Words(id="notes")
        yield Words(id="prompt")
        yield Line(id="answer")
        yield Words(id="echo")

    def show(self, notes: list[Note], shortcuts: str) -> None:
        """`shortcuts` are the letters that stay the screen's keys while the line is empty."""
        game, fault, line = self._game, self._runner.table.lookout.news, self.query_one(Line)
        if fault and not any(fault in note.text for note in notes):
            notes = [Note(fault, urgent=True), *notes]
        lines = (Text(f"! {note.text}", "bold") if note.urgent else Text(note.text) for note in notes)
        self.query_one("#notes", Words).put(Text("\n").join(lines))
        self.query_one("#prompt", Words).set_class(game.question is not None, "-asking").put(self._what_now())
        line.display = line.can_focus = game.question is not None
        line.placeholder = status.example(game)
        line.shortcuts = shortcuts + "".join(_ONE_KEY_ANSWERS.get(game.question, ""))
        self.screen.set_focus(line if game.question else None)
        self.on_input_changed()

    def on_line_shortcut(self, event: Line.Shortcut) -> None:
        if answer := _ONE_KEY_ANSWERS.get(self._game.question, {}).get(event.character):
            self._runner.send(answer)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._runner.send(event.value or ("yes" if self._game.doubt else ""))

    def on_input_changed(self) -> None:
        kind = self._game.needs
        cards = cards_so_far(self.query_one(Line).value, kind) if kind else []
        self.query_one("#echo", Words).put(Text(" | ").join(map(drawn, cards)) or Text(self._hint(), "dim"))

    def _what_now(self) -> Text:
        game = self._game
        if self._runner.relighting:
            return Text(_("Relighting: throw one die of each colour, or press I to cancel."), "bold")
        if game.question:
            return Text(status.question(game), "bold")
        if game.ended:
            return Text(status.verdict(*(score.total for score in game.scores())), "bold")
        fetching = self._runner.table.lookout.fetch or status.missing_die_rule(game)
        return Text.assemble((status.next_move(game), "bold"), "\n", fetching)

    def _hint(self) -> str:
        showing = _(" Or show the card to the camera.") if self._runner.source else ""
        match self._game.question:
            case About.DIE:
                return "  ".join(
                    [_("Enter: yes"), *(f"{key} {name(face)}" for key, face in _ONE_KEY_ANSWERS[About.DIE].items())]
                )
            case About.TRIBE:
                return _("Press 1 for friendly or 2 for wary.") + showing
            case About.DISCOVERY:
                return _("R is a river, M a mountain. The route alone will do.") + showing
        return ""
