"""Prints the accuracy table and confusion matrices. With a file name, also draws the worst rendered cases."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from benchmarks import DATA
from mackenzie_calibration.evaluation import Evaluation, Outcome, evaluate
from mackenzie_calibration.sheets import Label, read_sheet
from mackenzie_calibration.teaching import relight, teach
from mackenzie_vision import pictures
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.dice.reference import Reference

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
)


@cache
def taught(folder: str, sheet: str = "teach") -> Reference:
    return teach(read_sheet(DATA / folder / f"{sheet}.csv").items())


def dice_on_cards() -> Evaluation:
    sheet: list[tuple[Path, list[Label]]] = [(path, []) for path in sorted((DATA / "cards").glob("*.jpg"))]
    return Evaluation([each for kit in KITS for each in evaluate(Reader(taught(kit)), sheet).outcomes])


def confusion(evaluation: Evaluation, part: str) -> Iterator[str]:
    table = evaluation.confusion(part)
    columns = sorted({*table, *(read for row in table.values() for read in row)})
    yield f"| {part}, read as → | " + " | ".join(columns) + " |\n|" + "---|" * (len(columns) + 1)
    for label, row in sorted(table.items()):
        yield f"| {label} | " + " | ".join(str(row[column]) for column in columns) + " |"


def draw_worst(outcomes: list[Outcome], path: Path) -> None:
    tiles = []
    ranked = sorted(outcomes, key=lambda each: (each.right, each.die.confidence if each.die else 0))
    once: dict[object, Outcome] = {}
    for each in ranked:
        once.setdefault((each.image, each.label or each.die), each)
    for each in list(once.values())[:16]:
        spot = each.label or each.die
        assert spot
        tile = cv2.getRectSubPix(pictures.load(each.image), (round(spot.size * 2.4),) * 2, (spot.x, spot.y))
        tile = cv2.copyMakeBorder(
            cv2.resize(tile, (150, 150), interpolation=cv2.INTER_CUBIC), 0, 52, 0, 4, cv2.BORDER_CONSTANT
        )
        lines = [f"{thing.colour} {thing.face}" if thing else "nothing" for thing in (each.label, each.die)]
        verdict = f"{each.image.parent.name}/{each.image.stem} {'sure' if each.marked_sure else 'unsure'}"
        for row, text in enumerate([f"is {lines[0]}", f"read {lines[1]}", verdict]):
            cv2.putText(tile, text, (2, 164 + 15 * row), cv2.FONT_HERSHEY_SIMPLEX, 0.4, (255, 255, 255), 1, cv2.LINE_AA)
        tiles.append(tile)
    cv2.imwrite(str(path), np.vstack([np.hstack(tiles[:8]), np.hstack(tiles[8:])]))


def main() -> None:
    print("| Set | Dice | Right | Sure | Misread | Target | Met |\n|---|---|---|---|---|---|---|")
    rendered = Evaluation()
    for target in TARGETS:
        evaluation = target.measure()
        shares = " | ".join(f"{evaluation.shares()[name]:.1%}" for name in ("right", "sure", "misread"))
        goal = f"{target.right or '–'} / {target.sure or '–'} / {target.misread}"
        print(
            f"| {target.name} | {evaluation.counts()['dice']} | {shares} | {goal} | "
            f"{'yes' if target.met_by(evaluation) else 'no'} |"
        )
        rendered.outcomes += evaluation.outcomes if target.folders == KITS else []
    cards = dice_on_cards()
    misread = cards.counts()["misread"]
    print(
        f"| Rendered: cards ({len(cards.outcomes)} unsure finds) | 0 | | | {misread} | none | "
        f"{'no' if misread else 'yes'} |"
    )
    for part in "face", "colour":
        print("", *confusion(rendered, part), sep="\n")
    if len(sys.argv) > 1:
        draw_worst(rendered.outcomes, Path(sys.argv[1]))


if __name__ == "__main__":
    main()
