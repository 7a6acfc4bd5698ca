"""Tries listening once, for `doctor`."""

import time
from contextlib import closing

import numpy as np

from mackenzie_table.game.hearing import EarState, EarStatus
from mackenzie_voice.devices import open_microphone
from mackenzie_voice.microphones import MUTED_AFTER


def try_microphone(written: str) -> EarStatus:
    """It listens until there is any sound at all, or a fault."""
    with closing(open_microphone(written)) as microphone:
        deadline = time.monotonic() + MUTED_AFTER + 2
        while not (microphone.fault or microphone.ended) and time.monotonic() < deadline:
            piece = microphone.read()
            if piece and np.any(piece.samples):
                return EarStatus(EarState.LISTENS)
        return EarStatus(EarState.FAULTY, microphone.fault or "muted")
