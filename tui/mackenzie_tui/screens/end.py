"""The totals, and then the score."""

from typing import Any, ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from mackenzie_table.conversation.forms import Form
from mackenzie_table.conversation.questions.other_level import OtherLevel
from mackenzie_table.conversation.replies import Chosen
from mackenzie_table.conversation.totals_form import totals_form
from mackenzie_table.game.entries import Undo
from mackenzie_table.game.events import Note
from mackenzie_table.game.state import Game
from mackenzie_table.running.port import Port, Snapshot
from mackenzie_table.telling import sentences, status
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import BACK, QUIT, Key, bindings
from mackenzie_tui.screens.form import FormScreen
from mackenzie_tui.widgets.key_bar import KeyBar
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.listening_line import ListeningLine
from mackenzie_tui.widgets.words import Words


class EndScreen(FormScreen):
    HEADING = N_("End of the game")
    KEYS = (
        Key("enter", "next", N_("Next")),
        Key("tab", "app.focus_next", N_("Next line")),
        Key("f6", "open('new game')", N_("New game")),
    )
    SCORE_KEYS = (
        Key("enter", "next", N_("Change the figures")),
        Key("u", "undo", N_("Undo")),
        Key("f4", "open('results')", N_("Past results")),
        KEYS[2],
    )
    OFFER_KEYS = (Key("y", "choose('yes')", N_("Yes")), Key("n", "choose('no')", N_("No")))
    BINDINGS = bindings(*SCORE_KEYS, *OFFER_KEYS, priority=True)
    _drafts: ClassVar[dict[str, dict[str, Any]]] = {}
    """By the game's name, for when the screen is opened again."""

    def __init__(self, port: Port) -> None:
        super().__init__(port)
        self._game_name = port.snapshot.conversation.log.name
        self._scored: Game | None = None
        self.draft = self._drafts.pop(self._game_name, {})

    def make_form(self, snapshot: Snapshot) -> Form:
        self._number = snapshot.conversation.number
        return totals_form(snapshot.game)

    def body(self) -> ComposeResult:
        self._scored = None
        with Vertical(id="form"):
            yield from super().body()
        yield Static(id="scores")
        yield Words(id="remarks", classes="spaced")
        yield Words(id="prompt")
        yield ListeningLine(classes="spaced")

    def follow(self, snapshot: Snapshot) -> None:
        game = snapshot.game
        if self._scored and not game.ended:  # A page has taken the end back.
            self.close()
            return
        self.query_one(ListeningLine).show(snapshot.hearing)
        if game.ended and game is not self._scored:
            self._show_score(game)
        self._show_what_he_says(snapshot)
        super().follow(snapshot)

    def _show_what_he_says(self, snapshot: Snapshot) -> None:
        is_scored, question = self.query_one("#scores").display, snapshot.question
        notes = (each for each in snapshot.news.notes if isinstance(each, Note) and is_scored)
        offers = is_scored and isinstance(question, OtherLevel)
        self.put("#remarks", "\n".join(map(sentences.beside_his_cards, notes)))
        self.put("#prompt", f"{question.words()} {question.hint()}" if offers else "")
        keys = [*(self.OFFER_KEYS if offers else ()), *self.SCORE_KEYS] if is_scored else self.KEYS
        self.query_one(KeyBar).show([*keys, BACK, QUIT])

    def action_choose(self, name: str) -> None:
        if isinstance(question := self.port.snapshot.question, OtherLevel):
            self.port.send(Chosen(name), question.number)

    def keep_draft(self) -> None:
        super().keep_draft()
        self.draft = {} if self.query_one("#scores").display else self.draft

    def on_input_changed(self) -> None:
        self.put("#problem", "")

    def action_back(self) -> None:
        self.keep_draft()
        self._drafts[self._game_name] = self.draft
        self.close()

    def action_next(self) -> None:
        """Enter walks through the lines, and scores on the last."""
        if not self.query_one("#form").display:
            self._show_form(True)
            self.go_to(self.query(Line).first())
        elif not self.go_to_next_line():
            with self.refusals_shown():
                self.request(self.command(), self._make_way_for_a_question, self._number)

    def action_undo(self) -> None:
        if not self.query_one("#form").display:
            self.request(Undo(), self.close, self._number)

    def _make_way_for_a_question(self) -> None:
        if self.port.snapshot.question.waits:
            self.action_back()

    def _show_form(self, shown: bool) -> None:
        form = self.query_one("#form")
        form.display, form.disabled = shown, not shown  # A hidden line would still take the keys.
        self.query_one("#scores").display = not shown
        self._show_what_he_says(self.port.snapshot)

    def _show_score(self, game: Game) -> None:
        self._scored = game
        self._show_form(False)
        self.set_focus(None)
        table = Table("", "MacKenzie", _("You"), box=None, padding=(0, 2), caption_justify="left", min_width=50)
        for part, *points in status.score_lines(*game.scores()):
            table.add_row(Text(part), *(f"{each:4}" for each in points), style="bold" if part == _("Total") else "")
        table.caption = Text.assemble("\n", (status.verdict(game), "bold"))
        table.caption_style = ""
        self.query_one("#scores", Static).update(table)
