"""Prints the speed table. Each run takes turns with its baseline. Needs Linux.

`read` and `watch` are the worst of three runs, and the other ratios the median of five.
"""

import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, takewhile
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from benchmarks import DATA
from benchmarks.measuring import HEADER, cpu_over, limit_row, peak_megabytes, row, usage
from mackenzie_calibration import books, profiles
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.notation import read_card
from mackenzie_simulation.cards import deck, printed
from mackenzie_simulation.scene import Rig
from tests.films import Hands, MjpegServer, jpeg, profile_of
from tests.support import COMMAND
from tests.terminal import Terminal

DECODE_PICTURES = "import sys, cv2\nfor name in sys.argv[1:]: cv2.imread(name)"
DECODE_VIDEO = "import sys, cv2\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"
BUILT = Path(__file__).parents[1] / "dist/MacKenzie/mackenzie"
ROLL = "red footprints, blue journal, grey horseshoe"


def in_turn(measured: Callable[[], float], baseline: Callable[[], float], runs: int = 5) -> tuple[float, float]:
    ours, theirs = zip(*((measured(), baseline()) for _ in range(runs)), strict=True)
    return median(ours), median(theirs)


def worst_of_three(measured: Callable[[], float], baseline: Callable[[], float]) -> tuple[float, float]:
    """The run with the highest ratio."""
    return max(((measured(), baseline()) for _ in range(3)), key=lambda pair: pair[0] / pair[1])


def teach(folder: str) -> None:
    usage([*COMMAND, "calibrate", "--from", DATA / folder / "teach.csv"])


def per_picture(command: list[object], pictures: list[Path], times: int) -> float:
    """Start-up is taken out by subtracting a run on one picture."""
    many, one = usage([*command, *pictures * times])[0], usage([*command, pictures[0]])[0]
    return (many - one) / (len(pictures) * times - 1)


def reading() -> None:
    teach("photos/oblique")
    pictures = sorted((DATA / "photos/oblique").glob("*.jpg"))
    times = worst_of_three(
        lambda: 1000 * per_picture([*COMMAND, "read"], pictures, 3),
        lambda: 1000 * per_picture([sys.executable, "-c", DECODE_PICTURES], pictures, 3),
    )
    row("`read`, CPU time a 720p photograph", *times, 2.5, "ms")


def cpu_time(*command: object) -> float:
    return usage(command)[0]


def watching() -> None:
    for video in "rendered/a/rolls.mp4", "rendered/b/rolls.mp4", "photos/throws/shaky.mp4":
        teach(video.rpartition("/")[0])
        watch = partial(cpu_time, *COMMAND, "watch", DATA / video)
        decode = partial(cpu_time, sys.executable, "-c", DECODE_VIDEO, DATA / video)
        row(f"`watch` on `{video}`, CPU time", *worst_of_three(watch, decode), 2)


def starting() -> None:
    def first_screen(text: str, program: Sequence[object] = COMMAND) -> float:
        terminal = Terminal([*program, "--no-speech"])
        try:
            return terminal.until(text)
        finally:
            terminal.quit()

    def importing() -> float:
        return usage([sys.executable, "-c", "import cv2, onnxruntime, textual.app"])[1]

    welcome = partial(first_screen, "Where is the camera?")
    row("Start to the first screen", *in_turn(welcome, importing), 2)
    if BUILT.exists():
        row("The built program's, against the installed one's", *in_turn(partial(welcome, [BUILT]), welcome), 1.5)
    usage([*COMMAND, "--json", "--no-camera"])
    row("Start to a resumed game", *in_turn(partial(first_screen, "Which discovery"), importing), 2)


def _at_the_table(rig: Rig, server: MjpegServer, *options: str) -> Terminal:
    profiles.replace_dice(profiles.SHELF.named("default"), profile_of(rig).samples)
    terminal = Terminal([*COMMAND, "--new", "--no-speech", "--camera", server.address, *options])
    terminal.until("Press Enter")
    terminal.press(b"\r")
    return terminal


def idling() -> None:
    rig = Rig(1280, 720, 50, style=1)
    hands, serving = Hands(rig), [True]
    hands.scene.dice = hands.land(ROLL)
    frames = takewhile(lambda frame: serving, cycle([jpeg(picture) for picture in hands.rest(2)]))
    with MjpegServer() as server:
        threading.Thread(target=server.play, args=(frames, 30), daemon=True).start()
        terminal = _at_the_table(rig, server, "--dice-only")
        decoding = psutil.Popen([sys.executable, "-c", DECODE_VIDEO, server.address])
        time.sleep(8)
        times = in_turn(lambda: cpu_over(terminal.process, 3), lambda: cpu_over(decoding, 3))
        row("Play screen on a still 720p stream at 30 fps, CPU time in 3 s", *times, 2)
        decoding.kill()
        serving.clear()
        server.switch("hang")
        start = time.perf_counter()
        terminal.until("is lost")
        limit_row("Naming a hung stream on the screen", time.perf_counter() - start, 5, "s")
        limit_row("Quitting while it hangs", terminal.quit(), 2, "s")


def _grow_book(size: int) -> None:
    extra = taught_book({sides[0] for sides in deck(np.random.default_rng(0), 150)})
    books.change(books.SHELF.named("default"), lambda book: (book + extra)[:size])


def finding_cards() -> None:
    rows = [line.split(",") for line in (DATA / "cards/teach.csv").read_text().splitlines()[1:]]
    for image, _, _, card in rows:
        usage([*COMMAND, "cards", "add", card, DATA / "cards" / image])
    _grow_book(110)
    books.change(books.SHELF.named("ten"), lambda book: books.load(books.SHELF.named("default"))[:10])
    pictures = sorted((DATA / "cards").glob("test-*.jpg"))[:5]

    def seconds_each(book: str) -> float:
        return usage([*COMMAND, "cards", "find", "--book", book, *pictures])[1] / len(pictures)

    large, small = in_turn(partial(seconds_each, "default"), partial(seconds_each, "ten"), runs=3)
    row("`cards find`, a 1080p picture: 110 sides against 10, start-up included", large, small, 3)
    limit_row("The same with 110 sides", large, 2, "s")


def remembering() -> None:
    rig = Rig(1920, 1080, 60, style=1)
    hands = Hands(rig)
    _grow_book(110)
    card = read_card(books.load(books.SHELF.named("default"))[-1].name)
    films = hands.rest(3), hands.show(printed(card)), hands.rest(3), hands.take_away(), hands.turns(ROLL), hands.rest(1)
    frames = [jpeg(picture) for film in films for picture in film]
    with MjpegServer() as server:
        terminal = _at_the_table(rig, server)
        server.play(frames * 3)
        terminal.until("Turn 1")
        limit_row("Peak memory in a game at 1080p, with 110 card sides", peak_megabytes(terminal.process), 400, "MB")
        terminal.quit()


if __name__ == "__main__":
    print(HEADER)
    for part in reading, watching, starting, idling, finding_cards, remembering:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as folder:
                os.environ |= {"MACKENZIE_HOME": folder, "LANGUAGE": "en"}
                part()
