"""From frames to sights: dice by area, slips, and on request the cards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mackenzie_calibration.areas import Areas
from mackenzie_engine.cards import Kind
from mackenzie_table.sights import CardSight, DiceSight, Row, Sight, Slip, Tick
from mackenzie_table.supply import supply_of
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards.outlines import Edges, contains
from mackenzie_vision.cards.recognition import CardReader
from mackenzie_vision.doubts import Doubt
from mackenzie_vision.markers import find_markers
from mackenzie_vision.motion import Glance
from mackenzie_vision.places import Showings
from mackenzie_vision.reader import Reader
from mackenzie_vision.rolls import Look, Watcher
from mackenzie_vision.sources import Frame
from mackenzie_vision.view import View

_ROWS = {Kind.DISCOVERY: "discoveries", Kind.TRIBE: "tribes"}


@dataclass(frozen=True)
class _Unread:
    """A look whose cards have not been read."""

    picture: Picture
    glance: Glance
    look: Look
    clear_rows: dict[Kind, Array]
    slips: list[Array]


class Eyes:
    def __init__(self, reader: Reader, areas: Areas) -> None:
        self.watcher = Watcher(reader)
        self.look: Look | None = None
        """The last one, of the whole picture."""
        self._areas = areas
        self._outlines: dict[str, Array] = {}
        self._extent = np.zeros(2)
        self._view = View([], None)
        self._slips, self._cards = Showings(), Showings()
        self._unread: _Unread | None = None
        self._skipped, self._ticked = True, 0.0

    def see(self, frame: Frame) -> list[Sight]:
        if tuple(self._extent) != frame.picture.shape[1::-1]:
            self._fit_areas(frame.picture)
        first, look = self.look is None, self.watcher.see(frame)
        glance = self.watcher.glance
        if look and look.trouble is Doubt.SHAKING:
            return [self._dice_sight(look)]
        if look is None or glance is None:
            if self.watcher.stirring or frame.time - self._ticked < 0.5:
                return []
            self._ticked = frame.time
            return [Tick(frame.time)]
        self.look = look
        if self._outlines:
            self._view.update(glance, frame.time)
        markers = find_markers(frame.picture) if glance.quiet else []
        slips = self._shown_slips(markers, glance) if glance.quiet else []
        self._skipped = self._skipped or self._unread is not None
        rows = {kind: self._outlines[name] for kind, name in _ROWS.items() if self._is_clear(name)}
        self._unread = _Unread(frame.picture, glance, look, rows, [corners.mean(axis=0) for _, corners in markers])
        return [self._dice_sight(look), *([] if first else slips)]

    def finish(self) -> list[Sight]:
        """The source has ended."""
        look = self.watcher.finish()
        return [self._dice_sight(look)] if look else []

    def _shown_slips(self, markers: list[tuple[int, Array]], glance: Glance) -> list[Slip]:
        slips = [
            (Slip(number), corners)
            for number, corners in markers
            if number in list(Slip) and self._is_shown(corners.mean(axis=0))
        ]
        fresh = self._slips.fresh([(slip, 2 * corners - corners.mean(axis=0)) for slip, corners in slips], glance)
        shown = [slip for (slip, _), new in zip(slips, fresh, strict=True) if new]
        return shown if len(shown) == 1 else []  # Several at once are the uncut page.

    def card_job(self, reader: Callable[[], CardReader], opening: bool) -> Callable[[], CardSight] | None:
        """Reading the cards of the last look, if that is still to do. It is slow, and may run on another thread.

        Cards that were there before anyone asked are not shown ones, but for a lone one at the `opening` of a game.
        """
        unread, self._unread = self._unread, None
        if unread is None:
            return None
        from_before, self._skipped = self._skipped, False
        return partial(self._read_cards, reader, unread, from_before, opening)

    def _fit_areas(self, picture: Picture) -> None:
        height, width = picture.shape[:2]
        if self._areas.frame is None:
            self._areas = replace(self._areas, frame=(width, height))
        self._extent, self._outlines = np.array([width, height]), self._areas.fitted(width, height)
        self._view = View([outline / self._extent for outline in self._outlines.values()], self._areas.anchor)
        self.watcher.limit_to(self._areas.rolling_mask(width, height))

    def _is_clear(self, name: str) -> bool:
        return name in self._outlines and self._view.is_clear(self._outlines[name] / self._extent)

    def _is_shown(self, point: Array) -> bool:
        """In the rolling area, or with none marked, in no other one."""
        if self._view.moved:
            return True
        if "roll" in self._outlines:
            return contains(self._outlines["roll"], point)
        return not any(contains(outline, point) for outline in self._outlines.values())

    def _dice_sight(self, look: Look) -> DiceSight:
        by_area = {
            name: [die for die in look.dice.values() if contains(outline, die.centre)]
            for name, outline in self._outlines.items()
            if self._is_clear(name)
        }
        rolling = {number: die for number, die in look.dice.items() if self._is_shown(die.centre)}
        if self._view.moved:  # They may be dice that were only spent, so each one is asked about.
            moved = {Doubt.CAMERA_MOVED}
            rolling = {number: replace(die, doubts=die.doubts | moved) for number, die in rolling.items()}
        rolled = replace(look, dice=rolling, fresh=look.fresh.intersection(rolling))
        return DiceSight(rolled, supply_of(by_area), by_area.get("tribes"), self._view.moved)

    def _read_cards(
        self, reader: Callable[[], CardReader], unread: _Unread, from_before: bool, opening: bool
    ) -> CardSight:
        edges, glance, look = Edges(unread.picture), unread.glance, unread.look
        cards = [
            card
            for card in reader().read(unread.picture, edges)
            if not any(contains(card.corners, at) for at in unread.slips)
        ]
        loose = [card for card in cards if self._is_shown(card.centre) and not glance.moves_at(card.centre, card.size)]
        fresh = self._cards.fresh([(card.name, card.corners) for card in loose], glance)
        shown = [card for card, new in zip(loose, fresh, strict=True) if new]
        if from_before and not (opening and len(loose) == 1):
            shown = []
        rows = {}
        for kind, outline in unread.clear_rows.items():
            along = int(np.ptp(outline, axis=0).argmax())
            row = sorted(
                (card for card in cards if contains(outline, card.centre)), key=lambda card: card.centre[along]
            )
            stray = edges.print_beside(outline, [card.corners for card in row]) / np.ptp(outline, axis=0).min()
            under = (
                card
                for card in row
                for die in look.dice.values()
                if die.familiar and contains(card.corners, die.centre)
            )
            rows[kind] = Row(row, stray < 1.0, next(under, None))
        return CardSight(look.time, sorted(shown, key=lambda card: card.centre[0]), rows)
