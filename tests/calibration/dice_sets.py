"""The sets of test pictures with dice, which are not part of the project, and the target for each."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mackenzie_calibration.evaluation import Evaluation, Outcome, evaluate
from mackenzie_calibration.sheets import Label, read_sheet
from mackenzie_calibration.teaching import relight, teach
from mackenzie_vision import pictures
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.dice.reference import Reference
from tests.support import SHARED

DATA = SHARED / "data"
KITS = ("rendered/a", "rendered/b")


@dataclass(frozen=True)
class Target:
    name: str
    folders: tuple[str, ...]
    sheets: tuple[str, ...]
    relit: bool
    right: float
    sure: float
    misread: float
    teaching: str = "teach"

    def measure(self) -> Evaluation:
        outcomes = []
        for folder in self.folders:
            for sheet in self.sheets:
                reference = taught(folder, self.teaching)
                if self.relit:
                    reference = relight(reference, pictures.load(DATA / folder / f"relight-{sheet}-00.jpg"))
                outcomes += evaluate(Reader(reference), read_sheet(DATA / folder / f"{sheet}.csv").items()).outcomes
        return Evaluation(outcomes)

    def met_by(self, evaluation: Evaluation) -> bool:
        shares = {name: 100 * (share or 0) for name, share in evaluation.shares().items()}
        return shares["right"] >= self.right and shares["sure"] >= self.sure and shares["misread"] <= self.misread


TARGETS = (
    Target("Rendered: day", KITS, ("day",), False, 99.5, 97, 0.2),
    Target("Rendered: lamp, window, moved, after relight", KITS, ("lamp", "window", "moved"), True, 99, 95, 0.2),
    Target("Rendered: lamp, window, no relight", KITS, ("lamp", "window"), False, 98, 80, 0.5),
    Target("Rendered: moved, no relight", KITS, ("moved",), False, 0, 0, 0.5),
    Target("Photographs: numerals", ("photos/numerals",), ("test",), False, 95, 80, 1),
    Target("Photographs: oblique", ("photos/oblique",), ("test",), False, 95, 80, 1),
    Target("Photographs: poker", ("photos/poker",), ("test",), False, 98, 85, 0.3),
    Target("Photographs: letters", ("photos/letters",), ("test",), False, 98, 85, 0.3),
    Target("Photographs: lights", ("photos/lights",), ("test",), False, 93, 70, 0),
    Target("Photographs: lights, taught in six", ("photos/lights",), ("test",), False, 93, 70, 0, "teach-mixed"),
    Target("Photographs: printed board", ("photos/printed-board",), ("test",), False, 100, 100, 0),
    Target("Photographs: bowl", ("photos/bowl",), ("test",), False, 98, 85, 0),
    Target("Photographs: marbled", ("photos/marbled",), ("test",), False, 98, 85, 0),
    Target("Photographs: felt", ("photos/felt",), ("test",), False, 98, 85, 0),
)
NO_DICE = "cards", "photos/sleeves", "photos/playing-cards"
PHANTOM_PROFILES = (*KITS, "photos/oblique")


@cache
def taught(folder: str, sheet: str = "teach") -> Reference:
    return teach(read_sheet(DATA / folder / f"{sheet}.csv").items())


def phantoms_of(evaluation: Evaluation) -> list[Outcome]:
    """The reports, sure or not, that match no labelled die."""
    return [each for each in evaluation.outcomes if each.label is None]


def phantoms_in(folder: str) -> tuple[int, list[Outcome]]:
    """Reads a folder of pictures without dice with each of the `PHANTOM_PROFILES`. Also says how many readings."""
    sheet: list[tuple[Path, list[Label]]] = [(path, []) for path in sorted((DATA / folder).glob("*.jpg"))]
    outcomes = [each for kit in PHANTOM_PROFILES for each in evaluate(Reader(taught(kit)), sheet).outcomes]
    return len(sheet) * len(PHANTOM_PROFILES), outcomes
