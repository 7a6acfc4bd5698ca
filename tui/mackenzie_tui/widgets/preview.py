"""The camera's picture in half blocks, with marks on it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from mackenzie_table.language import _
from mackenzie_table.runner import Runner
from mackenzie_tui.paints import initials, paint
from mackenzie_vision.arrays import Array, Point
from mackenzie_vision.crops import shrink
from mackenzie_vision.reader import SeenDie

_REFRESH = 0.25
_VISIBLE_CHANGE = 10


@dataclass(frozen=True)
class Mark:
    at: Point
    text: str
    colour: str | None = None


def dice_marks(dice: Iterable[SeenDie]) -> list[Mark]:
    return [
        Mark((die.x, die.y), initials(die.colour, die.face) + ("" if die.sure else "?"), die.colour) for die in dice
    ]


class Preview(Widget):
    """Draws again only when the picture has visibly changed, since drawing costs more than watching."""

    class Pointed(Message):
        def __init__(self, at: Array) -> None:
            super().__init__()
            self.at = at

    def __init__(
        self, runner: Runner, marks: Callable[[], list[Mark]] = list, outlines: Callable[[], list[Array]] = list
    ) -> None:
        super().__init__()
        self._runner, self._marks, self._outlines = runner, marks, outlines
        self._cells: Array | None = None
        self._drawn: object = None
        self._strips: list[Strip] = []
        self._scale, self._left = 1.0, 0

    def on_mount(self) -> None:
        self.set_interval(_REFRESH, self._update)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and self._cells is not None:
            self.post_message(self.Pointed(np.array([offset.x - self._left + 0.5, 2 * offset.y + 1]) / self._scale))

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    def _update(self) -> None:
        frame, (width, height) = self._runner.frame, self.size
        if not (self.screen.is_current and width and height):
            return
        if frame is None or self._runner.table.lookout.news:
            text = _("No camera") if self._runner.source is None else _("No picture")
            self._show(
                None,
                (text, self.size),
                [Strip([])] * (height // 2) + [Strip([Segment(text.center(width), self.rich_style)])],
            )
            return
        self._scale = min(width / frame.picture.shape[1], 2 * height / frame.picture.shape[0])
        cells = shrink(frame.picture[::2, ::2], 2 * self._scale)
        for outline in self._outlines():
            cv2.polylines(cells, [(outline * self._scale).astype(np.int32)], True, (0, 255, 255))
        marks, self._left = self._marks(), (width - cells.shape[1]) // 2
        same = (
            self._cells is not None
            and self._cells.shape == cells.shape
            and cv2.norm(cells, self._cells, cv2.NORM_INF) < _VISIBLE_CHANGE
        )
        if not same or self._drawn != (marks, self.size):
            self._show(cells, (marks, self.size), self._draw(cells, marks))

    def _show(self, cells: Array | None, drawn: object, strips: list[Strip]) -> None:
        if cells is not None or drawn != self._drawn:
            self._cells, self._drawn, self._strips = cells, drawn, strips
            self.refresh()

    def _draw(self, cells: Array, marks: list[Mark]) -> list[Strip]:
        colours = [[Color.from_rgb(*pixel) for pixel in row] for row in (cells[..., ::-1] & 0xFC).tolist()]
        rows = [
            [Segment("▀", Style.from_color(*pair)) for pair in zip(upper, lower, strict=True)]
            for upper, lower in zip(colours[::2], colours[1::2], strict=False)
        ]
        for mark in marks if rows else []:
            row, text = rows[min(max(int(mark.at[1] * self._scale / 2), 0), len(rows) - 1)], mark.text[: len(rows[0])]
            start = min(max(round(mark.at[0] * self._scale - len(text) / 2), 0), len(row) - len(text))
            row[start : start + len(text)] = [Segment(letter, paint(mark.colour)) for letter in text]
        return [Strip([Segment(" " * self._left, self.rich_style), *row]) for row in rows]
