"""Simulated tables in front of the real pipeline."""

import http.server
import threading
import time
from functools import cache
from itertools import count

import cv2
import numpy as np

from mackenzie_cli.simulated import taught_profile
from mackenzie_engine.notation import read_dice
from mackenzie_simulation import gestures
from mackenzie_simulation.scene import Paper, Rig, Scene, scattered
from mackenzie_table.files.memory import Memory
from mackenzie_table.running.commands import CameraMode, UseMode
from mackenzie_vision.sources import Frame
from tests.support import Seat, told

RIG = Rig(640, 480, 40, style=2)
profile_of = cache(taught_profile)


class Hands:
    """What a player does at a scene. Each gesture is a film."""

    def __init__(self, rig=RIG, seed=0):
        self.scene, self.rng = Scene(rig), np.random.default_rng(seed)
        self.tray = np.array([(0.5, 0.5), rig.extent - 0.5])

    def rest(self, seconds=0.5):
        return gestures.rest(self.scene, seconds)

    def land(self, dice):
        return scattered(self.rng, list(read_dice(dice)), self.tray, self.scene.dice)

    def throw(self, dice):
        yield from gestures.throw(self.scene, self.rng, self.land(dice) if isinstance(dice, str) else dice)
        yield from self.rest()

    def do(self, action, at=None, linger=0):
        yield from gestures.reach(self.scene, at or tuple(self.tray.mean(axis=0)), action, linger)
        yield from self.rest()

    def lay(self, dice):
        return self.do(lambda: setattr(self.scene, "dice", list(dice)))

    def scoop(self):
        return self.lay([])

    def turns(self, *rolls):
        yield from self.rest()
        for roll in rolls:
            yield from self.throw(roll)
            yield from self.scoop()

    def show(self, sprite, width=4.0, at=None):
        paper = Paper(sprite, at or tuple(self.tray.mean(axis=0)), self.rng.uniform(0, 7), width)
        return self.do(lambda: self.scene.on_top.append(paper))

    def take_away(self):
        return self.do(self.scene.on_top.clear)


class FedSource:
    """A camera that gives the frames that a test hands it."""

    name, live, ended, fault = "test camera", True, False, None

    def __init__(self):
        self.waiting, self._numbers = [], count()

    def read(self):
        if not self.waiting:
            time.sleep(0.01)
            return None
        return Frame(self.waiting.pop(0), next(self._numbers) / gestures.FRAME_RATE)

    def skip(self, seconds):
        self._numbers = count(next(self._numbers) + round(seconds * gestures.FRAME_RATE))

    def close(self):
        self.ended = True


class CameraSeat(Hands, Seat):
    """A game under a camera."""

    def __init__(self, *lines, rig=RIG, dice_only=False, memory=None, **rules):
        Hands.__init__(self, rig)
        self.set_table()
        self.source = FedSource()
        memory = memory or Memory(profile_of(rig))
        Seat.__init__(self, *lines, dice_only=dice_only, memory=memory, source=self.source, **rules)
        self.see(self.rest())

    def set_table(self):
        """Before the camera first sees it."""

    @property
    def at_rest(self):
        return self.session.camera.mode.camera.at_rest

    def look_afresh(self):
        self.session.camera.frame = None
        self.say(UseMode(CameraMode.HOLD), UseMode(CameraMode.PLAY))

    def see(self, *films, patient=True):
        """Unless it is `patient`, the frames go by before any card in them has been read."""
        self.events.clear()
        for film in films:
            for picture in film:
                self.source.waiting.append(picture)
                while self.source.waiting:
                    assert not patient or self.host.cards.wait_until_idle(60)
                    self.host.step()
        return told(self.events)


def write_video(path, film):
    writer = None
    for picture in film:
        writer = writer or cv2.VideoWriter(
            str(path), cv2.VideoWriter.fourcc(*"mp4v"), gestures.FRAME_RATE, picture.shape[1::-1]
        )
        writer.write(picture)
    writer.release()
    return path


def jpeg(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


class MjpegServer:
    """On the loopback address. `mode` is `serve`, `cut` or `hang`; `login` is the header that it wants."""

    def __init__(self, login=None):
        self.mode, self.connected = "serve", threading.Event()
        self._frame, self._news = None, threading.Condition()
        outer = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                if login and self.headers["Authorization"] != login:
                    self.send_error(401)
                    return
                try:
                    outer._serve(self)
                except OSError:
                    return

            def log_message(self, *arguments):
                return

        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/video"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.switch("cut")
        self._server.shutdown()
        self._server.server_close()

    def switch(self, mode):
        with self._news:
            self.mode = mode
            self.connected.clear()
            self._news.notify_all()

    def play(self, frames, rate=gestures.FRAME_RATE):
        """In real time, whether or not anyone watches."""
        start = time.monotonic()
        for number, frame in enumerate(frames):
            content = frame if isinstance(frame, bytes) else jpeg(frame)
            start = max(start, time.monotonic() - number / rate - 0.05)
            time.sleep(max(0, start + number / rate - time.monotonic()))
            with self._news:
                self._frame = content
                self._news.notify_all()

    def _serve(self, request):
        if self.mode == "serve":
            request.send_response(200)
            request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            request.end_headers()
            self.connected.set()
        while self.mode == "serve":
            with self._news:
                frame = self._frame if self._news.wait(0.2) and self.mode == "serve" else None
            if frame:
                request.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + frame + b"\r\n")
        with self._news:  # A hung connection stays open and silent, even after the server has recovered.
            self._news.wait_for(lambda: self.mode == "cut", 60)
