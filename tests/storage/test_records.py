"""Damage, newer versions, full disks, two copies and odd names, for every kind of stored file."""

import errno
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from mackenzie_calibration import books, profiles
from mackenzie_engine.rules import LEVEL_SWITCHES
from mackenzie_storage.errors import InUseError, NewerVersionError, StorageError, UnwritableError
from mackenzie_storage.files import write_atomically
from mackenzie_table.files import results, settings
from mackenzie_table.files.game_records import entry_record
from mackenzie_table.files.saves import GameFile
from tests.support import Running, Seat, mackenzie, play

SAMPLES = Path(__file__).parents[1] / "samples" / "version-1"
JOURNALS = "red journal, blue journal, grey journal"


def game_entries(path):
    file = GameFile(path)
    try:
        return file.open().entries
    finally:
        file.close()


KINDS = {
    "games/current.game": game_entries,
    "profiles/default.profile": lambda path: [*(profile := profiles.load(path)).samples, *profile.areas.outlines],
    "books/default.book": books.load,
    "results.jsonl": lambda path: results.load(),
}


@pytest.fixture
def stored(home):
    return shutil.copytree(SAMPLES, home)


def test_the_version_1_samples_open_whole(stored, caplog):
    told = play("--no-camera")
    assert told.state == {
        "event": "state",
        "turns": 3,
        "waiting": "roll",
        "expedition": {"card": "RRM/MM 4 bird", "dice": ["blue horseshoe"], "other": ["red footprints"]},
        "claim": {"card": "wary t2", "colour": "grey"},
        "pile": ["RR 2 fish"],
        "points": 5,
        "pool": None,
        "yours": None,
    }
    assert len({type(entry) for entry in game_entries(stored / "games/current.game")}) == 11
    profile = profiles.load(stored / "profiles/default.profile")
    assert [sample.origin for sample in profile.samples] == ["taught"] * 4 + ["relit", "a1b2:3"]
    assert (profile.reference.palettes[0].names, list(profile.areas.outlines)) == (("red",), ["roll"])
    assert [page.name for page in books.load(stored / "books/default.book")] == ["RRM 4 bird", "friendly t1", "wary t2"]
    assert [(each.mackenzie, each.player) for each in results.load()] == [(61, 70), (55, 48), (64, 64)]
    assert (settings.load().camera, settings.load().rules.handicap) == ("USB Cam", 5)
    assert caplog.records == []


def test_the_game_of_version_2_opens_whole(home, caplog):
    shutil.copytree(SAMPLES.with_name("version-2"), home)
    state = play("--no-camera").state
    assert (state["pool"], state["yours"]) == ({"red": 2, "blue": 4, "grey": 4}, ["RRRR 5", "?", "RM 3 fish"])
    assert ({type(entry).__name__ for entry in game_entries(home / "games/current.game")}, caplog.records) == (
        {"Start", "RowsSeen", "Took", "NameCard", "Answer", "Roll", "Count", "Yours"},
        [],
    )


def test_a_game_and_settings_of_version_3_and_results_of_version_2_open_whole(home, caplog):
    for version in "version-2", "version-3":
        shutil.copytree(SAMPLES.with_name(version), home, dirs_exist_ok=True)
    (result,) = results.load()
    assert (result.level, result.parts["player"].species, result.faces["grey"]) == ("captain", 8, {"native": 1})
    game = results.open_game(result).game
    assert (game.so_far.points, game.last.roll.by_program, game.last.before.last.roll.by_program) == (2, True, False)
    assert (settings.load().remarks, settings.load().rules, caplog.records) == (False, game.rules, [])


def test_settings_of_version_1_keep_their_values_when_one_of_version_2_is_added(stored, caplog):
    before = settings.load()
    settings.change(speech_speed=130)
    assert settings.load() == replace(before, speech_speed=130)
    assert (before.speech_speed, before.always_explain, before.microphone, caplog.records) == (100, False, None, [])


def test_the_settings_of_version_2_open_whole(home, caplog):
    shutil.copytree(SAMPLES.with_name("version-2"), home)
    chosen = settings.load()
    assert (chosen.speech_speed, chosen.always_explain, chosen.microphone) == (130, True, "Desk Mic")
    assert caplog.records == []


