"""Prints the accuracy table and confusion matrices. With a file name, also draws the worst rendered cases."""

import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from mackenzie_calibration.evaluation import Evaluation, Outcome
from mackenzie_vision import pictures
from tests.calibration.dice_sets import KITS, NO_DICE, TARGETS, phantoms_in, phantoms_of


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
        place = each.label or each.die
        assert place
        tile = cv2.getRectSubPix(pictures.load(each.image), (round(place.size * 2.4),) * 2, (place.x, place.y))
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
    print("| Set | Dice | Right | Sure | Misread | Phantoms | Target | Met |\n|---|---|---|---|---|---|---|---|")
    rendered = Evaluation()
    for target in TARGETS:
        evaluation = target.measure()
        shares = " | ".join(f"{evaluation.shares()[name]:.1%}" for name in ("right", "sure", "misread"))
        goal = f"{target.right or '–'} / {target.sure or '–'} / {target.misread}"
        print(
            f"| {target.name} | {evaluation.counts()['dice']} | {shares} | {len(phantoms_of(evaluation))} | {goal} | "
            f"{'yes' if target.met_by(evaluation) else 'no'} |"
        )
        rendered.outcomes += evaluation.outcomes if target.folders == KITS else []
    print("\n| Set | Readings | Phantoms | Of them sure |\n|---|---|---|---|")
    for folder in NO_DICE:
        readings, phantoms = phantoms_in(folder)
        print(f"| {folder} | {readings} | {len(phantoms)} | {sum(each.marked_sure for each in phantoms)} |")
    for part in "face", "colour":
        print("", *confusion(rendered, part), sep="\n")
    if len(sys.argv) > 1:
        draw_worst(rendered.outcomes, Path(sys.argv[1]))


if __name__ == "__main__":
    main()
