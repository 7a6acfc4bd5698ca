"""Scores a profile against a sheet."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from mackenzie_calibration.sheets import Label
from mackenzie_vision import pictures
from mackenzie_vision.dice.reader import Reader, SeenDie

_REACH = 0.6


@dataclass(frozen=True)
class Outcome:
    """A labelled die and the report that lies on it. Either may be missing."""

    image: Path
    label: Label | None
    die: SeenDie | None

    @property
    def right(self) -> bool:
        label, die = self.label, self.die
        return bool(label and die and label.colour in (None, die.colour) and label.face in (None, die.face))

    @property
    def marked_sure(self) -> bool:
        return bool(self.die and self.die.sure)


@dataclass
class Evaluation:
    outcomes: list[Outcome] = field(default_factory=list)

    def counts(self) -> dict[str, int]:
        return {
            "dice": sum(each.label is not None for each in self.outcomes),
            "found": sum(bool(each.label and each.die) for each in self.outcomes),
            "right": sum(each.right for each in self.outcomes),
            "sure": sum(each.right and each.marked_sure for each in self.outcomes),
            "misread": sum(each.marked_sure and not each.right for each in self.outcomes),
        }

    def shares(self) -> dict[str, float | None]:
        (_, dice), *counts = self.counts().items()
        return {name: count / dice if dice else None for name, count in counts}

    def confusion(self, part: str) -> dict[str, Counter[str]]:
        """For `colour` or `face`: what each label was read as."""
        table: dict[str, Counter[str]] = {}
        for each in self.outcomes:
            if each.label and (labelled := getattr(each.label, part)):
                table.setdefault(labelled, Counter())[str(getattr(each.die, part)) if each.die else "not found"] += 1
        return table

    def add(self, image: Path, labels: list[Label], dice: list[SeenDie]) -> None:
        gaps = sorted(
            (float(np.hypot(label.x - die.x, label.y - die.y)) / label.size, row, column)
            for row, label in enumerate(labels)
            for column, die in enumerate(dice)
        )
        paired: dict[int, int] = {}
        for gap, row, column in gaps:
            if gap <= _REACH and row not in paired and column not in paired.values():
                paired[row] = column
        self.outcomes += [
            Outcome(image, label, dice[paired[row]] if row in paired else None) for row, label in enumerate(labels)
        ]
        self.outcomes += [Outcome(image, None, die) for column, die in enumerate(dice) if column not in paired.values()]


def evaluate(reader: Reader, sheet: Iterable[tuple[Path, list[Label]]]) -> Evaluation:
    evaluation = Evaluation()
    for image, labels in sheet:
        evaluation.add(image, labels, reader.read(pictures.load(image)).dice)
    return evaluation
