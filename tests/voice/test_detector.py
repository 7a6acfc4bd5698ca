"""Finding speech in an endless stream."""

import shutil

import numpy as np
import pytest

from mackenzie_simulation.room import Room
from mackenzie_voice.vad import BLOCK, BLOCK_TIME, SpeechCollector
from tests.voice import voices
from tests.voice.trials import kitchen_noise


@pytest.mark.skipif(not shutil.which("flite"), reason="flite, which makes the test speech, is not installed")
@pytest.mark.parametrize("words", ["No.", "Two rivers, one mountain, four points."])
def test_a_phrase_is_found_from_its_start_after_a_minute_of_noise(data, words):
    room, speech = Room(np.random.default_rng(0)), SpeechCollector()
    room.noise = kitchen_noise()
    while room.time < 60:
        speech.feed(room.until(room.time + BLOCK_TIME))
    speech.clear()
    said = voices.spoken(words, "flite:awb")
    room.play("player", said)
    for _ in range(np.flatnonzero(np.abs(said) > 0.02)[0] // BLOCK + round(0.25 / BLOCK_TIME)):
        speech.feed(room.until(room.time + BLOCK_TIME))
    assert speech.has_speech
