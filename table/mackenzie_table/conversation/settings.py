"""The one list of settings. The terminal and the page both draw it."""

from dataclasses import replace
from typing import Any

from mackenzie_engine.cards import Species
from mackenzie_engine.notation import MAX_NUMBER
from mackenzie_engine.rules import LEVEL_SWITCHES, LEVELS, Rules
from mackenzie_table.conversation.card_forms import species_options
from mackenzie_table.conversation.forms import Choice, Field, Form, Number, Option, Series, Switch, Values
from mackenzie_table.conversation.replies import ChangeSettings, NewGame
from mackenzie_table.game.records import SPEECH_SPEEDS, Settings
from mackenzie_table.telling.language import OWN_NAMES, _
from mackenzie_table.telling.levels import how_he_plays, level_name, setting_label

_READINGS = "reclaim", "ordered_routes", "one_route", "take_any_bank", "journal_any_bank"
_AT_THE_SET_UP = "level", "reclaim", "dice_only"
_SYSTEM_LANGUAGE = "system"


def _fields() -> list[Field]:
    languages = [Option(_SYSTEM_LANGUAGE, _("As the system")), *(Option(*each) for each in OWN_NAMES.items())]
    slowest, fastest = SPEECH_SPEEDS[0], SPEECH_SPEEDS[-1]
    grey = [Switch(name, setting_label(name)) for name in LEVEL_SWITCHES]
    return [
        Choice("language", _("Language"), languages),
        Switch("speech", _("The computer speaks the moves and the questions")),
        Switch("large_view", _("Large view in the terminal: only the dice and the moves")),
        Switch("serves_page", _("Serve the page for the phone at every start")),
        Switch("dice_only", _("Dice only: you handle his cards, and nothing is asked")),
        Choice(
            "level",
            _("His level"),
            [Option(each, level_name(each), about=how_he_plays(each)) for each in LEVELS],
            heading=_("Rules"),
        ),
        *(Switch(name, setting_label(name)) for name in _READINGS),
        Series("rarity", setting_label("rarity"), species_options(), len(Species), _read_rarity),
        Number("most_tepees", _("Most tepees score")),
        Number("fewer_tepees", _("Fewer tepees score")),
        Number("handicap", _("Handicap: bare points"), steps=(1, 5), least=-MAX_NUMBER),
        replace(grey[0], heading=_("What the levels are made of")),
        *grey[1:],
        Switch("always_explain", _("Say every move in full, not only the first time"), heading=_("His voice")),
        Switch("remarks", _("He remarks on the race now and then")),
        Number("speech_speed", _("Speed in %"), steps=(10,), least=slowest, most=fastest),
    ]


def settings_form(settings: Settings) -> Form:
    return _form("settings", _fields(), settings, ChangeSettings, _("Save"))


def set_up_form(settings: Settings, begun: bool) -> Form:
    """The switches of the set-up. Before the first game they count at once, also for "MacKenzie, start"."""
    by_name = {each.name: replace(each, heading="") for each in _fields()}
    fields = [by_name[name] for name in _AT_THE_SET_UP]
    if begun:
        return _form("new game", fields, settings, NewGame, _("Start"))
    return _form("set-up", fields, settings, ChangeSettings, None)


def changed(settings: Settings, changes: Values) -> Settings:
    rules = {name: value for name, value in changes.items() if name in Rules.__dataclass_fields__}
    others = {name: value for name, value in changes.items() if name not in rules}
    return replace(settings, rules=settings.rules.changed(rules), **others)


def _read_rarity(text: str) -> tuple[Species, ...]:
    return Rules().changed({"rarity": text}).rarity


def _form(
    name: str, fields: list[Field], settings: Settings, command: type[ChangeSettings | NewGame], submit: str | None
) -> Form:
    """A form of settings. It sends only what the player changes, so the command line's values are not stored."""
    rules = settings.rules
    shown: dict[str, Any] = vars(settings) | vars(rules)
    shown |= {"language": settings.language or _SYSTEM_LANGUAGE, "rarity": list(rules.rarity)}
    shown["most_tepees"], shown["fewer_tepees"] = rules.tepee_points

    def make(values: Values) -> ChangeSettings | NewGame:
        changes = {key: value for key, value in values.items() if value not in (shown[key], None)}
        if changes.get("language") == _SYSTEM_LANGUAGE:
            changes["language"] = None
        tepee_points = tuple(changes.pop(key, shown[key]) for key in ("most_tepees", "fewer_tepees"))
        return command(changes | ({} if tepee_points == rules.tepee_points else {"tepee_points": tepee_points}))

    return Form(name, fields, make, submit, {each.name: shown[each.name] for each in fields})
