"""The calibration wizard's steps: a picture of a row of dice for each face, a few free throws, and a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

import numpy as np

from mackenzie_calibration.advice import Flaw, covers_whole_table, flaws
from mackenzie_vision.dice import faces, palettes
from mackenzie_vision.dice.detection import Detection, plainly_dice, search
from mackenzie_vision.dice.reader import Reader, SeenDie
from mackenzie_vision.dice.reference import Analysis, Reference, Sample, analyse
from mackenzie_vision.sources import Frame
from mackenzie_vision.tracking.rolls import RollTracker
from mackenzie_vision.tracking.stills import StillDetector

HIS_COLOURS = ("red", "blue", "grey")
THROWS = 3
_TOO_ALIKE = 3.5
_REST, _BLUR_PATIENCE, _TIME_TO_LAY_AGAIN = 0.5, 20.0, 2.0
"""Seconds: that a row lies still; until a picture that stays blurred is the camera's best; and after going back."""


class Wrong(StrEnum):
    COUNT = "count"
    ORDER = "order"
    ODD_FACE = "odd face"
    MIXED_FACES = "mixed faces"
    REPEATED = "repeated"


@dataclass(frozen=True)
class Mistake:
    wrong: Wrong
    subject: str = ""
    """How many dice there are, the colour of the odd one, or the face that was shown before."""


@dataclass(frozen=True)
class WizardResult:
    sure: int
    dice: int
    alike: tuple[str, str] | None
    whole_table: bool

    @property
    def passed(self) -> bool:
        return self.sure >= 0.6 * self.dice


class Wizard:
    """Give it every frame. It stores nothing: the caller saves `reference` once the verdict is passed."""

    def __init__(self, faces: Sequence[str]) -> None:
        self._faces = faces
        self.flaws: list[Flaw] = []
        self.mistake: Mistake | None = None
        self.found: list[Detection] = []
        self.throws: list[list[SeenDie]] = []
        self.reference: Reference | None = None
        self.verdict: WizardResult | None = None
        self._rows: list[list[Analysis]] = []
        self._stills = StillDetector(_REST)
        self._blurred_since: float | None = None
        self._tracker: RollTracker | None = None
        self._size: float | None = None
        self._whole_table = False

    @property
    def face(self) -> str | None:
        """The face to show now. None once all are taken."""
        return self._faces[len(self._rows)] if len(self._rows) < len(self._faces) else None

    def back(self) -> None:
        """Takes the last picture again."""
        self._rows = self._rows[:-1]
        self.throws = []
        self._stills.offer_again(_TIME_TO_LAY_AGAIN)
        self.reference = self.verdict = self._tracker = self.mistake = None

    def see(self, frame: Frame) -> None:
        if self.face:
            if self._stills.is_new(frame):
                self._see_row(frame, self.face)
        elif self._tracker and self.verdict is None:
            at_rest = self._tracker.see(frame)
            if at_rest and len(at_rest.fresh) > 1:
                self.throws.append(at_rest.roll)
                self._judge()

    def _see_row(self, frame: Frame, face: str) -> None:
        self.found = plainly_dice(search(frame.picture, self._size, plainly_dice))
        self.flaws, self.mistake = flaws(frame.picture, self.found), None
        if self.found:
            self._size = float(np.median([detection.size for detection in self.found]))
        if self._waits_for_focus(frame.time):
            return
        if len(self.found) not in (4, 5):
            self.mistake = Mistake(Wrong.COUNT, str(len(self.found))) if self.found else None
            return
        detections = _along_the_row(self.found)
        row = analyse(
            [replace(Sample.of(detection, frame.picture), face=face) for detection in detections],
            [detection.pose for detection in detections],
        )
        named = _coloured(row) or _coloured(row[::-1])
        self.mistake = self._wrong_faces(named) if named else Mistake(Wrong.ORDER)
        if named and self.mistake is None:
            self._rows.append(named)
            self._whole_table = covers_whole_table(frame.picture, self.found)
        if self.face is None:
            self.reference = Reference([each.sample for row in self._rows for each in row])
            self._tracker = RollTracker(Reader(self.reference))
            self._tracker.see(frame)

    def _waits_for_focus(self, time: float) -> bool:
        if Flaw.BLURRED not in self.flaws:
            self._blurred_since = None
            return False
        self._blurred_since = self._blurred_since or time
        waits = time - self._blurred_since < _BLUR_PATIENCE
        if waits:
            self._stills.offer_again(_REST)
        return waits

    def _wrong_faces(self, row: list[Analysis]) -> Mistake | None:
        agree = np.array(
            [[faces.TaughtSymbols([("", other.symbol)]).match(each.symbol).familiar for other in row] for each in row]
        )
        friends = (agree | agree.T).sum(axis=1) - 1
        if (friends < 2).any():
            odd = row[int(friends.argmin())].sample.colour
            return Mistake(Wrong.ODD_FACE, str(odd)) if (friends < 2).sum() == 1 else Mistake(Wrong.MIXED_FACES)
        for face, earlier in zip(self._faces, self._rows, strict=False):
            symbols = faces.TaughtSymbols([(face, each.symbol) for each in earlier])
            if sum(symbols.match(each.symbol).plain for each in row) > 1:
                return Mistake(Wrong.REPEATED, face)
        return None

    def _judge(self) -> None:
        if len(self.throws) < THROWS or self.reference is None:
            return
        palette = self.reference.palettes[0]
        distances = palettes.distances(palette)
        pairs = [pair for pair in combinations(range(len(palette.names)), 2) if distances[pair] < _TOO_ALIKE]
        alike = next(((palette.names[one], palette.names[other]) for one, other in pairs), None)
        dice = [die for throw in self.throws for die in throw]
        self.verdict = WizardResult(sum(die.sure for die in dice), len(dice), alike, self._whole_table)


def _along_the_row(detections: list[Detection]) -> list[Detection]:
    centres = np.array([detection.centre for detection in detections])
    direction = np.linalg.svd(centres - centres.mean(axis=0))[2][0]
    return [detections[index] for index in np.argsort(centres @ direction)]


def _coloured(row: list[Analysis]) -> list[Analysis] | None:
    """The row with its colours, if it runs red, blue, grey and the player's own. Each is judged by the grey."""
    blue, green, red = np.log((np.array([each.swatch.paint for each in row]) + 10) / (row[2].swatch.paint + 10)).T
    own = ["yellow" if green[place] - blue[place] > 0.25 else "white" for place in range(3, len(row))]
    in_order = (
        red[0] - green[0] > 0.3
        and blue[1] - red[1] > 0.2
        and (green[3:] > -0.05).all()
        and (blue[3:] - red[3:] < 0.25).all()
    )
    if not in_order or len(set(own)) < len(own):
        return None
    return [
        replace(each, sample=replace(each.sample, colour=name))
        for each, name in zip(row, [*HIS_COLOURS, *own], strict=True)
    ]
