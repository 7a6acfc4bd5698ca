"""Long games, long evenings and oversized input. Give the hours of video as an argument; the default is ten."""

import os
import struct
import sys
import tempfile
import time
import zlib
from itertools import chain, cycle, islice
from pathlib import Path

import cv2
import numpy as np
import psutil

from benchmarks.measuring import HEADER, limit_row, row, usage
from mackenzie_engine.dice import Face
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_simulation.scene import Rig, Scene, row_of
from mackenzie_table.files.saves import GameFile
from mackenzie_table.game.entries import Undo
from tests.films import CameraSeat
from tests.support import COMMAND, Seat


def resume_and_undo(folder: Path, turns: int) -> float:
    """Milliseconds, in this process, so that no start-up time hides the growth."""
    seat, path = Seat(), folder / f"{turns}.game"
    while seat.game.turns < turns or seat.game.needs:
        seat.say({"discovery": "RRM 4", "tribe": "wary t1", None: "roll"}[seat.game.needs])
    times = []
    for _ in range(15):
        file = GameFile(path)
        file.save(seat.session.table.log)
        start = time.perf_counter()
        log = file.open()
        assert log
        file.save(log.add(Undo()))
        times.append(time.perf_counter() - start)
        file.close()
    return 1000 * float(np.median(times))


def oversized(folder: Path) -> None:
    header = b"IHDR" + struct.pack(">IIBBBBB", 60000, 60000, 8, 2, 0, 0, 0)
    bomb = b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"
    inputs = {
        "read": [bomb],
        "turn": [b"[" * 900_000, b" " * 30_000_000, b'{"expedition": {"card": "' + b"R" * 900_000 + b'"}}'],
        "evaluate": [b"image,x,y,size,colour,face\n" + b"a.jpg,1,1,9,red,1\n" * 1_000_000],
    }
    runs = []
    for command, contents in inputs.items():
        for content in contents:
            (folder / "input").write_bytes(content)
            runs.append(usage([*COMMAND, command, folder / "input"], status=2))
    limit_row("Refusing oversized input, the slowest of five kinds", max(run[1] for run in runs), 2, "s")
    limit_row("The same, most memory", max(run[2] for run in runs), 500, "MB")
    rig = Rig(2040, 1530, 50)
    cv2.imwrite(
        str(folder / "large.jpg"), cv2.resize(Scene(rig, dice=row_of(Face.NATIVE, rig)).picture(), None, fx=4, fy=4)
    )
    limit_row("Reading a 50-megapixel picture, memory", usage([*COMMAND, "read", folder / "large.jpg"])[2], 500, "MB")


def long_evening(hours: float) -> None:
    """One game, with a roll every half minute, through the whole pipeline after the decoder."""
    seat = CameraSeat(dice_only=True, rig=Rig(480, 360, 36, style=2))
    rolls = "red native, blue journal, grey footprints", "red footprints, blue horseshoe, grey journal"
    still = list(seat.rest(1))
    minute = list(chain.from_iterable([*seat.turns(roll), *still * 27] for roll in rolls))
    frames, sizes = cycle(minute), []
    for minutes in 5, hours * 60 - 5:
        for _ in range(round(minutes)):
            seat.see(islice(frames, 60 * FRAME_RATE))
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    row(
        f"Memory after {hours:g} h of frames ({seat.game.turns} turns), against 5 minutes",
        sizes[1],
        sizes[0],
        1.1,
        "MB",
    )


if __name__ == "__main__":
    cv2.setNumThreads(1)
    print(HEADER)
    with tempfile.TemporaryDirectory() as name:
        os.environ["MACKENZIE_HOME"] = name
        oversized(Path(name))
        long, short = (resume_and_undo(Path(name), turns) for turns in (300, 30))
        row("Resume and undo: 300 turns against 30", long, short, 10, "ms")
        long_evening(float(sys.argv[1]) if len(sys.argv) > 1 else 10)
