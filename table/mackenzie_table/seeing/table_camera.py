"""From frames to sights: dice by area, slips, and stills in which cards can be read."""

from dataclasses import replace

from mackenzie_calibration.areas import Areas
from mackenzie_engine.cards import Kind
from mackenzie_table.seeing.sights import DiceSight, Pause, Sight, Slip, Still
from mackenzie_table.seeing.supply import supply_of
from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.cards.outlines import contains, overlap, picture_corners
from mackenzie_vision.dice.doubts import Doubt
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.markers import find_markers
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.arms import Arms
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.patches import ShownItems
from mackenzie_vision.tracking.rolls import DiceAtRest, RollTracker

ROW_AREAS = {Kind.DISCOVERY: "discoveries", Kind.TRIBE: "tribes"}
_PAUSE = 0.5


class TableCamera:
    def __init__(self, reader: Reader, areas: Areas) -> None:
        self.tracker = RollTracker(reader)
        self.at_rest: DiceAtRest | None = None
        """The last ones, in the whole picture."""
        self.still: Still | None = None
        self.outlines: dict[str, Array] = {}
        """The marked areas, where the camera sees them now."""
        self._areas = areas
        self._tray: Array | None = None
        self._slips = ShownItems()
        self._arms = Arms()
        self._paused_at = 0.0

    def see(self, frame: Frame) -> list[Sight]:
        first = self.at_rest is None
        if first:
            self._guard = self._areas.guard(frame.picture)
        at_rest, scaled = self.tracker.see(frame), self.tracker.scaled
        if at_rest is None or scaled is None:
            return self._pause(frame)
        if at_rest.trouble and scaled.frame.time < at_rest.time:  # A complaint, and no new reading.
            return [self._dice_sight(at_rest)]
        self.at_rest = at_rest
        self._follow_areas(scaled)
        markers = find_markers(frame.picture) if scaled.quiet else []
        looks_away = at_rest.view_lost and not markers  # A slip that is missing from another view has not been taken.
        slips = self._shown_slips(markers, scaled) if scaled.quiet and not looks_away else []
        self.still = self._still(scaled, at_rest, markers)
        return [self.still, self._dice_sight(at_rest), *([] if first else slips)]

    def finish(self) -> list[Sight]:
        """Called when the source has ended, to report what is still pending."""
        at_rest = self.tracker.finish()
        return [self._dice_sight(at_rest)] if at_rest else []

    def _pause(self, frame: Frame) -> list[Sight]:
        if frame.time - self._paused_at < _PAUSE:
            return []
        self._paused_at, still = frame.time, self.still
        if still is None or self.tracker.stirring or still.scaled.frame.picture.shape != frame.picture.shape:
            return [Pause(frame.time)]
        return [Pause(frame.time, replace(still, scaled=replace(still.scaled, frame=frame)))]

    def _is_clear(self, name: str) -> bool:
        """Whether that area is in view, with no arm across it."""
        outline = self.outlines[name]
        in_view = overlap(outline, picture_corners(self._picture)) >= thresholds.AREA_IN_VIEW
        return in_view and not (self._guard.lost or self._arms.cover(outline))

    def _still(self, scaled: ScaledFrame, at_rest: DiceAtRest, markers: list[tuple[int, Array]]) -> Still:
        return Still(
            scaled,
            dice=[die for die in at_rest.dice.values() if die.solid],
            slips=[corners.mean(axis=0) for _, corners in markers],
            rows={
                kind: self.outlines[name] if self._is_clear(name) else None
                for kind, name in ROW_AREAS.items()
                if name in self.outlines
            },
            tray=None if self._guard.lost else self._tray,
            handless=not (self._arms.in_view or at_rest.view_lost),
        )

    def _shown_slips(self, markers: list[tuple[int, Array]], scaled: ScaledFrame) -> list[Slip]:
        slips = {
            number: 2 * corners - corners.mean(axis=0)  # The paper is about twice as wide as its marker.
            for number, corners in markers
            if number in list(Slip) and self.tracker.is_in_area(corners.mean(axis=0))
        }
        shown = [Slip(number) for number in self._slips.fresh(slips, scaled)]
        return shown if len(shown) == 1 else []  # Several at once are the uncut page.

    def _follow_areas(self, scaled: ScaledFrame) -> None:
        self._picture = scaled.frame.picture
        self._arms.notice_move(self._guard.follow(scaled.keyframe))
        if self._guard.outlines is not self.outlines:
            self.outlines = self._guard.outlines
            self._tray = Areas(self.outlines).rolling_mask(*scaled.frame.picture.shape[1::-1])
        self._arms.update(scaled, (self.outlines[name] for name in ROW_AREAS.values() if name in self.outlines))
        self.tracker.limit_to(None if self._guard.lost else self._tray)

    def _dice_sight(self, at_rest: DiceAtRest) -> DiceSight:
        by_area = {
            name: [die for die in at_rest.dice.values() if die.solid and contains(outline, die.centre)]
            for name, outline in self.outlines.items()
            if self._is_clear(name)
        }
        rolling = {number: die for number, die in at_rest.dice.items() if self.tracker.is_in_area(die.centre)}
        if self._guard.lost:  # They may be dice that were only spent, so each one is asked about.
            moved = {Doubt.CAMERA_MOVED}
            rolling = {number: replace(die, doubts=die.doubts | moved) for number, die in rolling.items()}
        rolled = replace(at_rest, dice=rolling, fresh=at_rest.fresh.intersection(rolling))
        return DiceSight(rolled, supply_of(by_area), self._guard.lost)
