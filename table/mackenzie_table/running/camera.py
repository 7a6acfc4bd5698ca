"""The source of frames, and the mode that gets them."""

import logging

from mackenzie_table.files import certificates
from mackenzie_table.files.reports import Recorder
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.records import Settings
from mackenzie_table.running.modes.base import Mode
from mackenzie_table.running.page_control import Phone
from mackenzie_table.running.port import CameraState
from mackenzie_table.running.table import Outcome
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources import (
    CameraFault,
    Frame,
    Source,
    is_phone,
    list_cameras,
    open_source,
    untrusted_certificate,
)
from mackenzie_vision.sources.video import VideoFile

log = logging.getLogger("mackenzie")


def open_camera(written: str, phone: Phone | None) -> Source:
    return phone.camera() if phone and is_phone(written) else open_source(written, certificates.is_trusted)


def first_webcam() -> str:
    for camera in list_cameras():
        return camera.name
    raise SourceError("I find no webcam. Plug one in, and try again")


def first_camera(written: str | None, chosen: Settings, phone: Phone | None = None) -> Source | None:
    if written is not None:
        return open_camera(written, phone)
    try:
        name = chosen.camera or next((camera.name for camera in list_cameras()), None)
        return open_camera(name, phone) if name else None
    except SourceError as error:
        log.warning("%s", error)
        return None


class Camera:
    def __init__(self, source: Source | None) -> None:
        self.source = source
        self._mode = Mode()
        self.recorder = Recorder()
        self.frame: Frame | None = None
        self.fault: CameraFault | None = None

    @property
    def mode(self) -> Mode:
        """The one that was chosen, or the one that it has handed the camera to."""
        return self._mode.successor or self._mode

    @property
    def waits(self) -> bool:
        source = self.source
        if source is None or source.ended:
            return True
        return not source.live and self.frame is not None and self.mode.holds_video

    @property
    def state(self) -> CameraState:
        source, frame = self.source, None if self.fault else self.frame
        certificate = untrusted_certificate(source)
        return CameraState(
            name=source.name if source else None,
            live=bool(source and source.live),
            fault=self.fault,
            mode=self.mode.kind,
            overlay=self.mode.overlay,
            works=frame is not None,
            waits=self.waits,
            picture=frame.picture if frame else None,
            certificate=certificate.sha256 if certificate else None,
        )

    def trust(self, fingerprint: str) -> None:
        """Trusts the camera's certificate, if it is the one that the player was shown."""
        certificate = untrusted_certificate(self.source)
        if certificate and certificate.sha256 == fingerprint:
            certificates.trust(certificate)

    def use_source(self, source: Source | None) -> None:
        old, self.source = self.source, source
        self.frame = self.fault = None
        if old and old is not source:
            old.close()

    def use_mode(self, mode: Mode) -> list[Outcome]:
        """Switches to the mode, and gives it the latest frame at once."""
        mode.go_on_from(self.mode)
        self._mode = mode
        return mode.see(self.frame) if self.frame and not self.fault else []

    def read(self) -> Frame | None:
        """The next frame, or None if none comes within a moment."""
        frame = self.source.read() if self.source else None
        self.frame = frame or self.frame
        return frame

    def see(self, frame: Frame) -> list[Outcome]:
        before = self.mode.camera and self.mode.camera.at_rest
        outcomes, camera = self.mode.see(frame), self.mode.camera
        at_rest = camera.at_rest if camera else None
        dice = [die.as_json() for die in at_rest.dice.values()] if at_rest and at_rest is not before else None
        moves, live = camera is None or camera.tracker.stirring, not isinstance(self.source, VideoFile)
        self.recorder.add(frame, moves, dice, live)
        return outcomes

    def news(self) -> list[Note]:
        if self.source is None or self.source.fault is self.fault:
            return []
        self.fault = self.source.fault
        return self.complaint() or [Note(Remark.CAMERA_BACK)]

    def complaint(self) -> list[Note]:
        if not (self.source and self.fault):
            return []
        return [Note(Remark.CAMERA_FAULT, {"fault": self.fault, "camera": self.source.name}, urgent=True)]
