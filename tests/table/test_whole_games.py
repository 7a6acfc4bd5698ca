import json
import random

import pytest

from mackenzie_table.files.saves import GameFile
from tests.engine import referee
from tests.support import Running, Seat, lines_of


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_resume_restore_the_state(tmp_path, seed):
    rng, file = random.Random(seed), GameFile(tmp_path / "game")
    seat = Seat(save=file.save, reclaim=True)
    for _ in range(60):
        die = f"{rng.choice(list(referee.COUNTS))} {rng.choice(referee.FACES)}"
        line = rng.choice(
            ["roll", "roll", "roll", "lost", f"correct {die}", f"set card {referee.discovery(rng)}", "undo"]
        )
        while seat.game.needs:
            seat.say((referee.tribe if seat.game.needs == "tribe" else referee.discovery)(rng))
        before = seat.game
        if not seat.say(line).of("error") and line != "undo" and rng.random() < 0.4:
            seat.say(*["wary t1" if seat.game.needs == "tribe" else "RM 1"] * seat.game.mid_turn, "undo")
            assert seat.game == before
        (tmp_path / "copy").write_bytes(file.path.read_bytes())
        copy = GameFile(tmp_path / "copy")
        assert copy.open().game == seat.game
        copy.close()


class Rows:
    """The display as the player sees it during a turn."""

    def __init__(self, position):
        self.rows = {"discovery": list(position["discoveries"]), "tribe": list(position["tribes"])}
        self.deck, self.claimed = list(position["deck"]), position["claim"] and position["claim"]["slot"]

    def take(self, kind, slot):
        self.rows[kind][slot : slot + 1] = [self.deck.pop(0)[kind == "tribe"]] if self.deck else []

    def follow(self, step):
        slot = int(step.split("(card ")[1][0]) - 1 if "(card " in step else 0
        if "take the discovery" in step:
            self.take("discovery", slot)
        elif step.startswith("Put") and "tribe" in step:
            self.claimed = slot
        elif "tribe" in step and "goes on my pile" in step:
            self.take("tribe", self.claimed if "wary" in step else slot)


def type_turn(game, position, roll):
    rows, line = Rows(position), ", ".join(f"{colour} {face}" for colour, face in roll.items())
    while True:
        heard = len(game.heard.events)
        game.type(line)
        last = game.until()
        for event in game.heard.events[heard:]:
            assert event["event"] != "error", event
            if event["event"] == "step":
                rows.follow(event["text"])
        if last["event"] == "state":
            return last
        line = ", ".join(rows.rows[last["about"]]) or "none"


@pytest.mark.parametrize("seed", range(4))
def test_a_typed_game_agrees_with_the_exact_rules_after_every_turn(run, tmp_path, seed):
    rng, pile, turns = random.Random(seed), [], 0
    rules = {name: rng.random() < 0.3 for name in referee.SWITCHES}
    deck = [[referee.discovery(rng), referee.tribe(rng)] for _ in range(30)]
    position = {"rules": rules, "expedition": {"card": "RRM 4"}, "claim": None, "deck": deck[6:]}
    position |= {"discoveries": [sides[0] for sides in deck[:3]], "tribes": [sides[1] for sides in deck[3:6]]}
    with Running("--no-camera", *(f"--rule={name}={value}" for name, value in rules.items())) as game:
        game.until()
        game.type("RRM 4")
        game.until()
        while position["expedition"]:
            if position["claim"] and rng.random() < 0.3:
                rows = Rows(position)
                rows.take("tribe", position["claim"]["slot"])
                position |= {"tribes": rows.rows["tribe"], "deck": rows.deck, "claim": None}
                game.type("lost")
                game.until()
            lying = [die.split()[0] for key in ("dice", "other") for die in position["expedition"].get(key, [])]
            lying += [position["claim"]["colour"]] if position["claim"] else []
            roll = {
                colour: rng.choice(referee.FACES)
                for colour, count in referee.COUNTS.items()
                if lying.count(colour) < count
            }
            state = type_turn(game, position, roll)
            if rng.random() < 0.2:
                game.type("undo")
                assert game.until()["turns"] == turns
                continue
            (tmp_path / "position").write_text(json.dumps(position | {"roll": roll}))
            (position,) = lines_of(run("turn", tmp_path / "position"))
            pile, turns, claim = pile + position["won"], turns + 1, position["claim"]
            assert (state["turns"], state["pile"], state["expedition"]) == (turns, pile, position["expedition"])
            assert state["claim"] == (claim and {"card": position["tribes"][claim["slot"]], "colour": claim["colour"]})
    assert turns > 10
