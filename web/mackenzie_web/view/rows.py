"""The rows of a form. Each says how it looks, and checks the value that comes back."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from mackenzie_engine.cards import MOUNTAIN, RIVER
from mackenzie_engine.notation import MAX_NUMBER, MAX_ROUTE


@dataclass(frozen=True)
class Row:
    kind: ClassVar[str]
    name: str
    label: str

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **vars(self)}

    def read(self, value: object) -> Any:
        if not self._takes(value):
            raise ValueError(self.name)
        return value

    def _takes(self, value: object) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class Choice(Row):
    kind = "choice"
    options: Sequence[Mapping[str, object]]
    """Each has a `value`, and the looks of a button."""
    optional: bool = False

    def _takes(self, value: object) -> bool:
        return (self.optional and value is None) or any(option["value"] == value for option in self.options)


@dataclass(frozen=True)
class Number(Row):
    kind = "number"
    icon: str | None = None
    quick: Sequence[int] = ()
    """One tap gives each of these, and a second takes it back."""
    steps: Sequence[int] = (1,)
    most: int = MAX_NUMBER
    heading: str = ""
    """It stands above this row and those that follow."""

    def _takes(self, value: object) -> bool:
        return value is None or (type(value) is int and 0 <= value <= self.most)


@dataclass(frozen=True)
class Spaces(Row):
    """A route, tapped in space by space."""

    kind = "spaces"

    def _takes(self, value: object) -> bool:
        route = f"[{RIVER}{MOUNTAIN}]{{0,{MAX_ROUTE}}}"
        return value is None or (isinstance(value, str) and bool(re.fullmatch(route, value)))


@dataclass(frozen=True)
class Switch(Row):
    kind = "switch"

    def _takes(self, value: object) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True)
class Given(Row):
    """It is not shown: the button that opens the form gives its value."""

    kind = "given"
    allowed: Collection[str] = field(default=())

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "name": self.name}

    def _takes(self, value: object) -> bool:
        return isinstance(value, str) and value in self.allowed
