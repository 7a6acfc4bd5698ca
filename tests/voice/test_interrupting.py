"""Talking over him, with the real model and the listening thread."""

import time

import numpy as np
import pytest

from mackenzie_cli.simulated_sound import RoomSpeaker
from mackenzie_simulation.room import Room
from mackenzie_simulation.talker import HIM, PLAYER
from mackenzie_table.game.events import Note, Remark
from mackenzie_voice.microphones import CHUNK_SECONDS, StreamMicrophone
from mackenzie_voice.sounds import RATE
from tests.support import Seat, told
from tests.voice import voices
from tests.voice.interruptions import HIS_LEVEL

pytestmark = pytest.mark.slow
MOVES = "I put the red die on my card. The blue one goes to the bank. Two rivers, one mountain, four points. " * 2


class LiveSeat(Seat):
    """He speaks into a room, and listens to it on his own thread."""

    def __init__(self):
        super().__init__()
        self.room = Room(np.random.default_rng(0))
        speech = self.session.speech
        speech.on = True
        speech.speaker = RoomSpeaker(self.room, lambda text: voices.spoken(text, "flite:slt"), None, HIS_LEVEL)
        self.microphone = StreamMicrophone(clock=lambda: self.room.time)
        self.session.listening.use(self.microphone)
        self.session.listening.start(self.host)
        self.events.clear()

    def he_says(self, text):
        self.host.publish([Note(Remark.EXPLANATION, {"text": text})])

    def passes(self, seconds):
        for _ in range(round(seconds / CHUNK_SECONDS)):
            self.session.speech.speaker.go_on()
            self.microphone.feed(self.room.until(self.room.time + CHUNK_SECONDS), RATE)
            while self.host.snapshot.hearing.has_more and not self.microphone.is_drained:
                if not self.host.step():
                    time.sleep(0.001)

    def player_says(self, text):
        self.room.play(PLAYER, voices.spoken(text, "flite:rms"))

    @property
    def heard(self):
        return [each["entry"] for each in told(self.events).of("heard")]


@pytest.fixture
def seat(model):
    seat = LiveSeat()
    yield seat
    seat.session.listening.stop()


def test_his_name_stops_him_before_the_phrase_has_ended_and_the_phrase_is_played(seat):
    seat.he_says(MOVES)
    seat.passes(3)
    seat.player_says("MacKenzie, three mountains and a river, six points.")
    seat.passes(2)
    assert (seat.room.is_sounding(HIM), seat.room.is_sounding(PLAYER)) == (False, True)
    seat.passes(3.5)
    assert seat.heard == ["MMMR 6"]


def test_an_answer_without_his_name_does_not_stop_him(seat):
    seat.he_says(MOVES)
    seat.passes(3)
    seat.player_says("Three mountains, six points.")
    seat.passes(4)
    assert (seat.room.is_sounding(HIM), seat.heard) == (True, [])


def test_he_does_not_obey_himself_and_can_be_interrupted_again_afterwards(seat):
    seat.he_says("MacKenzie, two rivers. MacKenzie wins. MacKenzie, end the game.")
    seat.passes(3)
    assert seat.room.is_sounding(HIM)
    seat.passes(5)
    assert seat.heard == []
    seat.he_says(MOVES)
    seat.passes(2)
    seat.player_says("MacKenzie, stop.")
    seat.passes(3.5)
    assert (seat.room.is_sounding(HIM), seat.heard) == (False, ["stop"])
