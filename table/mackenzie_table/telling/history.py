"""Past results as lines of text."""

from collections.abc import Sequence

from mackenzie_table.game.records import Result
from mackenzie_table.telling.language import _


def plot(results: Sequence[Result], width: int, height: int = 10) -> list[str]:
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


def summary(results: Sequence[Result]) -> str:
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
