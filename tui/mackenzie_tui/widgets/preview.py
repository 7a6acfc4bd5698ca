"""The camera's picture in half blocks, with marks on it."""

from dataclasses import replace

import cv2
import numpy as np
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from mackenzie_table.running.commands import CameraMode
from mackenzie_table.running.port import CameraState, Mark, Overlay, Port
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import area_label
from mackenzie_tui.paints import initials, paint
from mackenzie_vision.arrays import Array, Picture, Point
from mackenzie_vision.crops import shrink

REFRESH = 0.25
_VISIBLE_CHANGE = 10
_ROWS_FOR_AREAS = 12
"""During a game, their outlines would hide a smaller picture."""


def _label(mark: Mark, camera: CameraState) -> str:
    match camera.mode:
        case CameraMode.CARD_BOOK:
            return mark.label or ("▸?" if mark.at == camera.overlay.new_card else "?")
        case CameraMode.MARKING:
            return "+"
    return initials(mark.colour, mark.label) + ("" if mark.sure else "?") if mark.label else "◆"


class Preview(Widget):
    """Draws again only when the picture has visibly changed, since drawing costs more than watching."""

    class Pointed(Message):
        def __init__(self, at: Point) -> None:
            super().__init__()
            self.at = at

    class Dragged(Message):
        def __init__(self, start: Point, end: Point) -> None:
            super().__init__()
            self.start, self.end = start, end

    ALLOW_SELECT = False

    def __init__(self, port: Port) -> None:
        super().__init__()
        self._port = port
        self._cells: Array | None = None
        self._drawn: object = None
        self._strips: list[Strip] = []
        self._scale, self._left = 1.0, 0
        self._pressed: Point | None = None

    def on_mount(self) -> None:
        self.set_interval(REFRESH, self._update)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._under(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        start, end, self._pressed = self._pressed, self._under(event), None
        if start and end:
            self.post_message(self.Pointed(end) if start == end else self.Dragged(start, end))

    def _under(self, event: events.MouseEvent) -> Point | None:
        """The place in the camera's picture."""
        offset = event.get_content_offset(self)
        if offset is None or self._cells is None:
            return None
        return (offset.x - self._left + 0.5) / self._scale, (2 * offset.y + 1) / self._scale

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    def to_show(self) -> tuple[Picture | None, Overlay]:
        snapshot = self._port.snapshot
        camera = snapshot.camera
        if snapshot.close_up is not None and camera.mode in (CameraMode.PLAY, CameraMode.CARD_BOOK):
            return snapshot.close_up, Overlay()
        return camera.picture, camera.overlay

    def in_its_place(self) -> str:
        return _("No camera") if self._port.snapshot.camera.name is None else _("No picture")

    def _update(self) -> None:
        camera = self._port.snapshot.camera
        picture, overlay = self.to_show()
        width, height = self.size
        if not (self.screen.is_current and width and height):
            return
        if picture is None:
            text = self.in_its_place()
            self._show(
                None,
                (text, self.size),
                [Strip([])] * (height // 2) + [Strip([Segment(text.center(width), self.rich_style)])],
            )
            return
        self._scale = min(width / picture.shape[1], 2 * height / picture.shape[0])
        cells = shrink(picture[::2, ::2], 2 * self._scale)
        if camera.mode is CameraMode.PLAY and height < _ROWS_FOR_AREAS:
            overlay = replace(overlay, outlines=())
        for outline in overlay.outlines:
            cv2.polylines(cells, [(np.array(outline.corners) * self._scale).astype(np.int32)], True, (0, 255, 255))
        marks = [*self._area_labels(overlay), *((mark, _label(mark, camera)) for mark in overlay.marks)]
        self._left = (width - cells.shape[1]) // 2
        same = (
            self._cells is not None
            and self._cells.shape == cells.shape
            and cv2.norm(cells, self._cells, cv2.NORM_INF) < _VISIBLE_CHANGE
        )
        if not same or self._drawn != (marks, self.size):
            self._show(cells, (marks, self.size), self._draw(cells, marks))

    def _area_labels(self, overlay: Overlay) -> list[tuple[Mark, str]]:
        """Those that would not hide a small picture."""
        areas = [(np.array(each.corners), area_label(each.label)) for each in overlay.outlines if not each.is_card]
        fitting = [
            (corners, label) for corners, label in areas if np.ptp(corners, axis=0).max() * self._scale > len(label)
        ]
        return [(Mark(tuple(corners.mean(axis=0).round())), label) for corners, label in fitting]

    def _show(self, cells: Array | None, drawn: object, strips: list[Strip]) -> None:
        if cells is not None or drawn != self._drawn:
            self._cells, self._drawn, self._strips = cells, drawn, strips
            self.refresh()

    def _draw(self, cells: Array, marks: list[tuple[Mark, str]]) -> list[Strip]:
        colours = [[Color.from_rgb(*pixel) for pixel in row] for row in (cells[..., ::-1] & 0xFC).tolist()]
        rows = [
            [Segment("▀", Style.from_color(*pair)) for pair in zip(upper, lower, strict=True)]
            for upper, lower in zip(colours[::2], colours[1::2], strict=False)
        ]
        for mark, label in marks if rows else []:
            row, text = rows[min(max(int(mark.at[1] * self._scale / 2), 0), len(rows) - 1)], label[: len(rows[0])]
            start = min(max(round(mark.at[0] * self._scale - len(text) / 2), 0), len(row) - len(text))
            row[start : start + len(text)] = [Segment(letter, paint(mark.colour)) for letter in text]
        return [Strip([Segment(" " * self._left, self.rich_style), *row]) for row in rows]
