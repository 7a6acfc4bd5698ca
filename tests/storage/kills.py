"""Kills a running game at random moments, resumes it, and counts the turns that were lost."""

import random
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from tests.support import Running


def kill_and_resume(game: Path, rng: random.Random) -> tuple[int, int]:
    """The turns found on resuming, and the most that were confirmed before the next kill."""
    with Running("--no-camera", "--dice-only", "--game", game) as running:
        found = running.until()["turns"]
        threading.Timer(rng.uniform(0, 0.15), running.process.kill).start()
        with suppress(OSError, ValueError):  # The kill may cut a line short.
            running.type("\n".join(["roll"] * 300))
            running.until(lambda event: False)
        return found, running.heard.state["turns"]


def lost_turns(kills: int) -> tuple[int, int]:
    """How many were lost, of how many confirmed."""
    rng, lost, total = random.Random(0), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for first in range(0, kills, 10):
            game, confirmed = Path(folder) / f"{first}.game", 0
            for _ in range(min(10, kills - first) + 1):  # The last one only checks the kill before it.
                found, latest = kill_and_resume(game, rng)
                lost, confirmed = lost + max(0, confirmed - found), latest
            total += found
    return lost, total
