"""Makes the program match the table."""

from textual.app import ComposeResult

from mackenzie_table.commands import matching
from mackenzie_table.language import N_, _
from mackenzie_table.words.names import card_name, dice_names, name
from mackenzie_tui.actions import Action, bindings
from mackenzie_tui.screens.page import Page
from mackenzie_tui.widgets.answer import Line
from mackenzie_tui.widgets.field import Field
from mackenzie_tui.widgets.standing import StandingPanel
from mackenzie_tui.widgets.words import Words


class MatchScreen(Page):
    HEADING = N_("Match the table")
    KEYS = (Action("enter", "save", N_("Save")), Action("tab", "app.focus_next", N_("Next line")))
    BINDINGS = bindings(KEYS[0], priority=True)

    def body(self) -> ComposeResult:
        standing = self.session.game.standing
        expedition, claim = standing.expedition, standing.claim
        dice = [dice_names(lying) for _route, lying in expedition.routes] if expedition else []
        lines = {
            "card": (_("His card"), card_name(expedition.card) if expedition else "", _("RRM 4 bird")),
            "dice": (
                _("Dice on it"),
                " / ".join(dice) if any(dice[1:]) else "".join(dice),
                _("red footprints, blue horseshoe"),
            ),
            "claim": (_("Claim"), f"{name(claim.colour)} {card_name(claim.card)}" if claim else "", _("blue wary t2")),
            "pile": (_("Pile"), ", ".join(map(card_name, standing.pile)), _("RRM 4 bird, friendly t1")),
        }
        yield Words(
            _("Write what lies on the table. An empty line means none. Dice on his other route come after a slash."),
            classes="item",
        )
        for part, (label, value, example) in lines.items():
            yield Field(label, Line(value, _("like {example}", example=example), part))
        yield StandingPanel()

    def on_input_changed(self) -> None:
        with self.refusals_shown():
            game = self.session.game
            self.query_one(StandingPanel).show(game.with_standing(matching(game, self._written()).standing))

    def action_save(self) -> None:
        with self.refusals_shown():
            self.runner.send(matching(self.session.game, self._written()))
            self.dismiss()

    def _written(self) -> dict[str, str]:
        return {str(line.id): line.value for line in self.query(Line)}
