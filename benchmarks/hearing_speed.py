"""Times listening in the real program, with a microphone and a camera that play in real time. Needs Linux."""

import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, takewhile
from pathlib import Path
from statistics import median

import numpy as np
import soxr

from benchmarks.measuring import HEADER, cpu_over, limit_row, peak_megabytes
from mackenzie_calibration import books, profiles
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.cards import Card
from mackenzie_simulation import room
from mackenzie_simulation.cards import deck
from mackenzie_simulation.scene import Rig
from mackenzie_voice import install
from mackenzie_voice.sounds import RATE, Samples
from tests.films import Hands, MjpegServer, jpeg, profile_of
from tests.support import COMMAND, Running
from tests.terminal import Terminal
from tests.voice import cases, voices
from tests.voice.trials import kitchen_noise

_VOICE, _CARDS, _GAP = "flite:slt", 8, 3.0
_LISTEN = "--new", "--no-speech", "--microphone", "default"


def _spoken_cards() -> tuple[Samples, list[float]]:
    """Each is taken back with a "no". Also returns when each phrase's last word ends."""
    discoveries = [case for case in cases.seeded(cases.card, "en", _VOICE, 30) if case.about == "discovery"]
    place = room.Room(np.random.default_rng(0))
    place.noise = kitchen_noise()
    sound, ends = [place.until(_GAP)], []
    for text in (text for case in discoveries[:_CARDS] for text in (case.text, "No")):
        speech = voices.spoken(f"{text}.", _VOICE)
        place.play("player", speech)
        ends.append(place.time + np.flatnonzero(np.abs(speech) > 0.02)[-1] / RATE)
        sound.append(place.until(ends[-1] + _GAP))
    return np.concatenate(sound), ends


def _play_into_microphone(samples: Samples) -> Path:
    path = Path(os.environ["PLAYED_SOUND"])
    np.save(path, soxr.resample(samples, RATE, 48_000))
    return path.with_suffix(".start")


@contextmanager
def _camera(rig: Rig) -> Iterator[str]:
    """An arm keeps reaching into the tray."""
    hands, serving = Hands(rig), [True]
    profiles.replace_dice(profiles.SHELF.named("default"), profile_of(rig).samples)
    frames = [jpeg(picture) for film in (hands.do(lambda: None), hands.rest(3)) for picture in film]
    with MjpegServer() as server:
        threading.Thread(target=server.play, args=(takewhile(lambda _: serving, cycle(frames)),), daemon=True).start()
        yield server.address
        serving.clear()


def answering() -> None:
    sound, ends = _spoken_cards()
    started, delays = _play_into_microphone(sound), list[float]()
    with _camera(Rig(1280, 720, 50, style=1)) as address, Running("--camera", address, *_LISTEN) as game:
        while len(delays) < len(ends) and game.until(lambda event: event["event"] == "heard"):
            now = time.monotonic() - float(started.read_text())
            if now > len(sound) / RATE:
                break
            delays.append(now - max(end for end in ends if end < now))
    limit_row(f"Last word to its effect, median of {len(delays)}, with a 720p camera", median(delays), 1.5, "s")
    limit_row("The longest of those", max(delays), 1.5, "s")


def idling() -> None:
    _play_into_microphone(np.random.default_rng(0).normal(0, 0.002, 10 * RATE).astype(np.float32))
    for work, options, sign in ("off", _LISTEN[:2], "Press Enter"), ("on, in a quiet room", _LISTEN, "is listening"):
        terminal = Terminal([*COMMAND, "--no-camera", *options])
        terminal.until(sign)
        terminal.press(b"\r")
        time.sleep(4)
        limit_row(
            f"The play screen with no camera, listening {work}", 10 * cpu_over(terminal.process, 10), 5, "% of a core"
        )
        terminal.quit()


def remembering() -> None:
    _play_into_microphone(_spoken_cards()[0])
    sides: set[Card] = {sides[0] for sides in deck(np.random.default_rng(0), 150)}
    books.change(books.SHELF.named("default"), lambda book: taught_book(sides)[:110])
    with _camera(Rig(1920, 1080, 60, style=1)) as address:
        terminal = Terminal([*COMMAND, "--camera", address, *_LISTEN])
        terminal.until("Press Enter")
        terminal.press(b"\r")
        terminal.until("I heard")
        time.sleep(20)
        limit_row("Peak memory, listening, at 1080p with 110 card sides", peak_megabytes(terminal.process), 800, "MB")
        terminal.quit()


if __name__ == "__main__":
    print(HEADER)
    paths = Path(__file__).parents[1] / "tests/voice/played_microphone", os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = os.pathsep.join(map(str, filter(None, paths)))
    os.environ["MACKENZIE_HEARING_MODEL"] = str(install.checked_folder())
    for part in answering, idling, remembering:
        with tempfile.TemporaryDirectory() as folder:
            os.environ |= {"MACKENZIE_HOME": folder, "LANGUAGE": "en", "PLAYED_SOUND": f"{folder}/sound.npy"}
            part()