@pytest.mark.parametrize(("written", "speed"), [('"120 %"', 120), ("80.0", 80), ("20", 100), ('"fast"', 100)])
def test_a_speed_of_speech_is_taken_or_named_as_wrong(home, caplog, written, speed):
    write_atomically(home / "settings.json", f'{{"speech_speed": {written}}}'.encode())
    assert (settings.load().speech_speed, "speech_speed: " in caplog.text) == (speed, speed == 100)


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("damage", ["cut", "header", "zeros"])
def test_a_damaged_file_is_set_aside_and_what_is_readable_is_recovered(stored, caplog, name, damage):
    path = stored / name
    whole, content = len(KINDS[name](path)), path.read_bytes()
    damaged = {"cut": content[:-20], "header": b"\xff#" + content[2:], "zeros": content[:-20] + bytes(999)}[damage]
    path.write_bytes(damaged)
    assert len(KINDS[name](path)) == len(KINDS[name](path)) == whole - (damage != "header")
    assert [copy.read_bytes() for copy in path.parent.glob(f"{path.name}.damaged-*")] == [damaged]
    assert "damaged" in caplog.text


def test_a_game_is_written_line_for_line_as_version_1_wrote_it_but_for_the_level(stored):
    path = stored / "games/current.game"
    written = [entry_record(entry) for entry in game_entries(path)]
    for record, name in product(written, ("level", *LEVEL_SWITCHES)):
        record.get("rules", {}).pop(name, None)
    assert list(map(json.dumps, written)) == path.read_text().splitlines()[1:]


def test_a_game_goes_on_after_damage(stored):
    path = stored / "games/current.game"
    path.write_bytes(path.read_bytes() + b'{"entry": "ro')
    assert play("--no-camera", typed=[JOURNALS]).state["turns"] == play("--no-camera").state["turns"] == 4


@pytest.mark.parametrize("name", [*KINDS, "settings.json"])
def test_a_newer_file_is_refused_by_name_and_left_alone(stored, name):
    path = stored / name
    newer = path.read_bytes().replace(b'"version": 1', b'"version": 9', 1)
    path.write_bytes(newer)
    with pytest.raises(NewerVersionError, match=path.name):
        KINDS.get(name, lambda path: settings.change(speech=False))(path)
    assert path.read_bytes() == newer


def test_a_file_of_another_kind_is_not_overwritten(stored):
    book = stored / "books/default.book"
    assert "not a game" in mackenzie("--json", "--no-camera", "--new", "--game", book).stderr
    assert book.read_bytes() == (SAMPLES / "books/default.book").read_bytes()


def test_a_new_game_keeps_the_old_one(stored):
    assert play("--no-camera", "--new").state["turns"] == 0
    (kept,) = (stored / "games").glob("current.game.kept-*")
    assert play("--no-camera", "--game", kept).state["turns"] == 3


def no_space(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_spoils_nothing_and_the_game_catches_up(tmp_path, monkeypatch):
    file, other = GameFile(tmp_path / "game"), tmp_path / "other"
    seat = Seat("RRM", save=file.save)
    other.write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_space)
        assert "No space left" in seat.say(JOURNALS, JOURNALS).texts("note")[0]
        with pytest.raises(UnwritableError):
            write_atomically(other, b"new")
    seat.say(JOURNALS)
    file.close()
    assert (game_entries(file.path), other.read_text()) == (seat.session.table.log.entries, "old")
    assert not list(tmp_path.glob("*.part"))


def test_play_goes_on_where_nothing_can_be_written(home):
    home.write_text("a file where the folder should be")
    told = play("--no-camera", typed=["RRM", JOURNALS, "end 3"])
    assert "not being saved" in told.texts("note")[0]
    assert told.of("score") == [{"event": "score", "mackenzie": 0, "player": 3}]


def test_a_second_copy_cannot_open_the_game(home):
    with Running("--no-camera") as first:
        first.until()
        with pytest.raises(InUseError):
            GameFile(home / "games/current.game").open()
    assert play("--no-camera").asks == ["discovery"]


