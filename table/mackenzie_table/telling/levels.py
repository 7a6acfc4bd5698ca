"""The levels and the rule settings, in words."""

from mackenzie_engine.rules import RULE_SHEET, Rules
from mackenzie_table.telling.language import N_, _

_LEVELS = {
    "greenhorn": (
        N_("Greenhorn"),
        N_("His grey die never explores: footprints or a horseshoe on it count as a native."),
    ),
    "scout": (N_("Scout"), N_("A horseshoe on his grey die counts as a native.")),
    RULE_SHEET: (N_("Explorer"), N_("He plays by the rule sheet.")),
    "captain": (
        N_("Captain"),
        N_("A native on his grey die explores last, on any space of his shorter route, a mountain first."),
    ),
    "legend": (
        N_("Legend"),
        N_("A native or journal on his grey die explores last, on any space of his shorter route, a mountain first."),
    ),
}
_SETTINGS = {
    "reclaim": N_("Reclaim (optional rule): he takes back his dice from your stock"),
    "ordered_routes": N_("A die fits only the route's next free space"),
    "one_route": N_("He uses only the shorter route"),
    "take_any_bank": N_("For a missing die he tries the other bank before your stock"),
    "journal_any_bank": N_("A journal falls back to the other bank"),
    "rarity": N_("Rarest first"),
    "grey_horseshoe_visits": N_("A grey horseshoe counts as a native"),
    "grey_footprints_visit": N_("Grey footprints count as a native"),
    "grey_native_explores": N_("A grey native explores, on any space"),
    "grey_journal_explores": N_("A grey journal explores, on any space"),
}


def setting_label(name: str) -> str:
    return _(_SETTINGS[name])


def level_name(level: str, own_rules: bool = False) -> str:
    """A level that this version does not know stays as it was written."""
    name = _(_LEVELS[level][0]) if level in _LEVELS else level
    return _("{level}, changed", level=name) if own_rules else name


def how_he_plays(level: str) -> str:
    words = _(_LEVELS[level][1])
    return words if level == RULE_SHEET else f"{words} {_('This level is ours, not the rule sheet.')}"


def described(rules: Rules) -> str:
    """The level, and the player's own changes to it."""
    changes = _("Your own changes: {names}.", names=", ".join(rules.own_changes)) if rules.own_changes else ""
    return f"{level_name(rules.level)}: {how_he_plays(rules.level)} {changes}".strip()
