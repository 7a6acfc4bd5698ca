"""Real Chromium as the camera, in front of the real command."""

import json
import shutil
import socket
import subprocess
from itertools import chain

import cv2
import numpy as np
import pytest

from mackenzie_vision import pictures
from tests.films import Hands, write_video
from tests.support import COMMAND
from tests.tui.pilot import ROLL, calibrated
from tests.web.browser import button, chromium, make_film, needs_browser, sees
from tests.web.served import Client, PhoneGame, eventually

pytestmark = [needs_browser, pytest.mark.skipif(shutil.which("ffmpeg") is None, reason="ffmpeg makes the films")]

# Chromium's stand-in has no torch and no focus. Like Safari, this one keeps awake only after a tap.
WITH_TORCH = """
  MediaStreamTrack.prototype.getCapabilities = () => ({torch: true, focusMode: ["continuous", "manual"]});
  MediaStreamTrack.prototype.applyConstraints = async (wish) => { window.wished = wish.advanced };
  let tapped = false;
  addEventListener("click", () => { tapped = true }, true);
  Object.defineProperty(navigator, "userActivation", {get: () => ({hasBeenActive: tapped})});
  navigator.wakeLock.request = async () => { if (!tapped) throw new Error(); window.awake = true; return {} };
"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def kit_from(kit, second):
    return "-ss", second, "-i", kit / "rolls.mp4", "-vf", "tpad=start=20:start_mode=clone:stop=150:stop_mode=clone"


def wizard_film(path, kit):
    """The kit's four rows, and then three throws of its film."""
    rows = [part for number in range(4) for part in ("-loop", 1, "-t", 3, "-i", kit / f"teach-0{number}.jpg")]
    throws = "-t", 16, "-i", kit / "rolls.mp4"
    return make_film(path, *rows, *throws, "-filter_complex", "concat=5,tpad=stop=250:stop_mode=clone")


def picture_at(video, second):
    capture = cv2.VideoCapture(str(video))
    capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * second)
    return capture.read()[1]


def camera_shows(page, picture):
    """Whether the game's newest frame is this picture. A die more or less changes hundreds of pixels."""
    reply = page.ask("picture")
    if reply.status != 200:
        return False
    shown = cv2.resize(pictures.decode(reply.body), picture.shape[1::-1])
    return np.count_nonzero(cv2.absdiff(shown, picture).max(axis=2) > 60) < 100


def milliseconds_for_frames(phone, count):
    began = phone.evaluate("performance.now()")
    for _ in range(count):
        phone.wait_for_event("request", lambda request: "/frame" in request.url)
    return phone.evaluate("performance.now()") - began


@pytest.mark.slow
def test_the_wizard_works_and_nine_throws_are_played_once_across_a_reload_and_a_cut(data, tmp_path, home):
    kit, film = data / "rendered/a", tmp_path / "film.mjpeg"
    throws = json.loads((kit / "rolls.json").read_text())
    rolls = [", ".join(map(" ".join, throw["dice"])) for throw in throws]
    whole = make_film(tmp_path / "whole.mjpeg", *kit_from(kit, 0))
    rest = make_film(tmp_path / "rest.mjpeg", *kit_from(kit, throws[1]["settled"] + 0.5))
    wizard_film(film, kit)
    with PhoneGame("--dice-only") as game, chromium(film) as browser:
        watcher = browser.open(game.url + "#watch")
        button(watcher, "Start").tap()
        sees(watcher, "Play your turn")
        button(watcher, "Camera").tap()
        button(watcher, "Calibrate: teach your dice").tap()
        sees(watcher, "FOOTPRINTS")
        phone = browser.open(game.url)
        for words in "HORSESHOE", "free throw", "Calibrated":
            sees(phone, words)
        sees(phone, "Play your turn")
        assert (home / "profiles/default.profile").exists()
        assert game.heard.rolls == []

        whole.replace(film)
        phone.reload()
        eventually(lambda: len(game.heard.rolls) == 2)
        rest.replace(film)
        reloads = game.notes("loading again")
        phone.reload()
        eventually(lambda: len(game.heard.rolls) == 7)
        assert game.notes("loading again") > reloads

        phone.context.set_offline(True)
        sees(watcher, "The phone does not answer")
        sees(phone, "The connection to the computer is lost")
        phone.context.set_offline(False)
        eventually(lambda: len(game.heard.rolls) >= 9)
        cleared = picture_at(kit / "rolls.mp4", throws[-1]["gone"] + 1.5)
        probe = Client(game.url)
        eventually(lambda: camera_shows(probe, cleared))
        assert game.heard.rolls == rolls
        sees(phone, "Turn 9")


@pytest.mark.slow
def test_a_page_that_films_spares_the_battery_and_mends_a_locked_screen(tmp_path):
    film = make_film(tmp_path / "film.mjpeg", "-f", "lavfi", "-i", "smptebars=640x480:d=1")
    with PhoneGame() as game, chromium(film) as browser:
        phone = browser.open(game.url, script=WITH_TORCH)
        eventually(lambda: game.notes("works again"))
        button(phone, "Tap once, so that the screen stays on").tap()
        button(phone, "Camera").tap()
        button(phone, "Torch").tap()
        button(phone, "Lock the focus").tap()
        assert phone.evaluate("[awake, wished]") == [True, [{"torch": True}, {"focusMode": "manual"}]]

        eventually(lambda: milliseconds_for_frames(phone, 3) > 900)  # It has noticed that nothing moves.
        sent = 6
        assert sent <= 2 + milliseconds_for_frames(phone, sent) / 500

        phone.evaluate(HIDE, True)
        eventually(lambda: game.notes("locked"))
        mended = game.notes("works again")
        phone.evaluate(HIDE, False)
        eventually(lambda: game.notes("works again") > mended)


@pytest.mark.slow
def test_a_forbidden_camera_is_named_on_both_screens():
    with (
        PhoneGame() as game,
        chromium(None, "--use-fake-device-for-media-stream", "--deny-permission-prompts") as browser,
    ):
        sees(browser.open(game.url), "may not use the camera")
        eventually(lambda: game.notes("may not use the camera"))


@pytest.mark.slow
def test_a_page_that_is_left_open_films_for_one_command_after_another(tmp_path):
    hands = Hands()
    calibrated()
    clip = write_video(tmp_path / "throw.mp4", chain(hands.rest(2), hands.throw(ROLL), hands.rest(3)))
    with socket.create_server(("127.0.0.1", 0)) as free:
        place = f"127.0.0.1:{free.getsockname()[1]}"

    def started(*arguments):
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([*COMMAND, *arguments, "--listen", place], encoding="utf-8", **pipes)

    with chromium(make_film(tmp_path / "film.mjpeg", "-i", clip)) as browser:
        with started("relight", "--camera", "phone") as relight:
            phone = browser.open(relight.stderr.readline().split()[-1])
            sees(phone, "Throw one die of each colour")
            assert relight.wait(100) == 0
        sees(phone, "The program has ended")
        with started("watch", "phone") as watch:
            line = watch.stdout.readline()
            watch.terminate()
        assert sorted(line.strip().partition(": ")[2].split(", ")) == sorted(ROLL.split(", "))
