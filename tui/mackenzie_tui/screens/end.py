"""The scoring."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Grid, Vertical
from textual.widgets import Static

from mackenzie_engine.cards import Kind
from mackenzie_table.commands import ending
from mackenzie_table.language import N_, _
from mackenzie_table.words import status
from mackenzie_table.words.names import card_name, name, totals_name
from mackenzie_tui.actions import Action, bindings
from mackenzie_tui.screens.page import Page
from mackenzie_tui.screens.setup import SetupScreen
from mackenzie_tui.widgets.answer import Line
from mackenzie_tui.widgets.field import Field
from mackenzie_tui.widgets.words import Words


class EndScreen(Page):
    HEADING = N_("End of the game")
    KEYS = (
        Action("enter", "next", N_("Next")),
        Action("tab", "app.focus_next", N_("Next line")),
        Action("f6", "new_game", N_("New game")),
    )
    BINDINGS = bindings(KEYS[0], KEYS[2], priority=True)
    AUTO_FOCUS = ".-lacking"

    def body(self) -> ComposeResult:
        game = self.session.game
        tracked = game.pile_known and not game.dice_only
        with Vertical(id="form"):
            yield Words(status.last_turn(game), classes="item")
            if tracked:
                yield Words(_("Check his pile. Add points, species and tepees where a ? stands, like RRM 4 bird t1."))
                with Grid(id="cards"):
                    for card in game.standing.pile:
                        line = Line(
                            card_name(card) + ("" if card.complete else " t" if card.kind is Kind.TRIBE else " ")
                        )
                        yield Field("" if card.complete else "?", line.set_class(not card.complete, "-lacking"))
            his = Line(
                totals_name(game.his_totals), _("like {example}", example=_("23 fish bird t4")), "his"
            ).set_class(not tracked, "-lacking")
            yield Field(_("Or his totals") if tracked else _("His totals"), his)
            own = game.player
            for part, label, value, hint in (
                ("points", _("Your points"), own and str(own.points), _("on your discoveries")),
                (
                    "species",
                    _("Your species"),
                    own and " ".join(map(name, own.species)),
                    _("like {example}", example=_("fish bird bird")),
                ),
                ("tepees", _("Your tepees"), own and str(own.tepees), _("on all your cards")),
            ):
                yield Field(label, Line(value or "", hint, part).add_class("-lacking")).set_class(
                    part == "points", "spaced"
                )
        yield Static(id="scores")

    def on_mount(self) -> None:
        self._show(self.session.game.ended)

    def on_input_changed(self) -> None:
        self.put("#problem", "")

    async def action_next(self) -> None:
        """Enter walks through what is lacking, and scores on the last line."""
        lines = list(self.query(Line))
        if not self.query_one("#form").display:
            self._show(False)
        elif self.focused is not lines[-1]:
            later = lines[lines.index(self.focused) + 1 :] if isinstance(self.focused, Line) else lines
            next(line for line in later if line.has_class("-lacking")).focus()
        else:
            with self.refusals_shown():
                pile = [line.value for line in self.query("#cards Line").results(Line)]
                his, points, species, tepees = (line.value.strip() for line in lines[-4:])
                for entry in ending(self.session.game, pile, his, f"{points or 0} {species} t{tepees or 0}"):
                    self.runner.send(entry)
                await self.recompose()
                self._show(self.session.game.ended)

    def action_new_game(self) -> None:
        self.app.switch_screen(SetupScreen(self.session))

    def _show(self, scored: bool) -> None:
        self.query_one("#form").display, self.query_one("#scores").display = not scored, scored
        if not scored:
            self.query(self.AUTO_FOCUS).first().focus()
            return
        his, player = self.session.game.scores()
        table = Table("", "MacKenzie", _("You"), box=None, padding=(0, 2), caption_justify="left", min_width=50)
        for part, *points in status.score_lines(his, player):
            table.add_row(Text(part), *(f"{each:4}" for each in points), style="bold" if part == _("Total") else "")
        table.caption = Text.assemble(
            "\n", (status.verdict(his.total, player.total), "bold"), "\n\n", _("Enter changes the figures.")
        )
        table.caption_style = ""
        self.query_one("#scores", Static).update(table)
