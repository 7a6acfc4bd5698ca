"""A form as a value. The terminal types into its fields, and the page taps them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Die
from mackenzie_engine.notation import MAX_NUMBER
from mackenzie_table.game.refusals import NotNowError, Reason

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Option:
    """Something to pick: an answer to a question, or a value of a field."""

    name: str
    label: str
    shows: Die | Card | str | None = None
    """What to draw on its button. A string names a symbol."""
    group: str = ""
    """Options that follow each other with the same group share a heading."""
    about: str = ""
    """It is shown while the option is the chosen value of a field."""


@dataclass(frozen=True)
class Field:
    """One value of a form. This base class is a line of text."""

    name: str
    label: str
    _: KW_ONLY
    heading: str = ""
    """It stands above this field and those that follow."""
    example: str = ""

    def accepts(self, value: object) -> bool:
        return isinstance(value, str)

    def parse(self, text: str) -> Any:
        """The value that was typed. It raises an error that can be shown."""
        return text

    def write(self, value: Any) -> str:
        return "" if value is None else str(value)


@dataclass(frozen=True)
class Switch(Field):
    def accepts(self, value: object) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True)
class Choice(Field):
    options: Sequence[Option]
    optional: bool = False

    def accepts(self, value: object) -> bool:
        return (self.optional and value is None) or any(option.name == value for option in self.options)


@dataclass(frozen=True)
class Number(Field):
    icon: str | None = None
    quick: Sequence[int] = ()
    """One tap gives each of these. Without them, the number is tapped up and down by `steps`."""
    steps: Sequence[int] = (1,)
    least: int = 0
    most: int = MAX_NUMBER

    def accepts(self, value: object) -> bool:
        return value is None or (type(value) is int and self.least <= value <= self.most)

    def parse(self, text: str) -> int | None:
        digits = text.strip().lstrip("tTzZ+").rstrip("% ").removesuffix(".0")
        if digits and not (digits.removeprefix("-").isdecimal() and len(digits) < 9 and self.accepts(int(digits))):
            raise NotNowError(Reason.OUT_OF_RANGE, label=self.label, least=self.least, most=self.most)
        return int(digits) if digits else None


@dataclass(frozen=True)
class Series(Field):
    """Options in an order, tapped one after another. Its value is a list of their names."""

    options: Sequence[Option]
    most: int
    reader: Callable[[str], Sequence[object]] = str.split
    """Reads them when they are typed."""

    def accepts(self, value: object) -> bool:
        names = [option.name for option in self.options]
        return isinstance(value, list) and len(value) <= self.most and all(each in names for each in value)

    def parse(self, text: str) -> list[str]:
        return [str(each) for each in self.reader(text)]

    def write(self, value: Any) -> str:
        labels = {option.name: option.label for option in self.options}
        return ", ".join(labels[each] for each in value or ())


@dataclass(frozen=True)
class Form:
    name: str
    fields: Sequence[Field]
    make: Callable[[Values], Any] = field(compare=False)
    """Makes the command from a value for each field."""
    submit: str | None
    """The label of its button. Without one, it is sent as soon as every field has a value."""
    values: Values = field(default_factory=dict)
    """What the fields hold at first."""
    notes: Sequence[str] = ()
    """They stand above the fields."""
