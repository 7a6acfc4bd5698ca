"""Makes the program match the table."""

from textual.app import ComposeResult

from mackenzie_table.game.matching import matching
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import card_name, dice_names, name
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.field import Field
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.standing import StandingPanel
from mackenzie_tui.widgets.words import Words


class MatchScreen(SideScreen):
    HEADING = N_("Match the table")
    KEYS = (Key("enter", "save", N_("Save")), Key("tab", "app.focus_next", N_("Next line")))
    BINDINGS = bindings(KEYS[0], priority=True)

    def body(self) -> ComposeResult:
        self._question = self.port.snapshot.question
        standing = self.port.snapshot.game.standing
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
            game = self.port.snapshot.game
            self.query_one(StandingPanel).show(game.with_standing(matching(game, self._written()).standing))

    def action_save(self) -> None:
        with self.refusals_shown():
            # If a throw has changed the game behind the form, the first Enter says so, and the second holds.
            question, self._question = self._question, self.port.snapshot.question
            self.request(matching(self.port.snapshot.game, self._written()), self.close, question)

    def _written(self) -> dict[str, str]:
        return {str(line.id): line.value for line in self.query(Line)}
