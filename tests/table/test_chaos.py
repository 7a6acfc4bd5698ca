"""Random typing, talk, taps, frames and late card readings, through the game's own thread."""

import random
import time
from contextlib import suppress
from itertools import cycle
from types import SimpleNamespace

import pytest

from mackenzie_calibration import books, profiles
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.dice import SIDES, Die
from mackenzie_engine.notation import read_card, read_cards
from mackenzie_simulation.cards import printed
from mackenzie_table.conversation import dialogue
from mackenzie_table.conversation.events import Ask, Changed
from mackenzie_table.conversation.replies import Seen, Silence, Typed
from mackenzie_table.files import settings
from mackenzie_table.files.saves import GameFile, usual_path
from mackenzie_table.game.entries import Roll
from mackenzie_table.game.events import Note, Refusal, Remark, State
from mackenzie_table.running.commands import Begin, CameraMode, ModeRequest, UseMode
from mackenzie_table.running.errors import REFUSALS
from mackenzie_table.running.host import Host
from mackenzie_table.running.opening import Options, open_game
from mackenzie_table.seeing.card_jobs import CardJob
from mackenzie_vision.sources import CameraFault
from mackenzie_web.view.offers import Offers
from mackenzie_web.view.whole import whole_view
from tests.engine.referee import FACES
from tests.films import RIG, FedSource, Hands, profile_of
from tests.support import Seat, spoken

KNOWN = "RM 3, friendly t1, wary t2"
LINES = [
    *("roll", "roll", "undo", "wrong", "lost", "yes", "no", "no", "none", "RM", "RR 2", "R 1, MM 2", "wary"),
    *("friendly t1", "#2 RM 3", "journal", "red native", "correct red native", "correct blue footprints"),
    *("set card RM 3", "set card none", "set claim red wary", "set pile RM, wary", "dice-only on", "dice-only off"),
    *("dice-only off", "end 9", "end", "undo", "his 4", "missing 3", "t1", "relight", "mute", "help", "nonsense"),
]
WAY_ON = {"die": "yes", "discovery": "RRRRR 1", "tribe": "friendly t1"}


class Throws:
    """Keeps account of every throw that the camera has handed over, by what the player is told."""

    def __init__(self, monkeypatch):
        self.seen, self.faults, self._played = 0, [], []
        respond = dialogue.respond

        def watched(now, given, *more):
            after, outputs = respond(now, given, *more)
            self._follow(given, outputs, now, after)
            return after, outputs

        monkeypatch.setattr(dialogue, "respond", watched)

    def _follow(self, given, outputs, before, after):
        remarks = {each.remark for each in outputs if isinstance(each, Note)}
        is_throw = isinstance(given, Seen) and isinstance(given.entry, Roll)
        self.seen += is_throw
        self._played += [given.entry] if is_throw else []
        entered = [each.entry for each in outputs if isinstance(each, Changed)]
        told = remarks & {Remark.THROW_REPLACED, Remark.THROW_DROPPED}
        for roll in filter(None, (before.kept, given.entry if is_throw else None)):
            refused = is_throw and roll is given.entry and any(isinstance(each, Refusal) for each in outputs)
            if not (roll is after.kept or any(roll is each for each in entered) or told or refused):
                self.faults.append(("vanished", roll, given))
        for roll in self._played:
            if sum(roll is each for each in after.log.entries) + (roll is after.kept) > 1:
                self.faults.append(("counts twice", roll, given))
        lost = [
            each for each in before.log.entries[len(after.log.entries) :] if any(each is roll for roll in self._played)
        ]
        if any(each is not after.kept for each in lost) and not told and not any(each in entered for each in lost):
            self.faults.append(("taken back untold", lost, given))


def gesture(rng, hands):
    roll = ", ".join(f"{colour} {rng.choice(FACES)}" for colour in ("red", "blue", "grey")[: rng.choice([2, 3, 3])])
    card = printed(read_card(rng.choice([*KNOWN.split(", "), "MM 9"])))
    films = rng.choice([lambda: [hands.scoop(), hands.throw(roll)], lambda: [hands.take_away(), hands.show(card)]])()
    return [picture for film in films for picture in film]


