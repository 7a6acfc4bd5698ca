"""The results of past games, and the games themselves."""

from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from mackenzie_storage.files import locked
from mackenzie_storage.places import home
from mackenzie_storage.records import Format
from mackenzie_table.files import saves
from mackenzie_table.game.log import Log
from mackenzie_table.game.past import PastGame
from mackenzie_table.game.records import Result

FORMAT = Format("results", 2)
_LONGEST_NAME = 100


def path() -> Path:
    return home() / "results.jsonl"


def load() -> list[Result]:
    from pydantic import TypeAdapter  # Slow to import, and the first screen does not need it.

    return FORMAT.load(path(), TypeAdapter(Result).validate_python) if path().exists() else []


def record(log: Log, result: Result | None) -> list[Result]:
    """Returns all results. A game has one at most, and None takes it out, when its end is undone."""
    with locked(path()):
        results = [each for each in load() if each.game != log.name] + ([result] if result else [])
        FORMAT.save(path(), map(asdict, results))
        if result:
            saves.write(_game_path(log.name), log)
    return results


def open_game(result: Result) -> PastGame:
    """Only reads. A game whose file is gone, or is cut short, has just its result."""
    file = _game_path(result.game)
    log = saves.read(file) if file.is_file() else None
    return PastGame(result, log.game if log and log.game.ended else None)


def _game_path(name: str) -> Path:
    return home() / "games" / "past" / f"{quote(name, safe='', errors='replace')[:_LONGEST_NAME]}.game"
