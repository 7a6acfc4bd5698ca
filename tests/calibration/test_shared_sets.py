"""The targets on the test pictures, which are not part of the project."""

import json
import shutil

import pytest

from benchmarks import accuracy, cameras, cards
from mackenzie_vision.sources import open_source
from tests.films import MjpegServer, jpeg
from tests.support import Running, play

pytestmark = pytest.mark.usefixtures("data")


@pytest.mark.parametrize("target", accuracy.TARGETS, ids=lambda target: target.name)
def test_accuracy(target):
    evaluation = target.measure()
    assert target.met_by(evaluation), evaluation.counts()


def test_no_die_is_read_on_the_cards():
    assert accuracy.dice_on_cards().counts()["misread"] == 0


@pytest.fixture(params="ab")
def kit(request, run, data):
    folder = data / "rendered" / request.param
    run.done("calibrate", "--from", folder / "teach.csv")
    return folder


def rolls_of(kit):
    return [", ".join(" ".join(die) for die in roll["dice"]) for roll in json.loads((kit / "rolls.json").read_text())]


def test_each_roll_is_reported_once_within_three_tenths_of_a_second(run, kit):
    expected = json.loads((kit / "rolls.json").read_text())
    for roll, truth in zip(run.json("watch", kit / "rolls.mp4"), expected, strict=True):
        assert sorted([die["colour"], die["face"]] for die in roll["dice"]) == sorted(truth["dice"])
        assert 0 <= roll["time"] - truth["settled"] <= 0.3


def test_a_video_is_played_as_nine_turns(kit):
    told = play("--camera", kit / "rolls.mp4", typed=["none", "none"])
    assert (told.rolls, told.state["turns"], told.asks) == (rolls_of(kit), 9, ["discovery", "tribe"])


@pytest.mark.slow
def test_dice_only_asks_nothing(kit):
    told = play("--camera", kit / "rolls.mp4", "--dice-only")
    assert (told.rolls, told.state["turns"], told.asks) == (rolls_of(kit), 9, [])


@pytest.mark.slow
def test_the_video_served_once_in_real_time_as_a_stream(kit):
    frames = [jpeg(frame.picture) for frame in iter(open_source(str(kit / "rolls.mp4")).read, None)]
    with MjpegServer() as server, Running("--camera", server.address, "--dice-only") as game:
        assert server.connected.wait(60)
        server.play(frames, 15)
        game.type("quit")
        game.until(lambda event: False)
    assert (game.heard.rolls, game.heard.asks) == (rolls_of(kit), [])


@pytest.mark.slow
def test_real_throws(run, data):
    folder = data / "photos/throws"
    run.done("calibrate", "--from", folder / "teach.csv")
    for video, faces in cameras.real_throws().items():
        (roll,) = run.json("watch", folder / video)
        assert sorted(int(die["face"]) for die in roll["dice"]) == faces


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
@pytest.mark.parametrize("camera", ["4 frames a second, repeated", "frozen for 0.3 s in each throw", "noise"])
@pytest.mark.slow
def test_a_kit_through_a_poor_camera_gives_its_nine_turns(camera):
    counts, _ = cameras.played("rendered/b", cameras.POOR_CAMERAS[camera])
    assert (counts["right"], counts["wrong"]) == (9, 0)


@pytest.mark.slow
def test_cards():
    counts = cards.named(cards.taught_book())
    assert counts["wrong"] == 0
    assert counts["right"] >= 0.97 * counts["known"] > 0
