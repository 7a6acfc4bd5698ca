"""Draws the record's tables and plots in characters."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from mackenzie_table.telling.history import Block, Figures, Plot, Section
from mackenzie_table.telling.language import _

_PLOT_HEIGHT, _AXIS_WIDTH, _WIDEST_STEP = 8, 6, 6


def lines(blocks: Sequence[Block], width: int) -> Iterator[str]:
    for number, block in enumerate(blocks):
        yield from [""] * bool(number)
        match block:
            case Figures():
                yield from _table(block)
            case Plot():
                yield from _plot(block, max(width - _AXIS_WIDTH, 1))
            case Section(title, moves):
                yield title
                for place, move in enumerate(moves, 1):
                    yield from wrap(move, width, initial_indent=f"{place:3}. ", subsequent_indent=" " * 5)
            case _:
                yield block


def _table(table: Figures) -> Iterator[str]:
    rows = [["", *table.head], *table.rows]
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *cells in rows:
        yield label.ljust(first) + "".join(cell.rjust(size + 3) for cell, size in zip(cells, others, strict=True))


def _plot(plot: Plot, width: int) -> Iterator[str]:
    """M for MacKenzie, Y for the player, = where they meet. Of more columns than fit, it shows the last."""
    shown = plot.scores[-width:]
    step = min(_WIDEST_STEP, width // len(shown))
    known = [score for both in shown for score in both if score is not None]
    low = min(known, default=0)
    span = max(max(known, default=0) - low, _PLOT_HEIGHT - 1)
    rows = [[" "] * len(shown) for _row in range(_PLOT_HEIGHT)]
    for column, both in enumerate(shown):
        for sign, score in zip(("M", _("Y")), both, strict=True):
            if score is not None:
                row = rows[round((score - low) / span * (_PLOT_HEIGHT - 1))]
                row[column] = sign if row[column] == " " else "="
    for number, cells in reversed(list(enumerate(rows))):
        yield f"{low + round(span * number / (_PLOT_HEIGHT - 1)):4} │" + "".join(cell.center(step) for cell in cells)
    yield "     └" + "─" * step * len(shown)
    yield f"      {plot.caption}. {_('M MacKenzie, Y you, = both.')}"
