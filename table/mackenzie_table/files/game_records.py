"""The lines of a saved game. Cards, dice and totals stand in the notation that the player types.

A line has the name of its entry's class in lower case, and then that class's fields by their names.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any, NamedTuple, get_args

from pydantic import TypeAdapter

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import Bank, Camp, Colour
from mackenzie_engine.notation import read_card, read_cards, read_dice, read_totals
from mackenzie_engine.rules import Rules
from mackenzie_engine.turn import Supply
from mackenzie_storage.records import Record
from mackenzie_table.files.positions import read_standing
from mackenzie_table.game.entries import Entry, Match, Roll
from mackenzie_table.game.standings import standing_json, texts

_ENTRY_CLASSES: dict[str, type[Entry]] = {each.__name__.lower(): each for each in get_args(Entry)}

# Each raises a ValueError for a value of another type.
_as_text = TypeAdapter(str).validate_python
_as_switch = TypeAdapter(bool).validate_python
_as_colours = TypeAdapter(tuple[Colour, ...]).validate_python
_as_counts = TypeAdapter(dict[Colour, int]).validate_python
_as_object = TypeAdapter[Record | None](Record | None).validate_python
_as_texts = TypeAdapter[list[str] | None](list[str] | None).validate_python
_STANDING_PARTS: dict[str, Callable[[Any], Any]] = {"expedition": _as_object, "claim": _as_object, "pile": _as_texts}


class _Codec(NamedTuple):
    read: Callable[[Any], Any]
    write: Callable[[Any], Any]


def _listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def _card_or_kind(written: str) -> Card | Kind:
    return Kind(written) if written in tuple(Kind) else read_card(written)


_CODECS = {
    "name": _Codec(_as_text, str),
    "rules": _Codec(Rules().changed, Rules.as_settings),
    "dice_only": _Codec(_as_switch, bool),
    "dice": _Codec(read_dice, _listed),
    "cards": _Codec(read_cards, _listed),
    "card": _Codec(read_card, str),
    "totals": _Codec(read_totals, str),
    "slot": _Codec(TypeAdapter(int).validate_python, int),
    "rows_seen": _Codec(_as_switch, bool),
    "before_him": _Codec(_as_switch, bool),
    "taken": _Codec(_card_or_kind, str),
    "yours": _Codec(lambda cards: tuple(map(_card_or_kind, cards)), texts),
    "pile": _Codec(read_cards, _listed),
    "pool": _Codec(_as_counts, dict),
}


def read_entry(record: Record) -> Entry:
    kind = _ENTRY_CLASSES[record["entry"]]
    if kind is Roll:
        return _read_roll(record)
    if kind is Match:  # Only the parts that are there are matched, and null is a value.
        parts = {part: checked(record[part]) for part, checked in _STANDING_PARTS.items() if part in record}
        return Match(read_standing(parts), tuple(parts), _as_switch(record.get("reopens_row", False)))
    given = (field.name for field in fields(kind) if field.name in record)
    return kind(**{name: _CODECS[name].read(record[name]) for name in given})


def entry_record(entry: Entry) -> Record:
    if isinstance(entry, Roll):
        written = _roll_fields(entry)
    elif isinstance(entry, Match):
        written = {part: value for part, value in standing_json(entry.standing).items() if part in entry.parts}
        written |= {"reopens_row": True} if entry.reopens_row else {}
    else:
        written = {name: _CODECS[name].write(value) for name, value in vars(entry).items() if value is not None}
    return {"entry": type(entry).__name__.lower(), **written}


def _read_roll(record: Record) -> Roll:
    banks, stock = record.get("banks"), record.get("stock")
    camp = None if banks is None else Camp(*(Counter(_as_counts(banks[bank])) for bank in Bank))
    supply = Supply(camp, None if stock is None else read_dice(stock))
    return Roll(
        read_dice(record["dice"]),
        supply,
        _as_colours(record.get("unsure", ())),
        _as_switch(record.get("by_program", False)),
    )


def _roll_fields(roll: Roll) -> Record:
    camp, stock = roll.supply.camp, roll.supply.stock
    banks = None if camp is None else {bank: camp[bank] for bank in Bank}
    written: Record = {"dice": _listed(roll.dice), "unsure": roll.unsure or None, "banks": banks}
    written["by_program"] = roll.by_program or None
    written["stock"] = None if stock is None else _listed(stock)
    return {key: value for key, value in written.items() if value is not None}