def test_two_copies_lose_none_of_each_others_changes(stored):
    script = (
        "import sys; from pathlib import Path; from mackenzie_calibration import books\n"
        "for n in range(8): books.change(Path(sys.argv[1]), lambda book: [*book, book[0]])"
    )
    copies = [subprocess.Popen([sys.executable, "-c", script, stored / "books/default.book"]) for _ in range(2)]
    assert [copy.wait(120) for copy in copies] == [0, 0]
    assert len(books.load(stored / "books/default.book")) == 3 + 16


@pytest.mark.parametrize("name", ["..", "../x", "a/b", "a\\b", "C:x", ".hidden", "NUL", "", "x" * 99, "a\0"])
def test_a_name_never_leads_outside_its_folder(name):
    with pytest.raises(StorageError):
        profiles.SHELF.named(name)


SETTINGS = json.dumps({"version": 1, "Language": " DE ", "speech": "no", "rules": {"Handicap": "3"}}, indent=1)


@pytest.mark.parametrize(
    "content",
    [
        SETTINGS.encode("utf-8-sig"),
        SETTINGS.replace("\n", "\r\n").encode("utf-16"),
        f"My settings\n\n{SETTINGS}\n\n".encode(),
    ],
    ids=["BOM", "UTF-16", "title"],
)
def test_settings_are_the_same_however_they_are_saved(home, caplog, content):
    write_atomically(home / "settings.json", content)
    loaded = settings.load()
    assert (loaded.language, loaded.speech, loaded.rules.handicap, caplog.text) == ("de", False, 3, "")


def test_a_bad_setting_is_named_and_the_others_hold(home, caplog):
    write_atomically(home / "settings.json", b'{"speech": "loud", "rules": {"rarity": "ant", "handicap": 4}}')
    assert (settings.load().rules.handicap, settings.load().speech) == (4, True)
    assert "speech" in caplog.text


def test_a_game_in_which_he_was_not_asked_after_a_set_card_replays_as_it_did(tmp_path, caplog):
    entries = [
        {"format": "mackenzie game", "version": 1},
        {"entry": "start", "name": "a", "rules": {}, "dice_only": False},
        {"entry": "answer", "cards": ""},
        {"entry": "match", "expedition": {"card": "R 3", "dice": [], "other": []}},
        {"entry": "roll", "dice": "red footprints, blue journal"},
        {"entry": "roll", "dice": JOURNALS},
    ]
    (tmp_path / "old.game").write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    assert (len(game_entries(tmp_path / "old.game")), caplog.text) == (5, "")


def test_a_version_1_profile_that_began_as_the_built_in_one_is_no_calibration(tmp_path):
    header, *dice = map(json.loads, profiles.BUILT_IN.read_text().splitlines())
    records = [header | {"version": 1}, *(die | {"origin": "taught", "light": [0, 0, 0]} for die in dice)]
    (tmp_path / "old.profile").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert not profiles.load(tmp_path / "old.profile").calibrated
    assert profiles.load(SAMPLES / "profiles/default.profile").calibrated


def test_the_version_2_profile_opens_whole(caplog):
    profile = profiles.load(SAMPLES.with_name("version-2") / "profiles/default.profile")
    assert [sample.origin[:5] for sample in profile.samples] == ["built"] * 3 + ["light"] * 3 + ["a1b2:"]
    assert (len(profile.reference.palettes), profile.calibrated, caplog.text) == (2, False, "")


def test_drafts_that_a_kill_has_left_go_with_the_next_write(home, tmp_path):
    old = ".mine.7.part", ".other.7.part", ".download.part"
    for folder, kept in (home / "games", old[2:]), (tmp_path / "elsewhere", old[1:]):
        folder.mkdir(parents=True)
        (folder / ".mine.8.part").touch()
        for name in old:
            (folder / name).touch()
            os.utime(folder / name, (0, 0))
        write_atomically(folder / "mine", b"")
        assert {each.name for each in folder.iterdir()} == {"mine", ".mine.8.part", *kept}
