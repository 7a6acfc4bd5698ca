"""Positions and standings as JSON. Reading raises a ValueError that names the cause."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar, cast

from mackenzie_engine.cards import Card, Discovery, Kind, Tribe
from mackenzie_engine.dice import Bank, Camp, Colour, Dice
from mackenzie_engine.notation import COLOUR_WORDS, MAX_CARDS, fold, read_card, read_die
from mackenzie_engine.position import Position
from mackenzie_engine.rules import Rules
from mackenzie_engine.standing import Claim, Expedition, Standing
from mackenzie_storage.wording import BadValueError, WordedError
from mackenzie_table.game.standings import standing_json, texts

_INPUT_KEYS = ("roll", "rules", "banks", "stock", "placed", "expedition", "claim", "discoveries", "tribes", "deck")
_OUTPUT_KEYS = ("pool", "won", "steps")
_MOST_DICE = 99
_KINDS: dict[type, WordedError] = {
    dict: WordedError("an object"),
    list: WordedError("a list"),
    str: WordedError("a text"),
}
_T = TypeVar("_T")


def _part(value: object, kind: type[_T], name: object) -> _T:
    """A missing part is an empty one."""
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise BadValueError("{name} should be {kind}", name=name, kind=_KINDS[kind])
    if isinstance(value, list) and len(value) > MAX_CARDS:
        raise BadValueError("{name} has more than {count} items", name=name, count=MAX_CARDS)
    return value


def _object(value: object, name: object, keys: Iterable[str]) -> dict[str, Any]:
    found, keys = _part(value, dict, name), list(keys)
    for key in found:
        if key not in keys:
            facts = {"name": name, "key": repr(key[:40]), "keys": ", ".join(keys)}
            raise BadValueError("{name} has the unknown key {key}; it takes {keys}", **facts)
    return found


def _count(value: object, name: object, most: int) -> int:
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 9:
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most or value % 1:
        facts = {"name": name, "most": most, "value": str(value)[:40]}
        raise BadValueError("{name} should be a whole number from 0 to {most}, not {value}", **facts)
    return int(value)


def _colour(value: object) -> Colour:
    if fold(str(value)) not in COLOUR_WORDS:
        raise BadValueError("{value} is not a colour", value=repr(str(value)[:40]))
    return COLOUR_WORDS[fold(str(value))]


def _counts(value: object, name: str) -> Counter[Colour]:
    counts: Counter[Colour] = Counter()
    for colour, count in _part(value, dict, name).items():
        counts[_colour(colour)] += _count(
            count, WordedError("the count of {colour} in {name}", colour=colour, name=name), _MOST_DICE
        )
    return Counter({colour: counts[colour] for colour in Colour if counts[colour]})


def _dice(value: object, name: str) -> Dice:
    return tuple(
        read_die(_part(die, str, WordedError("a die in {name}", name=name))) for die in _part(value, list, name)
    )


def _card(value: object, kind: Kind | None) -> Card:
    return read_card(str(value) if type(value) is int else _part(value, str, WordedError("a card")), kind)


def _cards(value: object, name: str, kind: Kind | None) -> tuple[Card, ...]:
    return tuple(_card(card, kind) for card in _part(value, list, name))


def _expedition(value: object) -> Expedition | None:
    parts = _object(value, "expedition", ("card", "dice", "other"))
    if not parts:
        return None
    card = cast(Discovery, _card(parts.get("card"), Kind.DISCOVERY))
    return Expedition(card, _dice(parts.get("dice"), "dice"), _dice(parts.get("other"), "other"))


def read_standing(written: dict[str, Any]) -> Standing:
    parts = written.get("claim")
    claim = Claim(cast(Tribe, _card(parts["card"], Kind.TRIBE)), _colour(parts["colour"])) if parts else None
    return Standing(_expedition(written.get("expedition")), claim, _cards(written.get("pile"), "pile", None))


def read_position(value: object) -> tuple[Position, Dice]:
    """A position, and his roll."""
    parts = _object(value, WordedError("a position"), _INPUT_KEYS + _OUTPUT_KEYS)
    faces = _part(parts.get("roll"), dict, "roll")
    face_name = WordedError("a face")
    roll = tuple(read_die(f"{colour} {_part(face, str, face_name)}") for colour, face in faces.items())
    banks = _object(parts.get("banks"), "banks", Bank)
    tribes, claim, slot = _cards(parts.get("tribes"), "tribes", Kind.TRIBE), None, None
    if claimed := _object(parts.get("claim"), "claim", ("slot", "colour")):
        slot = _count(claimed.get("slot"), WordedError("the claim's slot"), MAX_CARDS)
        if slot >= len(tribes):
            raise BadValueError("the claim's slot {slot} has no tribe", slot=slot)
        claim = Claim(cast(Tribe, tribes[slot]), _colour(claimed.get("colour")))
    deck = []
    for sides in _part(parts.get("deck"), list, "deck"):
        if not isinstance(sides, list) or len(sides) != 2:
            raise BadValueError("a card in the deck should be [discovery side, tribe side]")
        deck.append((cast(Discovery, _card(sides[0], Kind.DISCOVERY)), cast(Tribe, _card(sides[1], Kind.TRIBE))))
    position = Position(
        rules=Rules().changed(_part(parts.get("rules"), dict, "rules")),
        standing=Standing(_expedition(parts.get("expedition")), claim),
        camp=Camp(*(_counts(banks.get(bank), bank) for bank in Bank)),
        stock=_dice(parts.get("stock"), "stock"),
        placed=_counts(parts.get("placed"), "placed"),
        claim_slot=slot,
        discoveries=_cards(parts.get("discoveries"), "discoveries", Kind.DISCOVERY),
        tribes=tribes,
        deck=tuple(deck),
    )
    return position, roll


def position_json(position: Position) -> dict[str, Any]:
    standing = standing_json(position.standing)
    return {
        "rules": position.rules.as_settings(),
        "banks": {bank: position.camp[bank] for bank in Bank},
        "stock": texts(position.stock),
        "placed": position.placed,
        "expedition": standing["expedition"],
        "claim": standing["claim"] and {"slot": position.claim_slot, "colour": standing["claim"]["colour"]},
        "discoveries": texts(position.discoveries),
        "tribes": texts(position.tribes),
        "deck": [texts(sides) for sides in position.deck],
        "pool": position.pool,
        "won": standing["pile"],
    }
