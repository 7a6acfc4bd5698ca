"""Plays the film of a whole table in `../shared`, also turned, smaller or moved, and compares it with its truth."""

import csv
import json
import re
from collections import Counter
from functools import cache

import cv2
import numpy as np

from mackenzie_calibration import books
from mackenzie_calibration.finding import find_areas
from mackenzie_calibration.profiles import Profile
from mackenzie_calibration.sheets import Label
from mackenzie_calibration.teaching import samples_from
from mackenzie_table.files.memory import Memory
from mackenzie_table.running.table_search import row_of
from mackenzie_vision.sources import Frame
from mackenzie_vision.sources.video import VideoFile
from tests.support import SHARED, Seat, told

FOLDER = SHARED / "data/board/a"
_MOVES_AT, _MOVE_TAKES = 73.3, 0.8
"""Seconds. The camera is moved between two turns."""
_HAND = 240
"""A hand's width in the film's pixels: 9 cm."""


def _moved(zoom, right, down, degrees):
    def change(picture, time):
        share = np.clip((time - _MOVES_AT) / _MOVE_TAKES, 0, 1)
        move = cv2.getRotationMatrix2D((960, 540), degrees * share, zoom)
        move[:, 2] += np.array([right, down]) * zoom * (share - 0.5)
        return cv2.warpAffine(picture, move, (1920, 1080), borderMode=cv2.BORDER_REPLICATE)

    return change


def _shifted(pixels, seconds):
    """The camera jumps to another place so often, at most that far from its own."""

    def change(picture, time):
        right, down = np.random.default_rng(int(time / seconds + 0.5)).uniform(-pixels, pixels, 2)
        move = np.array([(1, 0, right), (0, 1, down)])
        return cv2.warpAffine(picture, move, (1920, 1080), borderMode=cv2.BORDER_REPLICATE)

    return change


VARIANTS = {
    "as filmed": lambda picture, time: picture,
    "turned by 90°": lambda picture, time: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
    "turned by 180°": lambda picture, time: cv2.rotate(picture, cv2.ROTATE_180),
    "720p": lambda picture, time: cv2.resize(picture, (1280, 720), interpolation=cv2.INTER_AREA),
    "moved along": _moved(0.88, _HAND, 0, 0),
    "moved aslant": _moved(0.8, -_HAND * 0.8, _HAND * 0.6, 3),
    "nudged": _shifted(5, seconds=7),
    "trembling": _shifted(2, seconds=0.1),
}


class _ChangedFilm(VideoFile):
    def __init__(self, change):
        super().__init__(FOLDER / "game.mp4")
        self._change = change

    def read(self):
        frame = super().read()
        return frame and Frame(self._change(frame.picture, frame.time), frame.time)


def _rows_of(name):
    with (FOLDER / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@cache
def taught():
    """The film's dice, and its whole book."""
    samples = []
    for image in dict.fromkeys(row["image"] for row in _rows_of("teach.csv")):
        rows = [row for row in _rows_of("teach.csv") if row["image"] == image]
        labels = [
            Label(0, *(float(row[key]) for key in ("x", "y", "size")), row["colour"], row["face"]) for row in rows
        ]
        samples += samples_from(cv2.imread(str(FOLDER / image)), labels)
    return samples, [
        books.page_from(row["card"], cv2.imread(str(FOLDER / row["image"]))) for row in _rows_of("cards.csv")
    ]


def seated(variant):
    """Before the file, with the areas that are found in the picture of the set-up."""
    cv2.setNumThreads(1)
    change, (samples, book) = VARIANTS[variant], taught()
    areas = find_areas(change(cv2.imread(str(FOLDER / "set-up.jpg")), 0), books.reader_of(book), row_of)
    memory = Memory(Profile(samples, areas))
    memory.book = book
    seat = Seat(memory=memory, source=_ChangedFilm(change))
    seat.events.clear()
    return seat


def play(seat):
    """To the film's end, with no answer."""
    while seat.host.step():
        assert seat.host.snapshot.failure is None
    return told(seat.events)


def judged(said):
    """Counts the turns in which each part is right, and what should not have happened."""
    counts = Counter({"questions": len(said.asks), "conditional": sum("if that has" in step for step in said.steps)})
    turns = json.loads((FOLDER / "game.json").read_text(encoding="utf-8"))["turns"]
    needs = [""]
    for event in said.events:
        if event["event"] == "roll":
            needs.append("")
        elif event.get("text", "").startswith("I need"):
            needs[-1] = event["text"]
    for number, (turn, roll) in enumerate(zip(turns, said.rolls, strict=False), 1):
        state = next((each for each in said.of("state") if each["turns"] == number), None)
        counts["rolls"] += roll == ", ".join(map(" ".join, turn["dice"]))
        counts["lacking"] += re.findall("red|blue|grey", needs[number - 1]) == turn["lacking"]
        if state:
            counts["his cards"] += (state["pile"], state["expedition"]["card"]) == (turn["pile"], turn["expedition"])
            counts["pool"] += state["pool"] == turn["pool"]
            counts["yours"] += state["yours"] == turn["yours"]
    return counts
