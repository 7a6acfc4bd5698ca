"""The results of past games."""

from dataclasses import asdict, dataclass
from pathlib import Path

from mackenzie_storage.files import locked
from mackenzie_storage.places import home
from mackenzie_storage.records import Format, Record
from mackenzie_table.language import _

FORMAT = Format("results", 1)


@dataclass(frozen=True)
class Result:
    game: str
    date: str
    mackenzie: int
    player: int
    turns: int


def path() -> Path:
    return home() / "results.jsonl"


def load() -> list[Result]:
    return FORMAT.load(path(), _read) if path().exists() else []


def record(game: str, result: Result | None) -> None:
    """A game has one result at most. None takes it out, when its end is undone."""
    with locked(path()):
        others = [each for each in load() if each.game != game]
        FORMAT.save(path(), map(asdict, [*others, result] if result else others))


def plot(results: list[Result], width: int, height: int = 10) -> list[str]:
    """Both scores of the latest games: M for MacKenzie, Y for the player, = where they meet."""
    step = max(2, min(6, (width - 6) // len(results)))
    shown = results[-max(1, (width - 6) // step) :]
    scores = [score for result in shown for score in (result.mackenzie, result.player)]
    low, span = min(scores), max(max(scores) - min(scores), height - 1)
    rows = [[" "] * len(shown) for _row in range(height)]
    for column, result in enumerate(shown):
        his, yours = (round((score - low) / span * (height - 1)) for score in (result.mackenzie, result.player))
        rows[his][column], rows[yours][column] = "M", "=" if his == yours else _("Y")
    lines = [
        f"{low + round(span * row / (height - 1)):4} │" + "".join(cell.center(step) for cell in cells)
        for row, cells in enumerate(rows)
    ]
    return [
        *reversed(lines),
        "     └" + "─" * step * len(shown),
        "      " + _("M MacKenzie, Y you, = both. The oldest game is on the left."),
    ]


def summary(results: list[Result]) -> str:
    if not results:
        return _("No game has ended yet.")
    won, lost = (sum(sign * (each.player - each.mackenzie) > 0 for each in results) for sign in (1, -1))
    return _("Games: {count}. Won: {won}. Lost: {lost}.", count=len(results), won=won, lost=lost)


def describe(result: Result) -> str:
    return _(
        "{date}  MacKenzie {his:3}  you {player:3}  turns {turns:2}",
        date=result.date,
        his=result.mackenzie,
        player=result.player,
        turns=result.turns,
    )


def _read(record: Record) -> Result:
    return Result(
        str(record["game"]), str(record["date"]), *(int(record[key]) for key in ("mackenzie", "player", "turns"))
    )
