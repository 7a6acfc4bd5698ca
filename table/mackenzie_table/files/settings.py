"""What the player has chosen once, and need not choose again."""

import json
import logging
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from mackenzie_engine.errors import RuleError
from mackenzie_engine.rules import read_switch
from mackenzie_storage.files import locked, write_atomically
from mackenzie_storage.places import home
from mackenzie_storage.records import Format, keep_damaged
from mackenzie_storage.text import decode, read_bytes, read_json, without_title
from mackenzie_storage.wording import BadValueError
from mackenzie_table.game.records import LANGUAGES, Settings, read_speed

FORMAT = Format("settings", 3)
_MOST_BYTES = 1_000_000

log = logging.getLogger("mackenzie")


def path() -> Path:
    return home() / "settings.json"


def load() -> Settings:
    """Whatever can be read. The rest is named in a warning, and the file is kept aside."""
    settings = Settings()
    problems: list[ValueError] = []
    if not path().is_file():
        return settings
    content = read_bytes(path(), _MOST_BYTES)
    try:
        written = read_json(without_title(decode(content)))
        FORMAT.check_version(path(), int(float(written.pop("version", 1))))
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        written = {}
        problems.append(error if isinstance(error, ValueError) else BadValueError("it is not an object"))
    rules = written.pop("rules") if isinstance(written.get("rules"), dict) else {}
    for key, value in [*written.items(), *(("rules", {name: rule}) for name, rule in rules.items())]:
        try:
            settings = replace(settings, **{key: _value(settings, key, value)})
        except ValueError as error:
            problems.append(_problem(key, error))
    if problems:
        keep_damaged(path(), content, _listed(problems[:3]))
    return settings


def change(**changes: Any) -> None:
    with locked(path()):
        written = {"version": FORMAT.version} | asdict(replace(load(), **changes))
        # A stream's address may hold a password.
        write_atomically(path(), json.dumps(written, indent=2).encode() + b"\n", private=True)


def _problem(key: str, error: ValueError) -> BadValueError:
    if isinstance(error, RuleError):
        error = BadValueError("{value} is not a setting or value that it takes", value=repr(error.subject[:60]))
    return BadValueError("{key}: {cause}", key=key[:40], cause=error)


def _listed(problems: list[ValueError]) -> ValueError:
    first, *others = problems
    return BadValueError("{first}; {others}", first=first, others=_listed(others)) if others else first


def _value(settings: Settings, key: str, value: object) -> Any:
    if key not in Settings.__dataclass_fields__:
        raise BadValueError("there is no such setting")
    usual = getattr(settings, key)
    if value in (None, ""):
        return usual
    if isinstance(usual, bool):
        return read_switch(value)
    if key == "rules" and isinstance(value, dict):
        return settings.rules.changed(value)
    text = str(value).strip()
    if key == "speech_speed":
        return read_speed(text)
    if key == "rules" or isinstance(value, dict | list) or (key == "language" and text.lower() not in LANGUAGES):
        raise BadValueError("{value} is not one of its values", value=repr(text[:40]))
    return text.lower() if key == "language" else text
