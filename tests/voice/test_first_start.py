"""From an empty data folder to his first turn, by voice."""

import pytest

from mackenzie_voice.microphones import StreamMicrophone
from mackenzie_voice.sounds import RATE
from tests.films import Hands
from tests.tui.pilot import playing
from tests.tui.test_first_start import FIRST_START, THROW, plug_in_webcam
from tests.voice.recordings import sound


@pytest.mark.slow
async def test_a_player_who_talks_needs_two_keys_in_all(model, monkeypatch):
    hands, microphone = Hands(), StreamMicrophone("default", clock=lambda: 0)
    monkeypatch.setattr("mackenzie_voice.devices.open_microphone", lambda written: microphone)

    async def says(words, then):
        microphone.feed(sound(words, 1), RATE)
        await player.sees(then)

    async with playing(**FIRST_START) as player:
        player.source = plug_in_webcam(monkeypatch)
        await player.press("2", "m")
        microphone.feed(sound(0.5), RATE)
        await player.sees("He is listening")
        await says("MacKenzie, start the game.", "Which discovery")
        await says("Three rivers, five points.", "Play your turn")
        await player.shows(hands.rest(), hands.throw(THROW), hands.rest(1.6))
        await player.sees("I am not sure of red")
        await says("Red is footprints.", "I am not sure of grey")
        await says("Grey is a journal.", "put red and blue on rivers")
