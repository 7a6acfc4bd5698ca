"""Cuts a multipart response into its JPEGs.

Cameras get lengths, boundaries and end markers wrong, but seldom all three. So a frame ends at whichever holds.
"""

import re
from collections.abc import Callable, Iterator

MAX_FRAME_BYTES = 20_000_000
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_START_OR_END = re.compile(rb"\xff(?:\xd8\xff|\xd9)")
_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,9})", re.IGNORECASE)
_OVERLAP = 100
"""Bytes that are searched again, since a boundary or a marker may lie across two chunks."""


def jpegs(read: Callable[[], bytes], boundary: str) -> Iterator[bytes]:
    """Yields each JPEG as soon as it is complete. A broken one is yielded as it is, and spoils no other."""
    word = re.escape(boundary.strip("-").encode(errors="replace")) or rb"\w{5,}"
    next_part, buffer = re.compile(rb"--" + word + rb"-*[ \t]*\r?\n"), bytearray()
    searched = 0
    while len(buffer) < MAX_FRAME_BYTES and (chunk := read()):
        buffer += chunk
        while (start := buffer.find(_JPEG_START)) >= 0:
            part = next_part.search(buffer, max(start, searched))
            end = _end(buffer, start, part.start() if part else None, searched)
            if end is None:
                searched = len(buffer) - _OVERLAP
                break
            yield bytes(buffer[start:end])
            del buffer[: part.start() if part else end]
            searched = 0


def _end(buffer: bytearray, start: int, next_part: int | None, searched: int) -> int | None:
    limit = next_part or len(buffer)
    lengths = _LENGTH.findall(buffer, 0, start)
    declared_end = start + int(lengths[-1]) if lengths else 0
    if declared_end <= limit and buffer.endswith(_JPEG_END, start, declared_end):
        return declared_end
    if marker := _START_OR_END.search(buffer, max(_scan_start(buffer, start), searched), limit):
        return marker.end() if marker[0] == _JPEG_END else marker.start()
    return next_part


def _scan_start(buffer: bytearray, start: int) -> int:
    """Where the pixels begin. The segments before them may hold a thumbnail with markers of its own."""
    offset = start + 2
    while offset + 4 <= len(buffer):
        if buffer[offset] != 0xFF or buffer[offset + 1] == 0xDA:
            return offset
        offset += 2 + int.from_bytes(buffer[offset + 2 : offset + 4])
    return len(buffer)
