"""Games from an empty data folder, with a player who answers each question about a die truthfully."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from mackenzie_calibration import profiles
from mackenzie_engine.dice import SIDES, Face
from mackenzie_simulation import scene, symbols
from mackenzie_table.files.memory import Memory
from mackenzie_vision.sources import open_source
from tests.calibration.dice_sets import DATA
from tests.calibration.videos import throws_of
from tests.films import RIG, CameraSeat
from tests.support import Seat, told


def untaught(folder):
    return Memory(profiles.load(profiles.BUILT_IN), folder / "new.profile")


def answer_dice(seat, dice):
    """Returns all that is told until no die is in doubt."""
    events = []
    while seat.game.doubt:
        events += seat.say(next(die for die in dice if die.startswith(seat.game.doubt.unsure[0]))).events
    return events


def summary(events, thrown):
    rolls = [[f"{die['colour']} {die['face']}" for die in each["dice"]] for each in events if each["event"] == "roll"]
    return Counter(
        right=sum(map(list.__eq__, rolls, thrown)),
        rolls=len(rolls),
        answers=sum(each["event"] == "ask" for each in events),
        knows=sum(each.get("text") == "Now I know your dice." for each in events),
    )


def kit_game(kit, folder):
    seat = Seat(dice_only=True, memory=untaught(folder), source=open_source(str(DATA / kit / "rolls.mp4")))
    throws, events = throws_of(kit), []
    seat.events.clear()
    while seat.host.step():
        events += told(seat.events).events
        now = seat.session.camera.frame.time
        events += answer_dice(seat, min(throws, key=lambda throw: abs(throw.settled - now)).dice)
        seat.events.clear()
    return summary(events, [throw.dice for throw in throws])


def swapped(style):
    """Each face has the drawing of the next."""
    drawn = list(symbols.drawings(style).values())
    return dict(zip(symbols.drawings(style), drawn[1:] + drawn[:1], strict=True))


def foreign(style):
    """Letters, which are like none of the built-in drawings."""
    letters = np.random.default_rng(style).permutation(list("&@RKZ4%W?"))
    blank = np.zeros((96, 96), np.uint8)
    return {
        face: cv2.putText(blank.copy(), letter, (22, 72), cv2.FONT_HERSHEY_SIMPLEX, 2.4, 255, 8, cv2.LINE_AA)
        for face, letter in zip(Face, letters, strict=False)
    }


def simulated_game(drawings, style, folder, monkeypatch):
    monkeypatch.setattr(scene, "drawings", drawings)
    seat, rng = (
        CameraSeat(dice_only=True, memory=untaught(folder), rig=replace(RIG, style=style)),
        np.random.default_rng(style),
    )
    thrown = [[f"{colour} {rng.choice(SIDES)}" for colour in ("red", "blue", "grey")] for _ in range(9)]
    events = []
    for dice in thrown:
        events += seat.see(seat.throw(", ".join(dice)), seat.rest(1.6)).events + answer_dice(seat, dice)
        events += seat.see(seat.scoop()).events
    return summary(events, thrown)