def buttons_in(part):
    if isinstance(part, dict):
        yield from [part["offer"]] if "offer" in part and "rows" not in part else []
        part = list(part.values())
    for each in part if isinstance(part, list | tuple) else ():
        yield from buttons_in(each)


def something(rng, host):
    """What a player might type, say or tap."""
    line, way = rng.choice(LINES), rng.choice(["type", "say", "say", "tap"])
    if way == "tap":
        offers = Offers("page")
        view = whole_view(host.snapshot, offers)
        tapped = rng.choice([*buttons_in([view.get("answers"), view.get("actions")]), None])
        return offers.commands_for(tapped, {})[0] if tapped else Silence()
    with suppress(*REFUSALS):
        if way == "say":
            return spoken(SimpleNamespace(host=host), line, sure=rng.random() < 0.7, continues=rng.random() < 0.15)
    return Typed(line)


@pytest.mark.parametrize("seed", range(12))
def test_no_throw_vanishes_untold_or_counts_twice(seed, monkeypatch):
    rng, throws, seat = random.Random(seed), Throws(monkeypatch), Seat()
    for _ in range(400):
        if seat.game.player and rng.random() < 0.4:
            seat.say("undo")
        elif rng.random() < 0.3 and not seat.game.player:
            dice = tuple(Die(colour, rng.choice(SIDES)) for colour in seat.game.standing.rollable)
            seat.say(Seen(Roll(dice, unsure=tuple(die.colour for die in dice if rng.random() < 0.1))))
        else:
            seat.say(something(rng, seat.host), question=rng.choice([None, seat.question.number]))
    assert throws.seen > 40
    assert throws.faults == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_nothing_crashes_or_sticks_and_the_saved_game_is_the_one_shown(seed, monkeypatch):
    rng, hands, source, shown, throws = random.Random(seed), Hands(seed=seed), FedSource(), [], Throws(monkeypatch)
    delays, run = cycle([rng.choice([0, 0.05, 0.3]) for _ in range(7)]), CardJob.run
    monkeypatch.setattr(CardJob, "run", lambda job, reader: time.sleep(next(delays)) or run(job, reader))
    profiles.replace_dice(profiles.SHELF.named("default"), profile_of(RIG).samples)
    books.change(books.SHELF.named("default"), lambda book: taught_book(set(read_cards(KNOWN))))
    session = open_game(Options(no_camera=True, speech=False), settings.load())
    session.camera.source = source
    host = Host(session)
    host.subscribe(lambda events, now: shown.extend(now.game for each in events if isinstance(each, State | Ask)))
    host.start()
    host.send(Begin())
    for _ in range(30):
        source.waiting += gesture(rng, hands)
        source.fault = rng.choice([None] * 9 + [CameraFault.LOST])
        while source.waiting and not host.snapshot.closed:
            number = host.snapshot.question.number
            other = rng.choice([UseMode(rng.choice(list(CameraMode))), *ModeRequest])
            command = rng.choices([something(rng, host), UseMode(CameraMode.PLAY), other], [8, 3, 1])[0]
            host.send(command, rng.choice([None, number, number - 1]))
            time.sleep(rng.choice([0, 0.02, 0.1]))
    assert host.snapshot.failure is None

    host.send(UseMode(CameraMode.HOLD)).result(60)
    host.send(Silence()).result(60)
    while line := "undo" if host.snapshot.game.player else WAY_ON.get(host.snapshot.game.question):
        assert not any(isinstance(event, Refusal) for event in host.send(Typed(line)).result(60)), line
    turns = host.snapshot.game.turns
    host.send(Typed("red journal, blue journal, grey journal")).result(60)
    host.stop()
    file = GameFile(usual_path())
    assert (host.snapshot.failure, host.snapshot.game.turns, throws.faults) == (None, turns + 1, [])
    assert file.open().game == shown[-1] == host.snapshot.game
    file.close()
