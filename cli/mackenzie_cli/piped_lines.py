"""Reads entries in whichever encoding a terminal, a shell or an editor hands them over."""

import codecs
import io
from collections.abc import Iterator

from mackenzie_storage.text import decode
from mackenzie_table.conversation.typed import MAX_LINE

_ENCODINGS = ["utf_8", "cp1252", "cp850"]
"""Windows' editors write the second, and `echo` in its command prompt writes the third."""


def read_lines(raw: io.BufferedReader) -> Iterator[str]:
    """Yields each line as soon as it has ended. An overlong line is cut off just past the limit."""
    # A line break is two bytes in UTF-16, so the stream cannot be cut into lines without knowing that.
    wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    lines = io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace" if wide else "surrogateescape")
    while line := lines.readline(MAX_LINE + 2):
        yield decode(line.encode(errors="surrogateescape"), _ENCODINGS)
        while line and not line.endswith("\n"):
            line = lines.readline(1 << 16)
