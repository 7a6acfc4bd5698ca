"""A file that is not ours is refused and left alone. One of ours is recovered, however little is left of it."""

import shutil
from pathlib import Path

import pytest

from mackenzie_storage.errors import WrongFormatError
from mackenzie_storage.records import Format

SAMPLES = Path(__file__).parents[1] / "samples" / "version-1"
PLACES = {
    "game": "games/current.game",
    "profile": "profiles/default.profile",
    "card book": "books/default.book",
    "results": "results.jsonl",
}
GAME = Format("game", 1)
FOREIGN = {
    "notes": b"Buy milk\nPlay against mackenzie\n",
    "photo": b"\xff\xd8\xff\xe0\x00\x10JFIF\x00" + bytes(range(256)) * 9,
    "JSON": b'{\n "name": "x",\n "list": [\n  {"a": 1}\n ]\n}\n',
    "JSON lines": b'{"level": "info"}\n{"level": "error"}\n',
    "numbers": b"1\n2\n3\n",
    "UTF-16": "Einkauf\r\nMilch\r\n".encode("utf-16"),
    "zeros": bytes(4096),
    "a book without its first line": b'#\n{"card": "RRM 4", "mark": "f7", "picture": ""}\n',
}
USES = {
    "check": GAME.check,
    "load": lambda path: GAME.load(path, dict),
    "save": lambda path: GAME.save(path, [{"entry": "undo"}]),
}


def visible(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file() and path.name[0] != "."}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("kind", FOREIGN)
def test_a_foreign_file_is_refused_and_not_copied(tmp_path, kind, use):
    (tmp_path / "mine").write_bytes(FOREIGN[kind])
    with pytest.raises(WrongFormatError, match="mine is not a MacKenzie game"):
        USES[use](tmp_path / "mine")
    assert visible(tmp_path) == {"mine": FOREIGN[kind]}


@pytest.mark.parametrize("option", ["--game", "--book", "--profile"])
def test_the_command_line_refuses_a_foreign_file(run, tmp_path, option):
    (tmp_path / "notes.txt").write_bytes(FOREIGN["notes"])
    assert "is not a MacKenzie" in run.refused("play", "--json", "--no-camera", option, tmp_path / "notes.txt")
    assert visible(tmp_path) == {"notes.txt": FOREIGN["notes"]}


@pytest.mark.parametrize("name", ["notes.txt", "games/notes.txt", "other/current.game"])
def test_lying_in_the_data_folder_does_not_make_a_file_ours(home, name):
    (home / name).parent.mkdir(parents=True)
    (home / name).write_bytes(FOREIGN["notes"])
    with pytest.raises(WrongFormatError):
        GAME.check(home / name)


@pytest.mark.parametrize("name", PLACES)
def test_our_records_under_a_lost_first_line_are_recovered_anywhere(tmp_path, caplog, name):
    path = Path(shutil.copy(SAMPLES / PLACES[name], tmp_path / "copy"))
    stored = Format(name, 1)
    records = stored.load(path, dict)
    path.write_bytes(b"#?!\n" + path.read_bytes().partition(b"\n")[2])
    stored.check(path)
    assert stored.load(path, dict) == records
    assert "damaged" in caplog.text
    stored.save(path, records)
    assert len(list(tmp_path.glob("copy.damaged-*"))) == 1


@pytest.mark.parametrize("content", [b"", b"\n", b'{"format": "macke', b'{"format": "mackenzie game", "ver\0\0\0'])
def test_an_empty_or_barely_begun_file_is_used(tmp_path, content):
    path = tmp_path / "game"
    path.write_bytes(content)
    assert GAME.load(path, dict) == []
    GAME.save(path, [{"entry": "undo"}])
    assert GAME.load(path, dict) == [{"entry": "undo"}]


@pytest.mark.parametrize("kind", ["zeros", "photo"])
@pytest.mark.parametrize("name", PLACES)
def test_garbage_at_a_usual_place_is_set_aside(home, name, kind):
    path = home / PLACES[name]
    path.parent.mkdir(parents=True)
    path.write_bytes(FOREIGN[kind])
    stored = Format(name, 1)
    assert stored.load(path, dict) == []
    stored.save(path, [])
    assert [copy.read_bytes() for copy in path.parent.glob("*.damaged-*")] == [FOREIGN[kind]]
