"""The commands about levels and past games."""

import csv
import io
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from mackenzie_cli import options
from mackenzie_cli.output import emit, printable
from mackenzie_engine.rules import LEVELS, Rules
from mackenzie_storage.files import write_atomically
from mackenzie_table.files import results
from mackenzie_table.game.records import SIDES, Result
from mackenzie_table.telling import history as past_games
from mackenzie_table.telling import plain_text
from mackenzie_table.telling.language import _
from mackenzie_table.telling.levels import described

_JSON_KEYS = "game", "date", "mackenzie", "player", "turns", "level", "parts"
_COLUMNS = "date", "level", "own_rules", "turns", "mackenzie", "player"
_PART_COLUMNS = {"points": "card_points", "species": "species_points", "tepees": "tepee_count"}
_FORMULA_SIGNS = "=", "+", "-", "@"


@click.command()
@options.lang
@options.as_json
def levels(lang: str | None, as_json: bool) -> None:
    """List the levels, the easiest first."""
    options.load_settings(lang)
    for name, rules in LEVELS.items():
        emit({"name": name, "rules": rules} if as_json else described(Rules().changed({"level": name})))


@click.command()
@click.argument("number", type=click.IntRange(1), required=False)
@click.option(
    "--csv", "sheet", type=options.PATH, is_flag=False, flag_value="-", metavar="[FILE]", help="For a spreadsheet."
)
@options.lang
@options.as_json
def history(number: int | None, sheet: Path | None, lang: str | None, as_json: bool) -> None:
    """Show the record of past games. With a game's NUMBER, show that game turn by turn."""
    if sum(map(bool, (number, sheet, as_json))) > 1:
        raise click.UsageError("a game's number, --csv and --json rule each other out")
    options.load_settings(lang)
    past, width = results.load(), shutil.get_terminal_size().columns
    if number and number > len(past):
        raise click.UsageError(f"there is no game {number}: the record has {len(past)}")
    if sheet and str(sheet) != "-":
        if sheet.suffix.lower() != ".csv":
            raise click.UsageError(f"{sheet} should end in .csv")
        write_atomically(sheet, _spreadsheet(past).encode("utf-8-sig", "replace"))
        emit(_("Wrote {file}.", file=sheet))
    elif sheet:
        for line in _spreadsheet(past).splitlines():
            emit(line)
    elif as_json:
        for result in map(asdict, past):
            emit({key: result[key] for key in _JSON_KEYS})
    else:
        listed = [] if number else [f"{place:3}  {past_games.describe(each)}" for place, each in enumerate(past, 1)]
        blocks = past_games.one_game(results.open_game(past[number - 1])) if number else past_games.overview(past)
        for line in (*listed, *[""] * bool(listed), *plain_text.lines(blocks, width)):
            emit(line)


def _spreadsheet(past: Sequence[Result]) -> str:
    parts, text = [(side, part) for side in SIDES for part in _PART_COLUMNS], io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*_COLUMNS, *(f"{side}_{_PART_COLUMNS[part]}" for side, part in parts)])
    for result in past:
        known = result.parts or {}
        cells = [_as_text(getattr(result, column)) for column in _COLUMNS]
        writer.writerow([*cells, *(getattr(known.get(side), part, None) for side, part in parts)])
    return text.getvalue()


def _as_text(cell: object) -> object:
    """Keeps a spreadsheet from taking a text for a formula."""
    if not isinstance(cell, str):
        return cell
    return "'" * printable(cell).lstrip().startswith(_FORMULA_SIGNS) + printable(cell)
