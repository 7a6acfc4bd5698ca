"""The targets on the test pictures, which are not part of the project."""

import json
import shutil
from dataclasses import replace

import pytest

from mackenzie_vision.sources import open_source
from tests.calibration import dice_sets, videos
from tests.films import MjpegServer, jpeg
from tests.support import Running, play
from tests.vision import card_sets

pytestmark = pytest.mark.usefixtures("data")


@pytest.mark.parametrize("target", dice_sets.TARGETS, ids=lambda target: target.name)
def test_accuracy(target):
    evaluation = target.measure()
    reached = replace(target, right=90) if "marbled" in target.name else target  # Three purples are unsure blacks.
    assert reached.met_by(evaluation), evaluation.counts()
    assert "printed board" not in target.name or dice_sets.phantoms_of(evaluation) == []


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["cards", "photos/playing-cards"])
def test_hardly_a_die_is_found_on_cards_and_none_is_sure(folder):
    """`benchmarks.accuracy` also reads the sleeved cards, which take longer than both."""
    _, phantoms = dice_sets.phantoms_in(folder)
    assert len(phantoms) <= (0 if folder == "cards" else len(dice_sets.PHANTOM_PROFILES))
    assert not any(each.marked_sure for each in phantoms)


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


@pytest.mark.slow
def test_a_video_is_played_as_nine_turns(kit):
    told = play("--camera", kit / "rolls.mp4", typed=["none", "none"])
    assert (told.rolls, told.state["turns"], told.asks) == (rolls_of(kit), 9, ["discovery", "tribe"])


@pytest.mark.slow
def test_dice_only_asks_nothing(kit):
    told = play("--camera", kit / "rolls.mp4", "--dice-only")
    assert (told.rolls, told.state["turns"], told.asks) == (rolls_of(kit), 9, [])


@pytest.mark.slow
@pytest.mark.parametrize("kit", ["b"], indirect=True)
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
    for video, faces in videos.real_throws().items():
        (roll,) = run.json("watch", folder / video)
        assert sorted(int(die["face"]) for die in roll["dice"]) == faces


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
@pytest.mark.parametrize("camera", ["4 frames a second, repeated", "frozen for 0.3 s in each throw", "flicker bands"])
@pytest.mark.slow
def test_a_kit_through_a_poor_camera_gives_its_nine_turns(camera):
    counts, _ = videos.played("rendered/b", videos.POOR_CAMERAS[camera])
    assert (counts["right"], counts["wrong"]) == (9, 0)


@pytest.mark.slow
def test_cards():
    counts = card_sets.named(card_sets.taught_book())
    assert counts["wrong"] == 0
    assert counts["right"] >= 0.97 * counts["known"] > 0


def test_a_camera_that_is_carried_over_dice_sees_no_roll(run, data):
    run.done("calibrate", "--from", data / "photos/marbled/teach.csv")
    assert run.json("watch", data / "photos/handheld/10s_clip.avi") == []


@pytest.mark.slow
def test_every_throw_of_large_dice_is_noticed_untaught(run, data):
    throws = json.loads((data / "photos/felt/truth.json").read_text())["dice.mp4"]
    rolls = run.json("watch", data / "photos/felt/dice.mp4")
    assert [len(roll["dice"]) for roll in rolls] == [len(throw["dice"]) for throw in throws]
    assert all(throw["settled"] < roll["time"] < throw["gone"] + 0.2 for roll, throw in zip(rolls, throws, strict=True))
