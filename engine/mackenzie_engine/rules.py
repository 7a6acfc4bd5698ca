"""The settings that change how he plays."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from mackenzie_engine.cards import Species
from mackenzie_engine.errors import BadSettingError, UnknownSettingError
from mackenzie_engine.vocabulary import SPECIES_WORDS, fold

_BOOLEAN_WORDS = dict.fromkeys(("true", "yes", "on", "1", "ja", "an", "wahr"), True)
_BOOLEAN_WORDS |= dict.fromkeys(("false", "no", "off", "0", "nein", "aus", "falsch"), False)


@dataclass(frozen=True)
class Rules:
    reclaim: bool = False
    ordered_routes: bool = False
    one_route: bool = False
    take_any_bank: bool = False
    journal_any_bank: bool = False
    rarity: tuple[Species, ...] = (Species.FISH, Species.BIRD, Species.MAMMAL)
    tepee_points: tuple[int, int] = (12, 6)
    handicap: int = 0

    def changed(self, settings: Mapping[str, object]) -> "Rules":
        """A copy with these settings changed. Their values may be as JSON gives them, or as a person types them."""
        changes: dict[str, Any] = {}
        for written, value in settings.items():
            name = re.sub(r"[\s-]+", "_", fold(written))
            if name not in (field.name for field in fields(self)):
                raise UnknownSettingError(written)
            try:
                changes[name] = _parse_value(name, value)
            except (KeyError, ValueError):
                raise BadSettingError(f"{name}={value}") from None
        return replace(self, **changes)

    def as_settings(self) -> dict[str, object]:
        return asdict(self)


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
