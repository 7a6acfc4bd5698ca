"""Random commands, frames and late card readings, through the game's own thread."""

import random
import time
from itertools import cycle

import pytest

from mackenzie_calibration import books, profiles
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.notation import read_card, read_cards
from mackenzie_simulation.cards import printed
from mackenzie_table.files import settings
from mackenzie_table.files.saves import GameFile, usual_path
from mackenzie_table.game.events import Ask, Refusal, State
from mackenzie_table.game.phases import Phase
from mackenzie_table.running.host import Host
from mackenzie_table.running.opening import Options, open_game
from mackenzie_table.running.port import Begin, CameraMode, Request, Typed, UseMode
from mackenzie_table.seeing.card_jobs import CardJob
from mackenzie_vision.sources import CameraFault
from tests.engine.referee import FACES
from tests.films import RIG, FedSource, Hands, profile_of

KNOWN = "RM 3, friendly t1, wary t2"
LINES = [
    *("roll", "roll", "undo", "undo", "lost", "yes", "none", "RM", "RR 2", "R 1, MM 2", "wary", "friendly t1"),
    *("#2 RM 3", "journal", "red native", "correct red native", "correct blue footprints", "set card RM 3"),
    *("set card none", "set claim red wary", "set pile RM, wary", "dice-only on", "dice-only off", "end 9"),
    *("his 4", "missing 3", "t1", "relight", "mute", "help", "nonsense"),
]
WAY_ON = {
    Phase.DIE: "yes",
    Phase.DISCOVERY: "RRRRR 1",
    Phase.TRIBE: "friendly t1",
    Phase.SCORING: "undo",
    Phase.ENDED: "undo",
}


def gesture(rng, hands):
    roll = ", ".join(f"{colour} {rng.choice(FACES)}" for colour in ("red", "blue", "grey")[: rng.choice([2, 3, 3])])
    card = printed(read_card(rng.choice([*KNOWN.split(", "), "MM 9"])))
    films = rng.choice([lambda: [hands.scoop(), hands.throw(roll)], lambda: [hands.take_away(), hands.show(card)]])()
    return [picture for film in films for picture in film]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_nothing_crashes_or_sticks_and_the_saved_game_is_the_one_shown(seed, monkeypatch):
    rng, hands, source, shown = random.Random(seed), Hands(seed=seed), FedSource(), []
    delays, run = cycle([rng.choice([0, 0.05, 0.3]) for _ in range(7)]), CardJob.run
    monkeypatch.setattr(CardJob, "run", lambda job, reader: time.sleep(next(delays)) or run(job, reader))
    profiles.replace_dice(profiles.SHELF.named("default"), profile_of(RIG).samples)
    books.change(books.SHELF.named("default"), lambda book: taught_book(set(read_cards(KNOWN))))
    session = open_game(Options(no_camera=True, speech=False), settings.load())
    session.camera.source = source
    host = Host(session)
    host.subscribe(lambda events, snapshot: shown.extend(each.game for each in events if isinstance(each, State | Ask)))
    host.start()
    host.send(Begin())
    for _ in range(30):
        source.waiting += gesture(rng, hands)
        source.fault = rng.choice([None] * 9 + [CameraFault.LOST])
        while source.waiting and not host.snapshot.closed:
            question = rng.choice([None, host.snapshot.question, host.snapshot.question - 1])
            other = rng.choice([UseMode(rng.choice(list(CameraMode))), Request.RETAKE_PICTURE, Request.SAVE_AREAS])
            host.send(rng.choices([Typed(rng.choice(LINES)), UseMode(CameraMode.PLAY), other], [8, 3, 1])[0], question)
            time.sleep(rng.choice([0, 0.02, 0.1]))
    assert host.snapshot.failure is None

    host.send(UseMode(CameraMode.HOLD)).result(60)
    while line := WAY_ON.get(host.snapshot.phase):
        assert not any(isinstance(event, Refusal) for event in host.send(Typed(line)).result(60)), line
    turns = host.snapshot.game.turns
    host.send(Typed("red journal, blue journal, grey journal")).result(60)
    host.stop()
    file = GameFile(usual_path())
    assert (host.snapshot.failure, host.snapshot.game.turns) == (None, turns + 1)
    assert file.open().game == shown[-1] == host.snapshot.game
    file.close()
