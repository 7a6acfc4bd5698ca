"""The phone's page, on the loopback address: `delays`, `slow MBITS...`, `memory [MINUTES]`, or `start COMMIT`."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from difflib import SequenceMatcher
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import cv2

from benchmarks import DATA
from benchmarks.measuring import HEADER, peak_megabytes, row
from tests.films import jpeg
from tests.support import COMMAND, mackenzie
from tests.terminal import Terminal
from tests.web.browser import LAPTOP, button, chromium, limit_upload, make_film
from tests.web.served import Client, PhoneGame, eventually

KIT = DATA / "rendered/a"
_TAPS, _STARTS = 20, 25
_FRAME_GAP, _WATCHING_GAP = 1 / 15, 0.2
_WARMING_UP = 0.1
"""The share of the run after which memory is to be flat."""

# A corner of the film is white for a second from each moment of rest. All times are by the system's clock.
_STOPWATCH = """
  Object.assign(window, {rests: [], shown: [], tapped: []});
  addEventListener("pointerup", () => tapped.push(Date.now()), true);
  addEventListener("DOMContentLoaded", () => {
    const painted = () => requestAnimationFrame(() => setTimeout(() => shown.push(Date.now())));
    new MutationObserver(painted).observe(document.getElementById("title"), {childList: true});
    const video = document.getElementById("filming");
    const corner = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
    let was = false;
    const look = () => {
      corner.drawImage(video, 2, 2, 2, 2, 0, 0, 1, 1);
      const white = corner.getImageData(0, 0, 1, 1).data.every((level) => level > 230);
      if (white && !was) rests.push(Date.now());
      was = white;
      video.requestVideoFrameCallback(look);
    };
    video.requestVideoFrameCallback(look);
  });
"""
_WEIGH_FRAMES = """
  window.sizes = [];
  const fetching = fetch;
  fetch = (url, how) => { if (url.startsWith("frame")) sizes.push(how.body.length); return fetching(url, how) };
"""


class _Timed(list[Any]):
    """Line mode's events, with the moment at which each came."""

    def append(self, event: Any) -> None:
        event["at"] = time.time() * 1000
        super().append(event)


def delays(folder: Path) -> None:
    rests = [throw["settled"] for throw in json.loads((KIT / "rolls.json").read_text())]
    moments = "+".join(f"between(t,{rest - 0.01},{rest + 1})" for rest in rests)
    marking = f"drawbox=0:0:8:8:white:fill:enable='{moments}',tpad=start=45:start_mode=clone:stop=450:stop_mode=clone"
    film = make_film(folder / "film.mjpeg", "-i", KIT / "rolls.mp4", "-vf", marking)
    with PhoneGame("--dice-only") as game, chromium(film) as browser:
        game.heard.events = _Timed(game.heard.events)
        remote = browser.open(game.url + "#watch", script=_STOPWATCH)
        browser.open(game.url + "#watch", LAPTOP)
        phone = browser.open(game.url, script=_STOPWATCH)
        eventually(lambda: len(game.heard.rolls) == len(rests), 120)
        phone.wait_for_timeout(8000)
        rested, shown = phone.evaluate("rests"), remote.evaluate("shown.splice(0)")
        _delay_row("A roll, from rest to the page", rested, shown, [each["at"] for each in game.heard.of("roll")], 0.5)

        game.heard.events.clear()
        for _ in range(_TAPS):
            button(remote, "Roll for him").tap()
            remote.wait_for_timeout(600)
        tapped, shown = remote.evaluate("[tapped, shown]")
        _delay_row("A tap, to its effect", tapped, shown, [each["at"] for each in game.heard.of("roll")], 0.2)


def _delay_row(work: str, causes: list[float], shown: list[float], in_line_mode: list[float], limit: float) -> None:
    page, lines = (
        [(end - start) / 1000 for start, end in zip(causes, ends, strict=True)] for ends in (shown, in_line_mode)
    )
    met = "yes" if max(page) <= limit else "no"
    print(
        f"{work}: median {median(page):.2f} s, worst {max(page):.2f} s of {len(page)}; at most {limit} s: {met}. "
        f"Line mode beside it: median {median(lines):.2f} s, worst {max(lines):.2f} s."
    )


def slow(folder: Path, rates: list[float]) -> None:
    """The kit's film at 1920×1080 with a sensor's noise, through an uplink of each rate in Mbit/s."""
    noisy = "scale=1920:1080,noise=c0s=7:c0f=t,tpad=start=30:stop=150"  # Black, by which its end is known.
    film = make_film(folder / "film.mjpeg", "-i", KIT / "rolls.mp4", "-vf", noisy)
    for rate in rates:
        print(f"{rate} Mbit/s: {_play_through(film, rate)}")


