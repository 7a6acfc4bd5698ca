"""One key saves what went wrong, and a command plays it again."""

import json
import zipfile
from pathlib import Path

import pytest

from mackenzie_table.files import reports
from mackenzie_table.files.memory import Memory
from mackenzie_vision.sources.video import VideoFile
from tests.films import RIG, CameraSeat, Hands, profile_of, write_video
from tests.support import Seat

ROLL = "red footprints, blue native, grey journal"
SAMPLE = Path(__file__).parents[1] / "samples/report-1/throw.zip"


def rolls_in(lines):
    return [sorted(f"{die['colour']} {die['face']}" for die in line["dice"]) for line in lines]


def test_a_report_holds_the_last_twenty_seconds_and_plays_them_again(home, run):
    seat = CameraSeat(dice_only=True)
    seat.source.name = "http://me:hunter2@camera/video"
    seat.see(seat.throw("red journal, blue journal, grey journal"), seat.scoop(), seat.rest(20), seat.throw(ROLL))
    (note,) = seat.say("report").texts("note")
    (path,) = (home / "reports").glob("*.zip")
    assert ("no sound or password" in note, note.endswith(str(path)), b"hunter2" in path.read_bytes()) == (
        True,
        True,
        False,
    )
    index = json.loads(zipfile.ZipFile(path).read("report.json"))
    assert 19 < index["frames"][-1]["time"] - index["frames"][0]["time"] <= 20
    assert {"mackenzie", "onnxruntime", "python", "system"} <= index["versions"].keys()
    read = [frame for frame in index["frames"] if frame["dice"]]
    assert rolls_in(read[-1:]) == rolls_in(run.json("replay", path)) == [sorted(ROLL.split(", "))]
    seat.say("report")
    assert len(list((home / "reports").glob("*.zip"))) == 2


def test_a_report_on_a_video_file_takes_its_pictures_from_that_file(home, run, tmp_path):
    film = write_video(tmp_path / "film.mp4", Hands().turns(ROLL))
    seat = Seat(dice_only=True, memory=Memory(profile_of(RIG)), source=VideoFile(film))
    while seat.host.step():
        pass
    seat.say("report")
    (path,) = (home / "reports").glob("*.zip")
    assert rolls_in(run.json("replay", path)) == [sorted(ROLL.split(", "))]
    film.unlink()
    assert seat.say("report").texts("note") == ["I have no pictures to save."]


def test_without_pictures_there_is_no_report(home):
    assert (Seat().say("report").texts("note")[0], home.exists()) == ("I have no pictures to save.", False)


def test_the_sample_of_version_one_plays(run):
    assert rolls_in(run.json("replay", SAMPLE)) == [sorted(ROLL.split(", "))]


@pytest.mark.parametrize("fault", ["foreign", "cut", "bomb", "newer"])
def test_a_file_that_is_no_whole_report_is_refused_by_name(fault, tmp_path, run, monkeypatch):
    path = tmp_path / "odd.zip"
    path.write_bytes(SAMPLE.read_bytes()[: 5000 if fault == "cut" else None] if fault != "foreign" else b"hello")
    if fault == "bomb":
        monkeypatch.setattr(reports, "MOST_BYTES", 2 * path.stat().st_size)
        with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("zeros", bytes(reports.MOST_BYTES))
    if fault == "newer":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("report.json", '{"version": 2, "frames": []}')
            archive.writestr("dice.profile", "")
    refusal = run.refused("replay", path)
    assert "odd.zip" in refusal
    assert ("newer version" if fault == "newer" else "not a report") in refusal
