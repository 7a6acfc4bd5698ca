"""The record: results, old games, the offer of another level, and the dice."""

import csv
import json
import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

from mackenzie_calibration.profiles import Profile
from mackenzie_engine.dice import SIDES, Face
from mackenzie_storage.places import home
from mackenzie_table.conversation.questions.other_level import OtherLevel
from mackenzie_table.conversation.replies import ChangeSettings, NewGame
from mackenzie_table.files import results, settings
from mackenzie_table.files.memory import Memory
from mackenzie_table.game import past
from mackenzie_table.game.records import Result
from tests.support import Seat, lines_of, mackenzie

SAMPLES = Path(__file__).parents[1] / "samples"
GAME = "R 4 bird t1", "yours 2", "red footprints, blue journal, grey journal", "RRRR 3", "roll"


def recording(**rules):
    return Seat(memory=Memory(Profile([]), home() / "profile"), **rules)


def with_old_results():
    home().mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "version-1" / "results.jsonl", results.path())
    return results.load()


def play_one(**rules):
    seat = recording(**rules)
    seat.say(*GAME[:-1], "red horseshoe, blue journal, grey journal", "correct red footprints", "end 9 fish bird t3")
    return seat


def test_a_result_keeps_its_parts_and_level_beside_older_ones():
    old = with_old_results()
    play_one(level="scout")
    *older, new = lines_of(mackenzie("history", "--json"))
    assert [(each["mackenzie"], each["level"], each["parts"]) for each in older] == [
        (each.mackenzie, None, None) for each in old
    ]
    assert (new["level"], new["mackenzie"], new["player"]) == ("scout", 13, 29)
    assert new["parts"] == {
        "mackenzie": {"points": 4, "species": 3, "tepees": 1},
        "player": {"points": 9, "species": 8, "tepees": 3},
    }
    assert "Only the result of this game was kept." in mackenzie("history", "1").stdout


def test_an_old_game_opens_turn_by_turn_and_nothing_changes(run):
    play_one()
    before = {path: path.read_bytes() for path in home().rglob("*") if path.is_file()}
    printed = mackenzie("history", "1").stdout
    assert "Turn 1: red footprints, blue journal, grey journal (MacKenzie 19, You 2)" in printed
    assert "Turn 2: red footprints, blue journal, grey journal" in printed
    assert "Both scores, turn by turn" in printed
    assert before == {path: path.read_bytes() for path in home().rglob("*") if path.is_file()}
    assert "the record has 1" in run.refused("history", "2")


def test_a_game_whose_file_is_cut_still_shows_its_result():
    play_one()
    (file,) = (home() / "games" / "past").iterdir()
    file.write_bytes(file.read_bytes()[:-40])
    assert results.open_game(results.load()[0]).game is None


def test_the_spreadsheet_has_every_game_and_no_formula(tmp_path, run):
    with_old_results()
    play_one()
    lines = results.path().read_text().splitlines()
    lines[1] = json.dumps(json.loads(lines[1]) | {"date": '=SUM(1,"2")', "mackenzie": -3})
    results.path().write_text("\n".join(lines))
    printed = mackenzie("history", "--csv").stdout
    old, *_others, new = csv.DictReader(printed.splitlines())
    assert (old["date"], old["mackenzie"], old["level"], old["player_card_points"]) == ('\'=SUM(1,"2")', "-3", "", "")
    assert (new["level"], new["player_species_points"], new["mackenzie_tepee_count"]) == ("explorer", "8", "1")
    mackenzie("history", "--csv", tmp_path / "games.csv")
    assert (tmp_path / "games.csv").read_text("utf-8-sig") == printed
    assert "should end in .csv" in run.refused("history", "--csv", results.path())


def test_a_level_that_was_changed_on_the_way_is_marked():
    seat = recording(level="greenhorn")
    seat.say(*GAME[:-1], ChangeSettings({"level": "legend"}), "end 50")
    assert "Legend, changed" in mackenzie("history").stdout


@pytest.mark.parametrize(
    ("games", "offer"),
    [
        ("explorer+", None),
        ("explorer+ explorer+", "captain"),
        ("scout+ explorer+", None),
        ("explorer+ explorer= explorer+", None),
        ("explorer+ explorer+ explorer+", None),
        ("explorer- explorer-", None),
        ("explorer+ explorer- explorer- explorer-", "scout"),
        ("explorer= explorer= explorer=", None),
        ("legend+ legend+", None),
        ("greenhorn- greenhorn- greenhorn-", None),
    ],
)
def test_which_level_is_offered(games, offer):
    record = [Result("", "", 10, 9 + "-=+".index(each[-1]), 5, each[:-1]) for each in games.split()]
    assert past.level_to_offer(record) == offer


@pytest.mark.parametrize(("answer", "level"), [("yes", "captain"), ("no", "explorer")])
def test_after_two_wins_he_offers_the_next_level(answer, level):
    seat = recording()
    assert "level" not in str(seat.say("RR 2", "end 9").events)
    assert "one level up, as Captain?" in seat.say(NewGame({}), "RR 2", "end 9").texts("note")[-1]
    seat.say(answer)
    assert seat.game.ended
    assert not isinstance(seat.question, OtherLevel)
    seat.say(NewGame({}))
    assert seat.game.rules.level == settings.load().rules.level == level


def test_only_real_throws_are_counted_as_they_were_corrected():
    seat = recording(dice_only=True)
    seat.say(
        "red native, blue journal, grey journal", "correct red horseshoe", "roll", "red native, blue native", "undo"
    )
    seat.say("end 3", "his 4")
    assert results.load()[0].faces == {"red": {"horseshoe": 1}, "blue": {"journal": 1}, "grey": {"journal": 1}}


def test_fair_dice_are_rarely_called_odd_and_loaded_ones_are():
    rng = random.Random(1)
    for rolls in 10, 30, 300:
        assert sum(past.is_odd(Counter(rng.choices(SIDES, k=rolls))) for _ in range(2000)) <= 6
    assert past.is_odd(Counter(rng.choices([*SIDES, Face.NATIVE], k=400)))
    assert not past.is_odd(Counter({Face.NATIVE: 5}))
