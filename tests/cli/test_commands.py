import json

import cv2
import pytest

from mackenzie_calibration import profiles
from mackenzie_engine.dice import Face
from mackenzie_engine.notation import read_card
from mackenzie_simulation.cards import printed
from mackenzie_simulation.scene import Light, Paper, Scene, row_of
from tests.films import RIG, Hands, write_video
from tests.support import lines_of, play

ROLL = "red footprints, blue journal, grey horseshoe"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A sheet with its pictures, a picture in lamplight, an empty table, and a video of two rolls."""
    folder, scene, rows = tmp_path_factory.mktemp("Würfel am Abend"), Scene(RIG), ["image,x,y,size,colour,face"]

    def save(name):
        (folder / name).write_bytes(cv2.imencode(".jpg", scene.picture())[1].tobytes())

    save("empty.jpg")
    for face in Face:
        scene.dice = row_of(face, RIG)
        save(f"{face}.jpg")
        rows += [
            "{}.jpg,{},{},40,{},{}".format(face, *scene.stance(each).top, each.die.colour, face) for each in scene.dice
        ]
    (folder / "teach.csv").write_text("\n".join([*rows, "empty.jpg,,,,,"]))
    scene.light = Light((0.22, 0.42, 0.66))
    save("lamp.jpg")
    scene.light, scene.dice, scene.cards = Light(), [], [Paper(printed(read_card("RRM 4")), (8, 6), 0.5)]
    save("card.jpg")
    write_video(folder / "rolls.mp4", Hands().turns(ROLL, ROLL))
    return folder


@pytest.fixture
def taught(run, folder):
    run.done("calibrate", "--from", folder / "teach.csv")
    return profiles.SHELF.named("default")


def test_read_and_evaluate_leave_the_profile_alone(run, folder, taught):
    before = taught.read_bytes()
    native, empty = run.json("read", folder / "native.jpg", folder / "empty.jpg")
    assert [(die["colour"], die["face"], die["sure"]) for die in native["dice"]][:2] == [
        ("red", "native", True),
        ("blue", "native", True),
    ]
    assert set(native["dice"][0]) == {"colour", "face", "x", "y", "size", "confidence", "sure"}
    assert empty == {"source": str(folder / "empty.jpg"), "dice": []}
    (scores,) = run.json("evaluate", folder / "teach.csv")
    assert (scores["dice"], scores["right"], scores["misread"], scores["shares"]["sure"]) == (20, 20, 0, 1)
    assert taught.read_bytes() == before


def test_one_bad_picture_is_reported_and_the_others_are_read(run, folder, taught):
    result = run("read", folder / "teach.csv", folder / "native.jpg", folder / "gone.jpg")
    assert (result.returncode, len(result.stdout.splitlines()), len(result.stderr.splitlines())) == (2, 1, 2)


def test_watch_reports_each_roll_and_records_a_clip_that_gives_the_same(run, folder, taught, tmp_path):
    def faces(rolls):
        return [sorted(die["face"] for die in roll["dice"]) for roll in rolls]

    rolls = run.json("watch", folder / "rolls.mp4", "--record", tmp_path / "clip.mp4")
    assert (
        faces(rolls) == faces(run.json("watch", tmp_path / "clip.mp4")) == [["footprints", "horseshoe", "journal"]] * 2
    )


def test_a_video_waits_while_a_question_is_open(folder, taught):
    assert play("--camera", folder / "rolls.mp4").rolls == []
    told = play("--camera", folder / "rolls.mp4", typed=["RM 3", "RRR 5", "undo"])
    assert (told.rolls, told.state["turns"], told.state["pile"]) == ([ROLL, ROLL], 1, ["RM 3"])


def test_a_video_that_is_too_dark_to_show_anything_is_named(taught, tmp_path):
    video = write_video(tmp_path / "dark.mp4", (picture // 16 for picture in Hands().turns(ROLL)))
    assert "is black" in play("--camera", video, "--dice-only").texts("note")[-1]


def test_relight_replaces_an_earlier_one_and_a_failure_changes_nothing(run, folder, taught):
    for _ in range(2):
        run.done("relight", folder / "lamp.jpg")
    before = taught.read_bytes()
    assert len(profiles.load(taught).samples) == 25
    assert [die["sure"] for die in run.json("read", folder / "lamp.jpg")[0]["dice"]] == [True] * 5
    assert "one of each colour" in run.refused("relight", folder / "empty.jpg")
    assert taught.read_bytes() == before
    run.done("relight", "--camera", folder / "rolls.mp4")
    assert len(profiles.load(taught).samples) == 23


def test_a_failed_calibration_overwrites_nothing(run, folder, taught, tmp_path):
    before = taught.read_bytes()
    (tmp_path / "bad.csv").write_text(
        f"image,x,y,size,colour,face\n{folder / 'empty.jpg'},99,99,40,red,native", encoding="utf-8"
    )
    assert "no die at 99, 99" in run.refused("calibrate", "--from", tmp_path / "bad.csv")
    assert taught.read_bytes() == before


def test_one_label_without_a_die_is_left_out_with_a_warning(run, folder):
    (folder / "slip.csv").write_text((folder / "teach.csv").read_text() + "\nempty.jpg,99,99,40,red,native")
    result = run("calibrate", "--from", folder / "slip.csv")
    assert (result.returncode, "20 dice" in result.stdout, "no die at 99, 99" in result.stderr) == (0, True, True)


def test_a_profile_outlives_its_model(run, folder, taught):
    taught.write_text(taught.read_text().replace('"models": "', '"models": "older-'))
    assert all(sample.vectors is None for sample in profiles.load(taught).samples)
    assert run.json("evaluate", folder / "teach.csv")[0]["sure"] == 20


def test_profiles_are_listed_chosen_and_removed(run, folder, taught):
    run.done("calibrate", "--from", folder / "teach.csv", "--profile", "Küche")
    run.done("profiles", "use", "Küche")
    assert run.done("profiles") == "* Küche\n  default\n"
    run.done("profiles", "remove", "default")
    assert run.done("profiles", "list") == "* Küche\n"
    assert "no profile" in run.refused("read", folder / "native.jpg", "--profile", "other")


def test_areas_limit_where_a_roll_counts_and_survive_a_new_calibration(run, folder, taught, tmp_path):
    (tmp_path / "areas.json").write_text(json.dumps({"Roll": [[0, 0], [20, 0], [20, 20], [0, 20]]}), encoding="utf-16")
    run.done("areas", tmp_path / "areas.json")
    run.done("calibrate", "--from", folder / "teach.csv")
    assert run.json("watch", folder / "rolls.mp4") == []
    for written, cause in ('{"left": []}', "not an area"), ('{"roll": [[1, 2]]}', "corners"), ("[" * 9999, "nested"):
        (tmp_path / "areas.json").write_text(written)
        assert cause in run.refused("areas", tmp_path / "areas.json")


def test_the_card_book(run, folder):
    for written in "2r1m 5", "RRM 5":
        run.done("cards", "add", written, folder / "card.jpg")
    run.done("cards", "correct", "rrm 5", "RRM 4")
    assert run.json("cards", "list") == [{"card": "RRM 4", "pictures": 2}]
    assert run.json("cards", "find", folder / "card.jpg")[0]["cards"] == [
        {"card": "RRM 4", "x": pytest.approx(320, abs=3), "y": pytest.approx(240, abs=3)}
    ]
    assert "outline" in run.refused("cards", "add", "RR 2", folder / "empty.jpg")
    run.done("cards", "remove", "RRM 4")
    assert "no card RRM 4" in run.refused("cards", "remove", "RRM 4")


POSITION = json.dumps({"roll": {"Red": "Native", "blue": "journal", "gray": "journal"}, "tribes": ["friendly t1"]})


@pytest.mark.parametrize(
    "content",
    [
        f"Scenario 1\r\n\r\n {POSITION} \r\n\r\n".encode("utf-16"),
        POSITION.encode("utf-8-sig"),
        POSITION.replace(", ", ",\n").encode(),
    ],
    ids=["UTF-16 with a title", "BOM", "over several lines"],
)
def test_a_position_is_the_same_however_it_is_saved(run, tmp_path, content):
    (tmp_path / "position").write_bytes(content)
    assert [position["won"] for position in lines_of(run("turn", tmp_path / "position"))] == [["friendly t1"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], "dance"),
        (["--rule", "reclaim"], "NAME=VALUE"),
        (["--json", "--rule", "handicap=lots"], "handicap=lots"),
        (["--json", "--camera", "gone.mp4"], "no video file"),
        (["watch", "ftp://me:hunter2@127.0.0.1/"], "me:***@"),
        (["--no-camera"], "needs a terminal"),
        (["slips", "slips.doc"], ".pdf"),
        (["turn", "gone.jsonl"], "gone.jsonl"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(run, home, arguments, cause):
    assert cause in run.refused(*arguments)
    assert not (home / "games/current.game").exists()


def test_doctor_says_how_to_mend_each_fault(run, folder, home):
    healthy = run("doctor", "--camera", folder / "rolls.mp4")
    assert healthy.returncode == 0
    assert "640×480" in healthy.stdout
    assert "mackenzie calibrate" in healthy.stdout
    home.rmdir()
    home.write_text("")
    ill = run("doctor", "--camera", "No Such Camera")
    assert ill.returncode == 1
    assert "MACKENZIE_HOME" in ill.stdout
    assert "Plug it in" in ill.stdout


def test_an_unexpected_error_names_a_log_file_without_the_password(run, home, monkeypatch):
    def fail():
        raise ZeroDivisionError("at rtsp://me:" + "hunter" + "2@cam")

    monkeypatch.setattr("mackenzie_table.files.results.load", fail)
    result = run("history")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert str(home / "errors.log") in result.stderr
    assert "ZeroDivisionError: at rtsp://me:***@cam" in (home / "errors.log").read_text()
