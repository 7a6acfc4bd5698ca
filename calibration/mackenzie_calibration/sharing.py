"""A card book as one file, to pass to a friend.

It is a book's lines with a checksum on each. One's own book is used as far as it can be read. A friend can send theirs
again, so that is taken whole or not at all.
"""

import json
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from mackenzie_calibration import books
from mackenzie_calibration.books import Book, Page
from mackenzie_calibration.errors import CalibrationError
from mackenzie_storage.files import write_atomically
from mackenzie_storage.records import MAX_STORED_BYTES, Format, Record
from mackenzie_storage.text import decode, read_bytes, read_json, without_title

FORMAT = Format("exported card book", 1)
_TITLE, _PLAIN_TITLE = (f"mackenzie {each.name}" for each in (FORMAT, books.FORMAT))
_NOTICE = "This file holds pictures of the publisher's cards. Pass it only to somebody who owns the game."
_MALFORMED = ValueError, KeyError, TypeError, AttributeError, OverflowError
_LONGEST_LABEL = 200
"""Characters of a name or a mark."""


def packed(book: Book) -> bytes:
    if not book:
        raise CalibrationError("the card book is empty, so there is nothing to export")
    header = {"format": _TITLE, "version": FORMAT.version, "records": len(book), "notice": _NOTICE}
    records = [header, *(page.record | {"check": _checksum(page)} for page in book)]
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def save(path: Path, book: Book) -> None:
    """Replaces an earlier export, and no other file."""
    content = packed(book)
    old = read_bytes(path, MAX_STORED_BYTES) if path.is_file() else b""
    if old and _TITLE not in decode(old[:400]):
        raise CalibrationError("{path} is not an exported card book, and is left alone: give another name", path=path)
    write_atomically(path, content)


def load(path: Path, spell: Callable[[str], str]) -> Book:
    return unpacked(read_bytes(path, MAX_STORED_BYTES), path, spell)


def unpacked(content: bytes, path: Path, spell: Callable[[str], str]) -> Book:
    """The pages of an export, or of a plain book. `spell` gives a card's usual name, or raises a ValueError."""
    lines = without_title(decode(content)).split("\n", 10 * books.MAX_PAGES)
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    count, has_checks = _read_header(numbered[0][1] if numbered else "", path)
    if max(count, len(numbered) - 1) > books.MAX_PAGES:
        raise CalibrationError("{path} has more than {count} pictures", path=path, count=books.MAX_PAGES)
    pages = []
    for number, line in numbered[1:]:
        try:
            page = _read_page(read_json(line), has_checks)
            pages.append(replace(page, name=spell(page.name)))
        except _MALFORMED:
            raise CalibrationError(
                "{path} is damaged in line {line}: ask for it again", path=path, line=number
            ) from None
    if len(pages) < count:
        raise CalibrationError(
            "{path} is cut short, with {found} of {count} pictures: ask for it again",
            path=path,
            found=len(pages),
            count=count,
        )
    return pages


def _read_header(line: str, path: Path) -> tuple[int, bool]:
    """How many pictures follow, and whether they have checksums."""
    try:
        header = read_json(line)
        kind = {_TITLE: FORMAT, _PLAIN_TITLE: books.FORMAT}[header["format"]]
        kind.check_version(path, int(header["version"]))
        return int(header["records"] if kind is FORMAT else header.get("records", 0)), kind is FORMAT
    except _MALFORMED:
        if _TITLE in line[:200]:
            raise CalibrationError("{path} is damaged in line {line}: ask for it again", path=path, line=1) from None
        raise CalibrationError("{path} is not a card book from `mackenzie cards export`", path=path) from None


def _read_page(record: Record, has_check: bool) -> Page:
    page = Page.read(record)
    if max(len(page.name), len(page.mark)) > _LONGEST_LABEL or (has_check and record["check"] != _checksum(page)):
        raise ValueError("not as it was written")
    return page


def _checksum(page: Page) -> str:
    return f"{zlib.crc32(json.dumps([page.name, page.mark, page.packed]).encode()):08x}"
