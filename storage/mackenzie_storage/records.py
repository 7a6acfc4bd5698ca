"""The one shape of all stored data: a line that names the format and its version, then a JSON record a line.

Damage therefore costs only the lines that it hits. The first line also counts the records, so that a lost line shows.
"""

import json
import logging
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from mackenzie_storage.errors import NewerVersionError, UnwritableError, WrongFormatError
from mackenzie_storage.files import free_name, retry_if_held, write_atomically, writing
from mackenzie_storage.places import is_usual_place
from mackenzie_storage.text import decode, read_bytes
from mackenzie_storage.wording import WordedError

Record = dict[str, Any]
_T = TypeVar("_T")
MAX_STORED_BYTES = 60_000_000
MAX_RECORDS = 100_000
# What reading a record of the wrong shape can raise.
_MALFORMED = ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError, OverflowError
# By these keys a format's records are told from other JSON lines when the first line is lost.
_RECORD_KEYS = {
    "game": {"entry"},
    "profile": {"colour", "face", "origin"},
    "card book": {"card", "mark"},
    "results": {"game", "mackenzie", "player"},
    "certificates": {"host", "sha256"},
}

log = logging.getLogger("mackenzie")


@dataclass(frozen=True)
class Format:
    name: str
    version: int

    @property
    def _title(self) -> str:
        return f"mackenzie {self.name}"

    def load(self, path: Path, parse: Callable[[Record], _T], in_sequence: bool = False) -> list[_T]:
        """The readable records. A damaged file is copied aside and reported as a warning.

        A file that is not ours is refused. With `in_sequence`, records build on one another, so reading stops at the
        first bad one.
        """
        content = read_bytes(path, MAX_STORED_BYTES)
        lines = _lines(content)
        if len(lines) > MAX_RECORDS + 1:
            raise WrongFormatError("{path} has more than {count} records", path=path, count=f"{MAX_RECORDS:,}")
        declared = self._read_header(path, lines)
        is_intact = declared is not None and declared <= len(lines) - 1
        records = []
        for line in lines[1:]:
            try:
                records.append(parse(json.loads(line)))
            except _MALFORMED:
                is_intact = False
                if in_sequence:
                    break
        if not is_intact:
            expected = max(len(lines) - 1, declared or 0)
            damage = WordedError("{count} of {expected} records were recovered", count=len(records), expected=expected)
            keep_damaged(path, content, damage)
        return records

    def save(self, path: Path, records: Iterable[Record]) -> None:
        """Refuses to replace a foreign or newer file, and keeps a copy of one whose first line is damaged."""
        lines = [_line(record) for record in records]
        header = {"format": self._title, "version": self.version, "records": len(lines)}
        content = _line(header) + b"".join(lines)
        if len(content) > MAX_STORED_BYTES:
            most = MAX_STORED_BYTES // 1_000_000
            raise UnwritableError("cannot write {path}: it would be larger than {size} MB", path=path, size=most)
        old = read_bytes(path, MAX_STORED_BYTES) if path.is_file() else b""
        if old and self._read_header(path, _lines(old)) is None:
            _copy_aside(path, old)
        write_atomically(path, content)

    def append(self, path: Path, record: Record) -> None:
        """Adds to a file that `save` wrote."""
        with writing(path), retry_if_held(lambda: path.open("r+b")) as file:
            file.seek(0, os.SEEK_END)
            file.write(_line(record))
            file.flush()
            os.fsync(file.fileno())

    def check(self, path: Path) -> None:
        """Refuses early a file that `load` would refuse later."""
        if path.exists():
            self._read_header(path, _lines(read_bytes(path, MAX_STORED_BYTES)))

    def _is_record(self, line: str) -> bool:
        try:
            record = json.loads(line)
        except _MALFORMED:
            return False
        return isinstance(record, dict) and _RECORD_KEYS.get(self.name, set()) <= record.keys()

    def _refuse_if_foreign(self, path: Path, lines: list[str]) -> None:
        """A file without a readable first line counts as damaged only if something shows that it is ours."""
        if not lines or is_usual_place(path) or any(map(self._is_record, lines)):
            return
        first = lines[0].rstrip("\0")
        start = f'{{"format": "{self._title}"'
        is_cut_short = len(lines) == 1 and len(first) > 1 and start.startswith(first)
        has_our_name = first.startswith(start) or f'{self._title}", "version"' in first
        if not (is_cut_short or has_our_name):
            raise WrongFormatError(
                "{path} is not a MacKenzie {kind} file, and is left alone", path=path, kind=self.name
            )

    def _read_header(self, path: Path, lines: list[str]) -> int | None:
        """The number of records that the first line declares, or None if it is damaged. Refuses any other file."""
        with suppress(*_MALFORMED):
            header = json.loads(lines[0])
            name, version, count = header["format"], int(header["version"]), header.get("records", 0)
            if name != self._title:
                found = repr(str(name)[:40])
                raise WrongFormatError("{path} is not a {kind} but a {found}", path=path, kind=self.name, found=found)
            self.check_version(path, version)
            if isinstance(count, int):
                return count
        self._refuse_if_foreign(path, lines)
        return None

    def check_version(self, path: Path, version: int) -> None:
        if version > self.version:
            raise NewerVersionError(
                "{path} is from a newer version of MacKenzie ({kind} format {found}, "
                "and this one reads up to {known}): please upgrade",
                path=path,
                kind=self.name,
                found=version,
                known=self.version,
            )


def keep_damaged(path: Path, content: bytes, damage: Exception) -> None:
    warning = WordedError("{path} is damaged ({damage}).", path=path, damage=damage)
    with suppress(UnwritableError):  # In a read-only folder the original stays as it is.
        copy = _copy_aside(path, content).name
        warning = WordedError("{warning} The original is kept as {copy}.", warning=warning, copy=copy)
    log.warning("%s", warning)


def _copy_aside(path: Path, content: bytes) -> Path:
    with writing(path):
        for copy in path.parent.iterdir():
            if copy.name.startswith(f"{path.name}.damaged") and retry_if_held(copy.read_bytes) == content:
                return copy
    copy = free_name(path, "damaged")
    write_atomically(copy, content, private=True)
    return copy


def _lines(content: bytes) -> list[str]:
    return [line for line in decode(content).split("\n", MAX_RECORDS + 1) if line.strip()]


def _line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"
