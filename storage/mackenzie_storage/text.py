"""Text files as people, Windows and spreadsheets save them."""

import json
import math
import re
import string
import sys
from pathlib import Path
from typing import Any

from mackenzie_storage.errors import StorageError
from mackenzie_storage.files import retry_if_held
from mackenzie_storage.wording import BadValueError

MAX_TEXT_BYTES = 20_000_000
MAX_JSON_CHARACTERS, MAX_JSON_DEPTH = 1_000_000, 20

FILE_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
"""Latin-1 accepts any bytes, so that the intact lines of a damaged file can still be read."""
_NOT_ENGLISH_OR_GERMAN = bytes(code for code in range(256) if chr(code) not in string.printable + "äöüÄÖÜß")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with retry_if_held(lambda: path.open("rb")) as file:
            # Asking for `limit` bytes of a small file would reserve them all.
            size = path.stat().st_size if path.is_file() else limit
            content = file.read(size + 1) if size <= limit else None
    except OSError as error:
        raise StorageError("cannot read {path}: {cause}", path=path, cause=error) from error
    except ValueError as error:
        raise StorageError("{path} cannot be a file's name", path=repr(str(path))) from error
    if content is None or len(content) > limit:
        raise StorageError("{path} is larger than {size} MB", path=path, size=limit // 1_000_000)
    return content


def decode(content: bytes, encodings: list[str] = FILE_ENCODINGS) -> str:
    """The text, with Unix line endings and without byte order marks or an end-of-file mark."""
    from charset_normalizer import from_bytes

    # A short text says too little for the library's own ranking, which knows no expected language.
    readings = map(str, from_bytes(content, cp_isolation=encodings, threshold=math.inf))
    text = max(readings, key=_share_of_english_or_german)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").rstrip("\x1a")


def _share_of_english_or_german(text: str) -> float:
    # Counted in bytes, which is much faster than a regular expression. Every start reads a profile.
    return len(text.encode("latin-1", "ignore").translate(None, _NOT_ENGLISH_OR_GERMAN)) / max(len(text), 1)


def read_text(path: Path) -> str:
    """The text of a file, or of standard input for the path `-`."""
    if str(path) != "-":
        return decode(read_bytes(path, MAX_TEXT_BYTES))
    content = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    if len(content) > MAX_TEXT_BYTES:
        raise StorageError("the input is larger than {size} MB", size=MAX_TEXT_BYTES // 1_000_000)
    return decode(content)


def without_title(text: str) -> str:
    """Blanks the lines above the first JSON object, so that the others keep their numbers."""
    start = re.search(r"^[ \t]*\{", text, re.MULTILINE)
    title = text[: start.start()] if start else ""
    return text if re.search(r"[\[{]", title) else "\n" * title.count("\n") + text[len(title) :]


def read_json(text: str) -> Any:
    """Parses JSON that a person wrote: keys may have any case. Raises a ValueError that names the cause."""
    if len(text) > MAX_JSON_CHARACTERS:
        raise BadValueError("it is longer than {count} characters", count=f"{MAX_JSON_CHARACTERS:,}")
    try:
        value = json.loads(text.replace("\xa0", " "), object_pairs_hook=_lower_case_keys)
        if _within_depth(value, MAX_JSON_DEPTH):
            return value
    except json.JSONDecodeError as error:
        facts = {"cause": error.msg, "line": error.lineno, "column": error.colno}
        if "\n" in text:
            raise BadValueError("it is not JSON: {cause} (line {line}, column {column})", **facts) from None
        raise BadValueError("it is not JSON: {cause} (column {column})", **facts) from None
    except RecursionError:
        pass  # The parser itself found it too deep.
    raise BadValueError("it is nested more than {depth} deep", depth=MAX_JSON_DEPTH)


def _lower_case_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    lowered: dict[str, object] = {}
    for written, value in pairs:
        key = written.strip().lower()
        if key in lowered:
            raise BadValueError("the key {key} stands twice", key=repr(key[:40]))
        lowered[key] = value
    return lowered


def _within_depth(value: object, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth >= 0 and all(_within_depth(item, depth - 1) for item in inner)
