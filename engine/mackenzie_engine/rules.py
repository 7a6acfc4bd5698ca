"""The settings that change how he plays."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from mackenzie_engine.cards import Species
from mackenzie_engine.dice import Face
from mackenzie_engine.errors import BadSettingError, UnknownLevelError, UnknownSettingError
from mackenzie_engine.vocabulary import SPECIES_WORDS, fold

_BOOLEAN_WORDS = dict.fromkeys(("true", "yes", "on", "1", "ja", "an", "wahr"), True)
_BOOLEAN_WORDS |= dict.fromkeys(("false", "no", "off", "0", "nein", "aus", "falsch"), False)

RULE_SHEET = "explorer"
LEVELS: dict[str, dict[str, bool]] = {
    "greenhorn": {"grey_horseshoe_visits": True, "grey_footprints_visit": True},
    "scout": {"grey_horseshoe_visits": True},
    RULE_SHEET: {},
    "captain": {"grey_native_explores": True},
    "legend": {"grey_native_explores": True, "grey_journal_explores": True},
}
"""The easiest first, each with the settings in which it differs from the rule sheet."""
LEVEL_SWITCHES = tuple(dict.fromkeys(name for switches in LEVELS.values() for name in switches))
_LEVEL_WORDS = {
    word: level
    for number, (level, german) in enumerate(
        zip(LEVELS, ("neuling", "spaher", "entdecker", "kapitan", "legende"), strict=True), 1
    )
    for word in (level, german, str(number))
} | {"spaeher": "scout", "kapitaen": "captain"}


@dataclass(frozen=True, kw_only=True)
class Rules:
    level: str = RULE_SHEET
    """Changing it sets the four switches for his grey die. Only they decide how he plays."""
    reclaim: bool = False
    ordered_routes: bool = False
    one_route: bool = False
    take_any_bank: bool = False
    journal_any_bank: bool = False
    rarity: tuple[Species, ...] = (Species.FISH, Species.BIRD, Species.MAMMAL)
    tepee_points: tuple[int, int] = (12, 6)
    handicap: int = 0
    grey_horseshoe_visits: bool = False
    grey_footprints_visit: bool = False
    grey_native_explores: bool = False
    grey_journal_explores: bool = False

    @property
    def own_changes(self) -> list[str]:
        """The names of the settings that are not as the level has them."""
        plain = Rules().changed({"level": self.level})
        return [name for name, value in vars(self).items() if value != vars(plain)[name]]

    def grey_counts_as(self, face: Face) -> Face:
        """The face by which his grey die acts. One that explores at will counts as footprints until it is placed."""
        if face in (Face.HORSESHOE, Face.FOOTPRINTS):
            visits = self.grey_horseshoe_visits if face is Face.HORSESHOE else self.grey_footprints_visit
            return Face.NATIVE if visits else face
        explores = self.grey_native_explores if face is Face.NATIVE else self.grey_journal_explores
        return Face.FOOTPRINTS if explores else face

    def changed(self, settings: Mapping[str, object]) -> "Rules":
        """A copy with these settings changed. Their values may be as JSON gives them, or as a person types them."""
        changes: dict[str, Any] = {}
        for written, value in settings.items():
            name = re.sub(r"[\s-]+", "_", fold(written))
            if name not in (field.name for field in fields(self)):
                raise UnknownSettingError(written)
            if name == "level":
                level = read_level(value)
                changes = dict.fromkeys(LEVEL_SWITCHES, False) | LEVELS[level] | changes | {name: level}
                continue
            try:
                changes[name] = _parse_value(name, value)
            except (KeyError, ValueError):
                raise BadSettingError(f"{name}={value}") from None
        return replace(self, **changes)

    def as_settings(self) -> dict[str, object]:
        return asdict(self)


def read_level(value: object) -> str:
    """A level by its name in either language, or by its number from 1."""
    if (word := fold(str(value)).strip()) not in _LEVEL_WORDS:
        raise UnknownLevelError(value)
    return _LEVEL_WORDS[word]


def read_switch(value: object) -> bool:
    if fold(str(value)) not in _BOOLEAN_WORDS:
        raise BadSettingError(value)
    return _BOOLEAN_WORDS[fold(str(value))]


def _parse_value(name: str, value: object) -> object:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    words = re.findall(r"[^\s,;\[\]\"']+", fold(text))
    if name == "rarity":
        order = tuple(SPECIES_WORDS[word] for word in words)
        if len(set(order)) < len(order):
            raise ValueError
        return order
    if name == "tepee_points":
        first, second = (_integer(word, 0) for word in words)
        return first, second
    (word,) = words
    return _integer(word, -999) if name == "handicap" else read_switch(word)


def _integer(word: str, least: int) -> int:
    number = int(word.removesuffix(".0"))
    if not least <= number <= 999:
        raise ValueError
    return number
