"""The scoring."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from mackenzie_engine.notation import read_totals
from mackenzie_engine.score import Totals
from mackenzie_table.game.commands import Finish
from mackenzie_table.game.entries import Undo
from mackenzie_table.game.scoring import Lacking, lacking
from mackenzie_table.game.state import Game
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import status
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import card_name, name
from mackenzie_tui.keys import BACK, QUIT, Key, bindings
from mackenzie_tui.screens.setup import SetupScreen
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.ear import EarLine
from mackenzie_tui.widgets.field import Field
from mackenzie_tui.widgets.key_bar import KeyBar
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.words import Words

_PARTS = "points", "species", "tepees"


class EndScreen(SideScreen):
    HEADING = N_("End of the game")
    KEYS = (
        Key("enter", "next", N_("Next")),
        Key("tab", "app.focus_next", N_("Next line")),
        Key("f6", "new_game", N_("New game")),
    )
    SCORE_KEYS = (Key("enter", "next", N_("Change the figures")), Key("u", "undo", N_("Undo")), KEYS[2])
    BINDINGS = bindings(*SCORE_KEYS, priority=True)
    TYPING_REPLACES = True
    AUTO_FOCUS = ""
    _question: int | None = None
    _lacking: Lacking | None = None
    _ended = False

    def body(self) -> ComposeResult:
        species = _("like {example}", example=_("fish bird bird"))
        with Vertical(id="form"):
            yield Words(id="last-turn", classes="item")
            yield Words(id="lacking")
            yield Field(_("His points"), Line("", _("in all"), "his-points"))
            yield Field(_("His species"), Line("", species, "his-species"))
            yield Field(_("His tepees"), Line("", _("in all"), "his-tepees"))
            yield Field(_("Your points"), Line("", _("on your discoveries"), "own-points")).add_class("spaced")
            yield Field(_("Your species"), Line("", species, "own-species"))
            yield Field(_("Your tepees"), Line("", _("on all your cards"), "own-tepees"))
        yield Static(id="scores")
        yield EarLine(classes="spaced")

    def follow(self, snapshot: Snapshot) -> None:
        """A throw may win him a card while the form is open."""
        self.query_one(EarLine).show(snapshot.hearing)
        if snapshot.question == self._question:
            return
        self._question = snapshot.question
        was_ended, self._ended = self._ended, snapshot.game.ended
        if was_ended and not self._ended:  # A page has taken the end back, or begun a new game.
            self.close()
            return
        game, wanted = snapshot.game, lacking(snapshot.game)
        self.put("#last-turn", status.last_turn(game))
        self.put("#lacking", _what_is_lacking(wanted))
        for part in _PARTS:
            field = self._line("his", part).query_ancestor(Field)
            field.display = wanted.tepees if part == "tepees" else wanted.points
        self._fill("his", game.his_totals)
        self._fill("own", game.player)
        if game.ended:
            self._show_score(game)
        elif wanted != self._lacking:
            self._show_form()
        self._lacking = wanted

    def on_input_changed(self) -> None:
        self.put("#problem", "")

    def action_next(self) -> None:
        """Enter walks through the lines, and scores on the last."""
        lines = self._open_lines
        if not self.query_one("#form").display:
            self._show_form()
        elif self.focused is not lines[-1]:
            self.go_to(lines[lines.index(self.focused) + 1 if self.focused in lines else 0])
        else:
            with self.refusals_shown():
                self.request(Finish(self._totals("own"), self._totals("his")), question=self._question)

    def action_undo(self) -> None:
        if self.query_one("#scores").display:
            self.request(Undo(), self.close, self._question)

    def action_new_game(self) -> None:
        self.open(SetupScreen(self.port))

    @property
    def _open_lines(self) -> list[Line]:
        return [line for line in self.query(Line) if line.query_ancestor(Field).display]

    def _line(self, whose: str, part: str) -> Line:
        return self.query_one(f"#{whose}-{part}", Line)

    def _fill(self, whose: str, totals: Totals | None) -> None:
        if totals:
            values = str(totals.points), " ".join(map(name, totals.species)), str(totals.tepees)
            for part, value in zip(_PARTS, values, strict=True):
                self._line(whose, part).value = value

    def _totals(self, whose: str) -> Totals:
        lines = (self._line(whose, part) for part in _PARTS)
        points, species, tepees = (line.value.strip() if line in self._open_lines else "" for line in lines)
        return read_totals(f"{points or 0} {species} t{tepees.lstrip('tTzZ') or 0}")

    def _show_form(self) -> None:
        self.query_one("#form").display = True
        self.query_one("#scores").display = False
        self.query_one(KeyBar).show([*self.KEYS, BACK, QUIT])
        if self.focused not in self._open_lines:  # A new line must not take the digits meant for another.
            self.go_to(self._open_lines[0])

    def _show_score(self, game: Game) -> None:
        self.query_one("#form").display = False
        self.query_one("#scores").display = True
        self.query_one(KeyBar).show([*self.SCORE_KEYS, BACK, QUIT])
        self.set_focus(None)
        his, player = game.scores()
        table = Table("", "MacKenzie", _("You"), box=None, padding=(0, 2), caption_justify="left", min_width=50)
        for part, *points in status.score_lines(his, player):
            table.add_row(Text(part), *(f"{each:4}" for each in points), style="bold" if part == _("Total") else "")
        table.caption = Text.assemble("\n", (status.verdict(game), "bold"))
        table.caption_style = ""
        self.query_one("#scores", Static).update(table)


def _what_is_lacking(wanted: Lacking) -> str:
    if wanted.everything:
        return _("Add up his whole pile.")
    if wanted.cards:
        return _("Add up only these cards on his pile: {cards}.", cards=", ".join(map(card_name, wanted.cards)))
    return _("I know all of his pile.")
