"""Buttons and forms. A page sends back only an offer's name and a form's values, and never a command."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from mackenzie_table.running.port import Command
from mackenzie_web.view.rows import Row

Json = dict[str, Any]
Values = Mapping[str, Any]
Maker = Callable[[Values], Sequence[Command]]


class Offers:
    def __init__(self, question: str) -> None:
        self.question = question
        """It is part of every offer's name, so that a tap on a stale question finds nothing."""
        self._offers: dict[str, tuple[Sequence[Row], Maker]] = {}

    def button(self, name: str, label: str, /, *commands: Command, **looks: object) -> Json:
        return {"label": label, "offer": self._add(name, (), lambda values: commands), **looks}

    def form(self, name: str, rows: Sequence[Row], make: Maker, submit: str | None, **looks: object) -> Json:
        """Without a `submit` button it is sent when every row has a value."""
        shown = [row.as_json() for row in rows]
        return {"kind": "form", "offer": self._add(name, rows, make), "rows": shown, "submit": submit, **looks}

    def commands_for(self, offer: object, values: object) -> Sequence[Command]:
        """Raises a LookupError for what is not on offer, and a ValueError for values that do not fit."""
        if not (isinstance(offer, str) and isinstance(values, dict)):
            raise ValueError("not a tap")
        rows, make = self._offers[offer]
        return make({row.name: row.read(values.get(row.name)) for row in rows})

    def _add(self, name: str, rows: Sequence[Row], make: Maker) -> str:
        self._offers[f"{self.question}:{name}"] = rows, make
        return f"{self.question}:{name}"


def text(words: str, tone: str = "plain") -> Json:
    return {"kind": "text", "text": words, "tone": tone}


def buttons(*each: Json, title: str = "", layout: str = "wide") -> Json:
    return {"kind": "buttons", "title": title, "buttons": each, "layout": layout}


def opener(sheet: str, label: str, **looks: object) -> Json:
    """A button that only opens a sheet or a view on the page."""
    return {"label": label, "opens": sheet, **looks}
