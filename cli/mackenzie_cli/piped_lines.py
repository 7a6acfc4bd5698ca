"""Reads entries in whichever encoding a terminal, a shell or an editor hands them over."""

import codecs
import io
from collections.abc import Iterator

from mackenzie_table.game.typed import MAX_LINE

_WINDOWS_ENCODINGS = "cp1252", "cp850"
"""Those of its editors, and of `echo` in its command prompt."""
_GERMAN_LETTERS = "äöüÄÖÜß"


def read_lines(raw: io.BufferedReader) -> Iterator[str]:
    """Each as soon as it has ended. One that is too long is cut, but stays too long."""
    wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    lines = io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace" if wide else "surrogateescape")
    while line := lines.readline(MAX_LINE + 2):
        yield _decoded(line.encode(errors="surrogateescape"))
        while line and not line.endswith("\n"):
            line = lines.readline(1 << 16)


def _decoded(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        readings = (line.decode(encoding, errors="replace") for encoding in _WINDOWS_ENCODINGS)
        return max(readings, key=lambda reading: sum(map(reading.count, _GERMAN_LETTERS)))
