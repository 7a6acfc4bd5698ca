"""Plays filmed throws through poor cameras, which ffmpeg makes, and counts those that are played once and rightly.

With words as arguments, it takes only the cameras whose names have one of them.
"""

import sys
from collections import Counter
from itertools import cycle
from typing import Any

import cv2

from tests.calibration.dice_sets import KITS
from tests.calibration.videos import PHONES, POOR_CAMERAS, played, real_throws, rolls_in, throws_of
from tests.moving_camera import FILMS, TABLE_TOPS

_SEEDS = range(100, 108)


def _chosen(cameras: dict[str, Any]) -> dict[str, Any]:
    return {name: effect for name, effect in cameras.items() if any(word in name for word in sys.argv[1:] or [""])}


def main() -> None:
    cv2.setNumThreads(1)
    print("| Camera | Throws | Played rightly | Wrongly | Questions | Notes | Slowest |\n|---|---|---|---|---|---|---|")
    for name, effect in _chosen(POOR_CAMERAS).items():
        results = [played(kit, effect) for kit in KITS]
        counts = sum((counts for counts, _ in results), Counter[str]())
        slowest = max((delay for _, delays in results for delay in delays), default=0)
        cells = [sum(len(throws_of(kit)) for kit in KITS)]
        cells += [counts[key] for key in ("right", "wrong", "questions", "notes")]
        print(f"| {name} |", " | ".join(map(str, cells)), f"| {slowest:.2f} s |", flush=True)
    print("\n| Phone videos | Throws | Exactly one roll, and right |\n|---|---|---|")
    for name, effect in _chosen(PHONES).items():
        right = [rolls_in(video, effect) == [faces] for video, faces in real_throws().items()]
        print(f"| {name} | {len(right)} | {sum(right)} |", flush=True)
    print("\n| Moving camera | Films | Right |\n|---|---|---|")
    for name, film in _chosen({film.__name__: film for film in FILMS}).items():
        outcomes = [film(top, seed) for seed, top in zip(_SEEDS, cycle(TABLE_TOPS))]
        count = sum(happened == should for happened, should in outcomes)
        print(f"| {name.replace('_', ' ')} | {len(outcomes)} | {count} |", flush=True)


if __name__ == "__main__":
    main()
