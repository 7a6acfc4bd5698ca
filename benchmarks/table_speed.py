"""Prints the cost of the 1080p game `board/a`, with found areas and a book of 110 sides. Needs Linux.

`file` plays it from the file, in turn with its decoding. `live` serves it in real time, and needs an idle machine.
"""

import json
import os
import sys
import tempfile
import threading
import time
from bisect import bisect
from collections.abc import Iterator
from statistics import median

import cv2
import numpy as np
import psutil

from benchmarks.measuring import HEADER, limit_row, peak_megabytes, row, usage
from benchmarks.speed import DECODE_VIDEO
from mackenzie_calibration import books
from mackenzie_cli.simulated import book_of
from mackenzie_simulation.cards import deck, side_of
from tests.films import MjpegServer, jpeg
from tests.support import COMMAND, Running, play
from tests.table.board_film import FOLDER, judged, taught

_FILM, _SIDES, _RUNS = FOLDER / "game.mp4", 110, 3
_SETTLED = [turn["settled"] for turn in json.loads((FOLDER / "game.json").read_text(encoding="utf-8"))["turns"]]


def _teach() -> None:
    usage([*COMMAND, "calibrate", "--from", FOLDER / "teach.csv"])
    others = enumerate(deck(np.random.default_rng(0), _SIDES // 2))
    pages = taught()[1] + book_of((side, side_of(side, number)) for number, sides in others for side in sides)
    books.change(books.SHELF.named(books.DEFAULT_NAME), lambda book: pages[:_SIDES])
    usage([*COMMAND, "areas", "--find", FOLDER / "set-up.jpg"])


def file() -> None:
    counts = judged(play("--new", "--camera", _FILM))
    assert counts["rolls"] == counts["his cards"] == len(_SETTLED), f"the game was not played through: {counts}"
    playing = [*COMMAND, "play", "--json", "--new", "--camera", _FILM]
    runs = [(usage(playing), usage([sys.executable, "-c", DECODE_VIDEO, _FILM])) for _ in range(_RUNS)]
    ours, decoding = max(runs, key=lambda run: run[0][0] / run[1][0])
    row(f"From the file, CPU time, the worst of {_RUNS}", ours[0], decoding[0], 2.5)
    limit_row("From the file, peak memory", max(run[0][2] for run in runs), 450, "MB")


def live() -> None:
    video, frames = cv2.VideoCapture(str(_FILM)), []
    while (read := video.read())[0]:
        frames.append(jpeg(read[1]))
    rate, served, told = video.get(cv2.CAP_PROP_FPS), list[float](), list[float]()

    def timed() -> Iterator[bytes]:
        for frame in frames:
            yield frame
            served.append(time.monotonic())

    def listen() -> None:
        while game.until(lambda event: event["event"] == "step"):
            told.append(time.monotonic())

    with MjpegServer() as server, Running("--new", "--camera", server.address) as game:
        threading.Thread(target=listen, daemon=True).start()
        server.connected.wait(30)
        server.play(timed(), rate)
        megabytes = peak_megabytes(psutil.Process(game.process.pid))
    counts = judged(game.heard)
    assert counts["rolls"] == counts["his cards"] == len(_SETTLED), f"the game was not played through: {counts}"
    rested = [served[round(seconds * rate)] for seconds in _SETTLED]
    last_steps = {bisect(rested, at + 1) - 1: at for at in told}
    delays = [last_steps[turn] - at for turn, at in enumerate(rested)]
    limit_row("Served live, from rest to his last move: the median turn", median(delays), 1, "s")
    limit_row(f"The slowest of {len(delays)} turns", max(delays), 1, "s")
    limit_row("Served live, peak memory", megabytes, 450, "MB")


if __name__ == "__main__":
    print(HEADER)
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"MACKENZIE_HOME": folder, "LANGUAGE": "en"}
        _teach()
        for part in file, live:
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part()
