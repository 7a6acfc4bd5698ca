"""The one shape of all stored data: a line that names the format and its version, then a JSON record a line.

Damage therefore costs only the lines that it hits.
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
from mackenzie_storage.files import free_name, write_whole, writing
from mackenzie_storage.text import decode, read_bytes

Record = dict[str, Any]
_T = TypeVar("_T")
MAX_STORED_BYTES = 60_000_000
MAX_RECORDS = 100_000
# What reading a record of the wrong shape can raise.
_MALFORMED = ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError, OverflowError

log = logging.getLogger("mackenzie")


@dataclass(frozen=True)
class Format:
    name: str
    version: int

    def load(self, path: Path, parse: Callable[[Record], _T], in_sequence: bool = False) -> list[_T]:
        """The readable records. A damaged file is copied aside and reported as a warning.

        With `in_sequence`, records build on one another, so reading stops at the first bad one.
        """
        content = read_bytes(path, MAX_STORED_BYTES)
        lines = [line for line in decode(content).split("\n", MAX_RECORDS + 1) if line.strip()]
        if len(lines) > MAX_RECORDS + 1:
            raise WrongFormatError(f"{path} has more than {MAX_RECORDS:,} records")
        whole = self._check_header(path, lines[0] if lines else "")
        records = []
        for line in lines[1:]:
            try:
                records.append(parse(json.loads(line)))
            except _MALFORMED:
                whole = False
                if in_sequence:
                    break
        if not whole:
            keep_damaged(path, content, f"{len(records)} of {max(len(lines) - 1, 0)} records were recovered")
        return records

    def save(self, path: Path, records: Iterable[Record]) -> None:
        header = {"format": f"mackenzie {self.name}", "version": self.version}
        content = b"".join(map(_line, [header, *records]))
        if len(content) > MAX_STORED_BYTES:
            raise UnwritableError(f"cannot write {path}: it would be larger than {MAX_STORED_BYTES // 1_000_000} MB")
        if path.is_file():
            self._spare(path)
        write_whole(path, content)

    def append(self, path: Path, record: Record) -> None:
        """Adds to a file that `save` wrote."""
        with writing(path), path.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            file.write(_line(record))
            file.flush()
            os.fsync(file.fileno())

    def check(self, path: Path) -> None:
        """Refuses early a file that `load` would refuse later."""
        if path.exists():
            self._check_header(path, _first_line(read_bytes(path, MAX_STORED_BYTES)))

    def _spare(self, path: Path) -> None:
        """Refuses to replace another kind of file or a newer one, and keeps a copy of one that cannot be told."""
        content = read_bytes(path, MAX_STORED_BYTES)
        if not self._check_header(path, _first_line(content)) and content:
            _copy_aside(path, content)

    def _check_header(self, path: Path, line: str) -> bool:
        try:
            header = json.loads(line)
            name, version = header["format"], int(header["version"])
        except _MALFORMED:
            return False
        if name != f"mackenzie {self.name}":
            raise WrongFormatError(f"{path} is not a {self.name} but a {str(name)[:40]!r}")
        self.check_version(path, version)
        return True

    def check_version(self, path: Path, version: int) -> None:
        if version > self.version:
            found = f"{self.name} format {version}, and this one reads up to {self.version}"
            raise NewerVersionError(f"{path} is from a newer version of MacKenzie ({found}): please upgrade")


def keep_damaged(path: Path, content: bytes, damage: str) -> None:
    kept = ""
    with suppress(UnwritableError):  # In a read-only folder the original stays as it is.
        kept = f" The original is kept as {_copy_aside(path, content).name}."
    log.warning("%s is damaged (%s).%s", path, damage, kept)


def _copy_aside(path: Path, content: bytes) -> Path:
    with writing(path):
        for copy in path.parent.iterdir():
            if copy.name.startswith(f"{path.name}.damaged") and copy.read_bytes() == content:
                return copy
    copy = free_name(path, "damaged")
    write_whole(copy, content, private=True)
    return copy


def _first_line(content: bytes) -> str:
    return decode(content[:2000]).lstrip().partition("\n")[0]


def _line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"