def _play_through(film: Path, rate: float) -> str:
    truth = [", ".join(map(" ".join, throw["dice"])) for throw in json.loads((KIT / "rolls.json").read_text())]
    with PhoneGame("--dice-only", "--new") as game, chromium(film) as browser:
        phone = browser.open(game.url + "#watch", script=_WEIGH_FRAMES)
        limit_upload(phone, rate * 1e6)
        button(phone, "Use this device as the camera").tap()
        began = time.monotonic()
        eventually(lambda: game.heard.rolls)
        before = game.notes("is black")
        while game.notes("is black") == before:
            phone.wait_for_timeout(500)
        seconds, sizes, played = time.monotonic() - began, phone.evaluate("sizes"), game.heard.rolls
    right = sum(block.size for block in SequenceMatcher(None, truth, played).get_matching_blocks())
    return (
        f"{len(sizes) / seconds:.1f} frames a second of {median(sizes) / 1e3:.0f} kB, in {seconds:.0f} s. "
        f"{right} of {len(truth)} throws right, {len(played) - right} wrong."
    )


def memory(minutes: float) -> None:
    """The real screen, and three scripted pages in real time: one sends the kit's film at 1920×1080, and two watch."""
    capture, frames = cv2.VideoCapture(str(KIT / "rolls.mp4")), []
    while (picture := capture.read()[1]) is not None:
        frames.append(jpeg(cv2.resize(picture, (1920, 1080))))
    with PhoneGame("--dice-only") as first:  # It leaves a game to resume, and the key.
        first.type("roll")
        eventually(lambda: first.heard.rolls)
        url = first.url
    screen = Terminal([*COMMAND, "play", "--no-speech", "--camera", "phone", "--listen", Client(url).parts.netloc])
    screen.until("Scan this")
    before, over = screen.process.memory_info().rss / 1e6, threading.Event()
    for page, work in (0, _follow), (1, _follow), (2, _follow), (1, _watch), (2, _watch):
        threading.Thread(target=work, args=(Client(url, page), over), daemon=True).start()
    camera, sizes, began = Client(url, 0), [], time.monotonic()
    for number, frame in zip(range(round(minutes * 60 / _FRAME_GAP)), cycle(frames)):
        time.sleep(max(0, began + number * _FRAME_GAP - time.monotonic()))
        assert camera.frame(frame) == 204
        sizes.append(screen.process.memory_info().rss / 1e6)
    over.set()
    part = round(len(sizes) * _WARMING_UP)
    print(f"{len(sizes)} frames, {camera.view()['title']}.\n{HEADER}")
    peak = peak_megabytes(screen.process)
    print(f"| Peak memory | {peak:.0f} MB | {before:.0f} MB | | 450 MB | {'yes' if peak < 450 else 'no'} |")
    row("The last tenth, against the second", median(sizes[-part:]), median(sizes[part : 2 * part]), 1.05, "MB")
    print(f"Quitting took {screen.quit():.2f} s.")


def _follow(page: Client, over: threading.Event) -> None:
    version = ""
    while not over.is_set():
        version = json.loads(page.ask(f"state?after={version}").body)["version"]


def _watch(page: Client, over: threading.Event) -> None:
    while not over.wait(_WATCHING_GAP):
        page.ask("picture")


def start(folder: Path, commit: str) -> None:
    """Until the first screen, without the page and without listening. The two take turns."""
    trees = {}
    for name in commit, "HEAD":
        (folder / name).mkdir()
        archive = subprocess.run(["git", "archive", name], capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder / name], input=archive, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder / name], check=True)
        trees[name] = os.pathsep.join(str(each.parent) for each in (folder / name).glob("*/mackenzie_*"))
    seconds: dict[str, list[float]] = {name: [] for name in trees}
    sizes = {}
    for _ in range(_STARTS):
        for name, path in trees.items():
            os.environ.update(PYTHONPATH=path, MACKENZIE_HOME=str(folder / name / "home"))
            screen = Terminal([*COMMAND, "play", "--no-camera", "--no-speech"])
            seconds[name].append(screen.until("Set up for"))
            sizes[name] = peak_megabytes(screen.process)
            screen.quit()
    print(HEADER)
    row("The first screen", median(seconds["HEAD"]), median(seconds[commit]), 1.05)
    row("Its memory", sizes["HEAD"], sizes[commit], 1.05, "MB")


def main() -> None:
    what, *details = sys.argv[1:] or ["delays"]
    with tempfile.TemporaryDirectory() as name:
        os.environ.update(MACKENZIE_HOME=f"{name}/home", LANGUAGE="en")
        if what == "start":
            start(Path(name), *details)
            return
        assert mackenzie("calibrate", "--from", KIT / "teach.csv").returncode == 0
        if what == "memory":
            memory(float(details[0]) if details else 60)
        elif what == "slow":
            slow(Path(name), [float(each) for each in details])
        else:
            delays(Path(name))


if __name__ == "__main__":
    main()
