"""The lines of a saved game. Cards, dice and totals stand in the notation that the player types."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal, assert_never

from pydantic import BaseModel, Field, TypeAdapter

from mackenzie_engine.dice import Camp, Colour
from mackenzie_engine.notation import read_card, read_cards, read_dice, read_totals
from mackenzie_engine.rules import Rules
from mackenzie_engine.turn import Supply
from mackenzie_storage.records import Record
from mackenzie_table.files.positions import read_standing
from mackenzie_table.game import entries
from mackenzie_table.game.entries import Entry
from mackenzie_table.game.standings import standing_json

_PARTS = "expedition", "claim", "pile"


class _Start(BaseModel):
    entry: Literal["start"]
    name: str
    rules: dict[str, Any]
    dice_only: bool

    def read(self) -> Entry:
        return entries.Start(self.name, Rules().changed(self.rules), self.dice_only)


class _Configure(BaseModel):
    entry: Literal["configure"]
    rules: dict[str, Any]
    dice_only: bool

    def read(self) -> Entry:
        return entries.Configure(Rules().changed(self.rules), self.dice_only)


class _Banks(BaseModel):
    travel: dict[Colour, int]
    talk: dict[Colour, int]


class _Roll(BaseModel):
    entry: Literal["roll"]
    dice: str
    unsure: tuple[Colour, ...] = ()
    banks: _Banks | None = None
    stock: str | None = None

    def read(self) -> Entry:
        camp = Camp(Counter(self.banks.travel), Counter(self.banks.talk)) if self.banks else None
        stock = None if self.stock is None else read_dice(self.stock)
        return entries.Roll(read_dice(self.dice), Supply(camp, stock), self.unsure)


class _Answer(BaseModel):
    entry: Literal["answer"]
    cards: str

    def read(self) -> Entry:
        return entries.Answer(read_cards(self.cards))


class _Correct(BaseModel):
    entry: Literal["correct"]
    dice: str

    def read(self) -> Entry:
        return entries.Correct(read_dice(self.dice))


class _Match(BaseModel):
    """Only the parts that are there are matched, and null is a value."""

    entry: Literal["match"]
    expedition: dict[str, Any] | None = None
    claim: dict[str, Any] | None = None
    pile: list[str] | None = None
    reopens_row: bool = False

    def read(self) -> Entry:
        parts = tuple(part for part in _PARTS if part in self.model_fields_set)
        return entries.Match(read_standing(self.model_dump()), parts, self.reopens_row)


class _Totals(BaseModel):
    entry: Literal["end", "his"]
    totals: str

    def read(self) -> Entry:
        totals = read_totals(self.totals)
        return entries.End(totals) if self.entry == "end" else entries.His(totals)


class _Detail(BaseModel):
    entry: Literal["detail"]
    card: str

    def read(self) -> Entry:
        return entries.Detail(read_card(self.card))


class _Bare(BaseModel):
    entry: Literal["lost", "undo"]

    def read(self) -> Entry:
        return entries.Lost() if self.entry == "lost" else entries.Undo()


_Line = _Start | _Configure | _Roll | _Answer | _Correct | _Match | _Totals | _Detail | _Bare
_LINES: TypeAdapter[_Line] = TypeAdapter(Annotated[_Line, Field(discriminator="entry")])


def read_entry(record: Record) -> Entry:
    return _LINES.validate_python(record).read()


def entry_record(entry: Entry) -> Record:
    line = _LINES.validate_python({"entry": type(entry).__name__.lower(), **_fields(entry)})
    return line.model_dump(mode="json", exclude_unset=True)


def _fields(entry: Entry) -> Record:
    match entry:
        case entries.Start(name, rules, dice_only):
            return {"name": name, "rules": rules.as_settings(), "dice_only": dice_only}
        case entries.Configure(rules, dice_only):
            return {"rules": rules.as_settings(), "dice_only": dice_only}
        case entries.Roll(dice, supply, unsure):
            banks = {"travel": supply.camp.travel, "talk": supply.camp.talk} if supply.camp else None
            stock = None if supply.stock is None else _listed(supply.stock)
            fields = {"dice": _listed(dice), "unsure": unsure or None, "banks": banks, "stock": stock}
            return {key: value for key, value in fields.items() if value is not None}
        case entries.Answer(cards):
            return {"cards": _listed(cards)}
        case entries.Correct(dice):
            return {"dice": _listed(dice)}
        case entries.Match(standing, parts, reopens_row):
            matched = {part: value for part, value in standing_json(standing).items() if part in parts}
            return matched | ({"reopens_row": True} if reopens_row else {})
        case entries.End(totals) | entries.His(totals):
            return {"totals": str(totals)}
        case entries.Detail(card):
            return {"card": str(card)}
        case entries.Lost() | entries.Undo():
            return {}
    assert_never(entry)


def _listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))
