"""Buttons and forms. A page sends back only an offer's name and a form's values, and never a command."""

from collections.abc import Callable, Sequence

from mackenzie_engine.cards import Discovery, Tribe
from mackenzie_engine.dice import Die
from mackenzie_table.conversation.forms import Field, Form, Option, Values
from mackenzie_table.running.commands import Command
from mackenzie_table.telling.names import card_name, dice_names
from mackenzie_web.view import drawings
from mackenzie_web.view.drawings import Json as Json


class Offers:
    def __init__(self, question: str) -> None:
        self.question = question
        """It is part of every offer's name, so that a tap on a stale question finds nothing."""
        self._offers: dict[str, tuple[Sequence[Field], Callable[[Values], Sequence[Command]]]] = {}

    def button(self, name: str, label: str, /, *commands: Command, **looks: object) -> Json:
        self._offers[f"{self.question}:{name}"] = (), lambda values: commands
        return {"label": label, "offer": f"{self.question}:{name}", **looks}

    def form(self, form: Form, **looks: object) -> Json:
        offer = f"{self.question}:{form.name}"
        self._offers[offer] = form.fields, lambda values: [form.make(values)]
        rows, draws = [_row(field) for field in form.fields], any(field.name == "points" for field in form.fields)
        shown = {"notes": form.notes, "rows": rows, "values": form.values, "submit": form.submit, "draws": draws}
        return {"kind": "form", "name": form.name, "offer": offer, **shown, **looks}

    def commands_for(self, offer: object, values: object) -> Sequence[Command]:
        """The commands for a tap. Raises a LookupError if it is not on offer, or a ValueError for bad values."""
        if not (isinstance(offer, str) and isinstance(values, dict)):
            raise ValueError("not a tap")
        fields, make = self._offers[offer]
        if not all(field.accepts(values.get(field.name)) for field in fields):
            raise ValueError("a value does not fit its field")
        return make({field.name: values.get(field.name) for field in fields})


def _row(field: Field) -> Json:
    row: Json = {key: value for key, value in vars(field).items() if isinstance(value, str | int)}
    row |= {key: list(getattr(field, key, ())) for key in ("quick", "steps")}
    options = [
        {"value": option.name, "about": option.about, **looks_of(option)} for option in getattr(field, "options", ())
    ]
    return row | {"kind": type(field).__name__.lower(), "options": options}


def looks_of(option: Option) -> Json:
    """How an option's button looks. `name` is what a screen reader says, where the label is not enough."""
    match option.shows:
        case Die(colour, face) as die:
            return {"label": option.label, "name": dice_names((die,)), "icon": face, "colour": colour}
        case Tribe(tepees=count) if option.group:
            return {"label": str(count), "name": option.label, "icon": "tepee"}
        case Tribe() | Discovery() as card:
            return {"label": option.label, "card": drawings.card(card), "name": f"{option.label}: {card_name(card)}"}
    return {"label": option.label, "icon": option.shows}


def text(words: str, tone: str = "plain") -> Json:
    return {"kind": "text", "text": words, "tone": tone}


def buttons(*each: Json, title: str = "", layout: str = "wide") -> Json:
    return {"kind": "buttons", "title": title, "buttons": each, "layout": layout}


def opener(sheet: str, label: str, **looks: object) -> Json:
    """A button that only opens a sheet on the page."""
    return {"label": label, "opens": sheet, **looks}


def sheet(title: str, *blocks: Json, expires: bool = False) -> Json:
    """A dialog on the page. One that `expires` is about the present turn, and closes when the game moves on."""
    return {"title": title, "blocks": blocks, "expires": expires}
