"""The settings. They are remembered, and the rules also apply to the game that is going on."""

from textual.app import ComposeResult
from textual.widgets import Select

from mackenzie_table.game.entries import Configure
from mackenzie_table.game.phases import Deed
from mackenzie_table.game.records import read_speed
from mackenzie_table.running.port import ChangeSettings
from mackenzie_table.telling.language import N_, OWN_NAMES, _
from mackenzie_table.telling.names import name
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.field import Field
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.switch import Switch
from mackenzie_tui.widgets.words import Words

_SWITCHES = {
    "reclaim": N_("Reclaim (optional rule): he takes back his dice from your stock"),
    "ordered_routes": N_("A die fits only the route's next free space"),
    "one_route": N_("He uses only the shorter route"),
    "take_any_bank": N_("For a missing die he tries the other bank before your stock"),
    "journal_any_bank": N_("A journal falls back to the other bank"),
}
_VALUES = {"rarity": N_("Rarest first"), "tepee_points": N_("Tepee points"), "handicap": N_("Handicap")}


class SettingsScreen(SideScreen):
    HEADING = N_("Settings")
    KEYS = (
        Key("escape", "save", N_("Save and go back")),
        Key("tab", "app.focus_next", N_("Next line")),
        Key("space", "app.simulate_key('space')", N_("Switch")),
    )
    TYPING_REPLACES = True
    BINDINGS = bindings(KEYS[0])

    def body(self) -> ComposeResult:
        snapshot = self.port.snapshot
        settings, game = snapshot.settings, snapshot.game
        languages = [(_("As the system"), ""), *((own_name, each) for each, own_name in OWN_NAMES.items())]
        yield Field(
            _("Language"),
            Select(languages, value=settings.language or "", allow_blank=False, compact=True, id="language"),
        )
        yield Switch(_("Speak the moves and the questions"), snapshot.speaking, id="speech")
        yield Switch(_("Large view: only the dice and the moves"), settings.large_view, id="large_view")
        yield Switch(_("Dice only: you handle his cards, and nothing is asked"), game.dice_only, id="dice_only")
        yield Words(_("Rules"), classes="heading spaced")
        for setting, label in _SWITCHES.items():
            yield Switch(_(label), getattr(game.rules, setting), id=setting)
        values = (
            ", ".join(map(name, game.rules.rarity)),
            ", ".join(map(str, game.rules.tepee_points)),
            str(game.rules.handicap),
        )
        for (setting, label), value in zip(_VALUES.items(), values, strict=True):
            yield Field(_(label), Line(value, id=setting))
        yield Words(_("His voice"), classes="heading spaced")
        yield Switch(_("Say every move in full, not only the first time"), settings.always_explain, id="always_explain")
        yield Field(_("Speed, 50-200 %"), Line(str(settings.speech_speed), id="speech_speed"))

    def action_save(self) -> None:
        given: dict[str, object] = {str(box.id): box.value for box in self.query(Switch)} | {
            str(line.id): line.value for line in self.query(Line)
        }
        snapshot = self.port.snapshot
        game, dice_only = snapshot.game, bool(given["dice_only"])
        language = self.query_one(Select).value or None
        with self.refusals_shown():
            rules = game.rules.changed({setting: given[setting] for setting in _SWITCHES | _VALUES})
            changes = {"large_view": given["large_view"], "dice_only": dice_only, "rules": rules}
            changes |= {
                "always_explain": given["always_explain"],
                "speech_speed": read_speed(given["speech_speed"]),
            }
            if language != snapshot.settings.language:
                changes["language"] = language
            if given["speech"] != snapshot.speaking:
                changes["speech"] = given["speech"]
            if (rules, dice_only) != (game.rules, game.dice_only) and Deed.CONFIGURE in snapshot.allowed:
                self.port.send(Configure(rules, dice_only))
            self.request(ChangeSettings(changes), self.close)
