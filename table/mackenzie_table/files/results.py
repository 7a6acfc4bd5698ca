"""The results of past games."""

from dataclasses import asdict
from pathlib import Path

from mackenzie_storage.files import locked
from mackenzie_storage.places import home
from mackenzie_storage.records import Format
from mackenzie_table.game.records import Result

FORMAT = Format("results", 1)


def path() -> Path:
    return home() / "results.jsonl"


def load() -> list[Result]:
    from pydantic import TypeAdapter  # Slow to import, and the first screen does not need it.

    return FORMAT.load(path(), TypeAdapter(Result).validate_python) if path().exists() else []


def record(game: str, result: Result | None) -> None:
    """A game has one result at most. None takes it out, when its end is undone."""
    with locked(path()):
        others = [each for each in load() if each.game != game]
        FORMAT.save(path(), map(asdict, [*others, result] if result else others))
