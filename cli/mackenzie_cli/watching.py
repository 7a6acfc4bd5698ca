"""Takes frames from a source for the commands that have no game, and says what is wrong with it."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing

from mackenzie_cli.output import complain
from mackenzie_table.game.records import Settings
from mackenzie_table.telling import faults
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources import CameraFault, Frame, Source, ask_permission, is_file_name, open_source
from mackenzie_vision.sources.live import FAULT_DELAY

_WORTH_WAITING = {
    CameraFault.STARTING,
    CameraFault.NO_KEY_FRAME,
    *(fault for fault in CameraFault if "PAGE" in fault.name),
}
"""The first two end by themselves, one way or the other. The page's faults are for the player to end."""
_SLOWEST_ANSWER = 7.0
"""Seconds until a server that does not answer is given up."""


def opened(
    written: str | None, chosen: Settings, listen: str | None = None, task: str = ""
) -> AbstractContextManager[Source | None]:
    """The source that was asked for, or else the usual camera. None if there is none. A phone shows the `task`."""
    if written and is_file_name(written):
        return closing(open_source(written))
    from mackenzie_cli.page import camera_or_page  # It brings in the game, which would slow the start for a file.

    ask_permission(written or chosen.camera)
    return camera_or_page(written, chosen, listen, task)


def frames_of(source: Source, persists: bool = False) -> Iterator[Frame]:
    """Until it ends or is closed. A fault is an error, unless it is worth waiting for.

    If it `persists`, it also sits out darkness, a fault in the first seconds, and any fault once there was a frame.
    """
    start = time.monotonic()
    told, seen = None, False
    while not source.ended:
        frame, fault = source.read(), source.fault
        if fault in _WORTH_WAITING or (persists and (seen or fault is CameraFault.BLACK)):
            if fault and fault is not told:
                complain(faults.fault(fault, source.name))
            told = fault
        elif fault and frame is None:
            grace = _SLOWEST_ANSWER if fault is CameraFault.UNREACHABLE else FAULT_DELAY if persists else 0.0
            if time.monotonic() - start >= grace:
                raise SourceError(faults.fault(fault, source.name))
        if frame:
            seen = True
            yield frame
