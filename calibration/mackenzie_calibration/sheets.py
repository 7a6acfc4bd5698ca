"""Reads a sheet: a CSV file that labels the dice in some pictures."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from mackenzie_calibration.errors import SheetError
from mackenzie_storage.text import read_text

MAX_ROWS = 20_000
_COLUMNS = ("image", "x", "y", "size", "colour", "face")
_SPELLINGS = {"color": "colour", "gray": "grey"}
_BLANKS = ("", "na", "n/a", "#n/a", "null", "nan", "none", "-", "\\n")


@dataclass(frozen=True)
class Label:
    line: int
    x: float
    y: float
    size: float
    colour: str | None
    face: str | None


Sheet = dict[Path, list[Label]]


def read_sheet(path: Path) -> Sheet:
    sheet: Sheet = {}
    text, located = read_text(path), cache(partial(_picture_path, path.parent))
    try:
        if text.count("\n") > MAX_ROWS:
            raise SheetError("it has more than {count} rows", count=f"{MAX_ROWS:,}")
        for line, row in _rows(text):
            if not row["image"]:
                raise SheetError("line {line} names no image", line=line)
            labels = sheet.setdefault(located(row["image"]), [])
            if any(_word(row[name]) for name in _COLUMNS[1:]):
                x, y, size = (_number(row, name, line) for name in ("x", "y", "size"))
                labels.append(Label(line, x, y, size, _word(row["colour"]), _word(row["face"])))
    except (SheetError, csv.Error) as error:
        raise SheetError("{path}: {cause}", path=path, cause=error) from None
    if not sheet:
        raise SheetError("{path} has no rows", path=path)
    return sheet


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    lines = io.StringIO(text)
    skipped, delimiter, names = _header(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    for written in reader:
        cells, line = [cell.strip().strip("\u200b") for cell in written], skipped + reader.line_num
        if not any(cells) or cells[0].startswith("#") or [_word(cell) for cell in cells] == names:
            continue
        if any(cells[len(names) :]):
            raise SheetError(
                "line {line} has more cells than the header; with decimal commas, separate by semicolons", line=line
            )
        yield line, dict.fromkeys(_COLUMNS, "") | {name: cell for name, cell in zip(names, cells, strict=False) if name}


def _header(lines: io.StringIO) -> tuple[int, str, list[str | None]]:
    """Skips title lines. Returns the header's line number, its delimiter and its names."""
    for number in range(1, 50):
        line = lines.readline()
        for delimiter in ",;\t|":
            names = [_word(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
            if "image" in names and len(names) > 1:
                for column in _COLUMNS:
                    if names.count(column) != 1:
                        raise SheetError("the header needs the column {column} once", column=repr(column))
                return number, delimiter, names
    raise SheetError("it has no header line with the columns {columns}", columns=",".join(_COLUMNS))


def _word(cell: str) -> str | None:
    word = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    word = "".join(filter(str.isprintable, word)).rstrip(".")
    word = re.sub(r"^'?\+?0*([0-9]+)([.,]0+)?$", r"\1", word)  # A spreadsheet may write the face 3 as 3.0.
    return None if word in _BLANKS else _SPELLINGS.get(word, word)


def _number(row: dict[str, str], name: str, line: int) -> float:
    written = re.sub(r"[\s'’]", "", row[name]).replace("−", "-")
    facts = {"line": line, "name": name, "cell": repr(row[name][:40])}
    marks = re.findall("[.,]", written)
    if len(set(marks)) == 2:
        written = written.replace(marks[0], "")
    elif re.fullmatch(r"[1-9][0-9]?,[0-9]{3}", written):
        raise SheetError("line {line}: {name} {cell} could be thousands or decimals; write it without a comma", **facts)
    try:
        number = float(written.replace(",", "."))
    except ValueError:
        number = math.nan
    if not (4 if name == "size" else -1000) <= number <= 100_000:
        raise SheetError("line {line}: {name} should be a number of pixels, not {cell}", **facts)
    return number


def _picture_path(folder: Path, name: str) -> Path:
    """Windows and macOS ignore a name's case, so a sheet from there may not match it."""
    path = folder / name.replace("\\", "/")
    try:
        if path.exists():
            return path
        wanted = unicodedata.normalize("NFC", path.name).casefold()
        return next(
            (each for each in path.parent.iterdir() if unicodedata.normalize("NFC", each.name).casefold() == wanted),
            path,
        )
    except (OSError, ValueError):
        return path
