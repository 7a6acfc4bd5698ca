"""`cards export` and `cards import`."""

import io
import json
from pathlib import Path

import pytest

from mackenzie_calibration import books
from mackenzie_engine.notation import read_card
from mackenzie_simulation.scene import Light, Paper, Rig, Scene
from tests import cards

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "export-1/friend.cards"
EVENING = Light((0.7, 0.8, 0.95), blur=0.8)


def page(name, printed=None, artwork=1, light=Light(), angle=0.1):  # noqa: B008
    """A picture of the card `printed` under that name."""
    card = Paper(cards.printed(read_card(printed or name), artwork), (4.2, 4.2), angle)
    return books.Page.of(name, books.face_in(Scene(Rig(400, 400, 48), light, cards=[card]).picture()))


def shelve(name, *pages):
    path = books.SHELF.named(name)
    books.change(path, lambda book: list(pages))
    return path


def names(path):
    return sorted(each.name for each in books.load(path))


@pytest.fixture
def friends(run, tmp_path):
    """Their pictures are from another evening, and their `RRM 9` is the card that is printed `RRM 4`."""
    theirs = [("MM 2",), ("RRM 9", "RRM 4"), ("RRM 5",), ("wary t2", None, 8)]
    shelve("friend", *(page(*each, light=EVENING, angle=3.3) for each in theirs))
    assert "publisher's cards" in run.done("cards", "export", tmp_path / "für dich.cards", "--book", "friend")
    return tmp_path / "für dich.cards"


def test_importing_merges_keeps_the_owners_name_and_changes_nothing_the_second_time(run, friends):
    mine = [page("MM 2"), page("RRM 4"), page("wary t2"), page("R 1")]
    path = shelve("default", *mine)
    result = run("cards", "import", friends)
    assert (result.returncode, "3 of 4" in result.stdout, "publisher's cards" in result.stdout) == (0, True, True)
    assert "keeps yours, RRM 4, and not RRM 9" in result.stderr
    assert books.load(path)[:4] == mine
    assert names(path) == ["MM 2", "MM 2", "R 1", "RRM 4", "RRM 5", "wary t2", "wary t2"]
    assert books.sides_in(books.load(path)) == 6
    content = path.read_bytes()
    assert "keeps yours" in run("cards", "import", friends).stderr
    assert path.read_bytes() == content


@pytest.mark.parametrize(("typed", "kept"), [("2\n", ["RRM 9"] * 3), ("\n", ["RRM 4"] * 2), ("x\n1\n", ["RRM 4"] * 2)])
def test_a_terminal_asks_which_name_is_right(run, friends, monkeypatch, typed, kept):
    path, terminal = shelve("default", page("RRM 4"), page("RRM 4", angle=1)), io.StringIO(typed)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    assert "1 yours, RRM 4, or 2 theirs, RRM 9" in run.done("cards", "import", friends)
    assert names(path) == sorted(["MM 2", "RRM 5", "wary t2", *kept])


@pytest.mark.parametrize("file", [SAMPLE, SAMPLES / "version-1/books/default.book"])
def test_a_released_file_starts_a_book_that_names_its_cards(run, file):
    run.done("cards", "import", file, "--book", "new")
    picture = Scene(cards=[Paper(cards.printed(read_card("wary t2")), (12, 6), 2)]).picture()
    assert [card.name for card in books.reader_of(books.load(books.SHELF.named("new"))).read(picture)] == ["wary t2"]
    assert "already" in run.done("cards", "import", file, "--book", "new")


def flipped(content):
    return content[:-900] + (b"A" if content[-900:-899] != b"A" else b"B") + content[-899:]


def many(content):
    header, first = content.splitlines(keepends=True)[:2]
    return header + first * 1001


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda content: b"", "is not a card book"),
        (lambda content: bytes(range(256)) * 9, "is not a card book"),
        (lambda content: b"[" * 100_000, "is not a card book"),
        (lambda content: (SAMPLES / "version-1/games/current.game").read_bytes(), "is not a card book"),
        (lambda content: content.replace(b'"version": 1', b'"version": 2'), "newer version"),
        (lambda content: content[:60], "damaged in line 1"),
        (lambda content: content[:-500], "damaged in line 3"),
        (flipped, "damaged in line 3"),
        (lambda content: content.replace(b"wary t2", b"wary t3"), "damaged in line"),
        (lambda content: b"".join(content.splitlines(keepends=True)[:2]), "1 of 2 pictures"),
        (many, "more than 1000 pictures"),
        (lambda content: content + b" " * 60_000_000, "larger than 60 MB"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_nothing_changes(run, tmp_path, spoil, words):
    path, bad = shelve("default", page("R 1")), tmp_path / "bad.cards"
    bad.write_bytes(spoil(SAMPLE.read_bytes()))
    before = path.read_bytes(), sorted(tmp_path.rglob("*"))
    refusal = run.refused("cards", "import", bad)
    assert (words in refusal, "bad.cards" in refusal) == (True, True)
    assert (path.read_bytes(), sorted(tmp_path.rglob("*"))) == before


def test_a_file_that_went_through_windows_and_a_mail_is_still_read(run, tmp_path):
    text = "My cards\n\n" + SAMPLE.read_text().replace("\n", "\r\n\r\n")
    (tmp_path / "mail.txt").write_bytes(text.encode("utf-16"))
    assert "2 of 2" in run.done("cards", "import", tmp_path / "mail.txt")


def test_an_export_replaces_only_an_earlier_export(run, tmp_path):
    assert "empty" in run.refused("cards", "export", tmp_path / "box.cards")
    path = shelve("default", page("R 1"))
    for _ in range(2):
        run.done("cards", "export", tmp_path / "box.cards")
    assert json.loads((tmp_path / "box.cards").read_text().splitlines()[0])["records"] == 1
    assert "left alone" in run.refused("cards", "export", path)
    assert names(path) == ["R 1"]
