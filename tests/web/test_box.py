"""Teaching the box and passing the book on, in real Chromium."""

from collections import Counter

import pytest

from mackenzie_calibration import books, sharing
from mackenzie_engine.cards import Discovery, Tribe
from mackenzie_web import limits
from tests.cli.test_passing_books import EVENING, names, page, shelve
from tests.films import FedSource
from tests.table.boxes import LaidOut, whole_box
from tests.web.browser import button, chromium, needs_browser, sees
from tests.web.served import Client, serving
from tests.web.test_tapping import NO_PAUSE, Thumb


def is_usual(card):
    """One route, and points or a species, as the rules have it. It may have tepees."""
    return isinstance(card, Discovery) and len(card.routes) == 1 and not (card.points and card.species)


def as_tapped(card):
    """Taps give a route's counts, and not its order."""
    if isinstance(card, Tribe):
        return str(card)
    routes = tuple("".join(sorted(route, reverse=True)) for route in card.routes)
    return str(Discovery(routes, card.points, card.species, card.tepees))


@needs_browser
@pytest.mark.slow
def test_the_whole_box_is_taught_from_the_set_up():
    source, table, box, taps = FedSource(), LaidOut(), whole_box(), []
    with serving(source=source, begun=False) as served, chromium() as browser:
        tab = browser.open(served.url, script=NO_PAUSE)
        thumb = Thumb(tab)
        thumb.tap("Teach me the box: about ten minutes, once.")
        for batch in table.batches(box):
            sees(tab, f"I know {len(taps)} of 110 sides.")
            source.waiting += table.lay(batch)
            for _ in batch:
                sees(tab, f"I know {len(taps)} of 110 sides. Which card is this?")
                card = table.marked(served.host.snapshot)
                taps.append((card, thumb.gives(card, "That is the card")))
        sees(tab, "I know 110 of 110 sides. That is the whole box.")
        thumb.tap("Done for now")
        button(tab, "Start").wait_for()
        assert tab.get_by_text("about ten minutes").count() == 0
    assert Counter(names(books.SHELF.named("default"))) == Counter(as_tapped(card) for card, _ in box)
    kinds = Counter(
        ("tribe" if isinstance(card, Tribe) else "usual" if is_usual(card) else "other", n) for card, n in taps
    )
    print(f"{thumb.taps} taps in all. Cards by their kind and their taps: {sorted(kinds.items())}")
    most = dict(sorted(kinds))
    assert (most["tribe"], most["usual"] <= 5, thumb.taps) == (1, True, 2 + sum(count for _, count in taps))


@needs_browser
@pytest.mark.slow
def test_a_book_is_imported_with_a_question_for_two_names_and_exported(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BOOK_BYTES", 1_000_000)
    path, friends = shelve("default", page("RRM 4"), page("MM 2")), tmp_path / "friend.cards"
    sharing.save(friends, [page(*each, light=EVENING) for each in [("RRM 9", "RRM 4"), ("MM 3", "MM 2"), ("R 1",)]])
    with serving("RR 2") as served, chromium() as browser:
        tab = browser.open(served.url, script=NO_PAUSE)
        thumb = Thumb(tab)

        def choose(name, content):
            with tab.expect_file_chooser() as chooser:
                thumb.tap("Import a book")
            chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

        thumb.tap("Cards")
        sees(tab, "pictures of the publisher's cards")
        choose("<b>cut.cards", friends.read_bytes()[:-99])
        sees(tab, "<b>cut.cards is damaged in line 4")
        choose("film.mp4", bytes(limits.BOOK_BYTES + 1))
        sees(tab, "film.mp4 is larger than 1 MB")
        choose("friend.cards", friends.read_bytes())
        thumb.tap("No: 2 rivers and one mountain, 9 points")
        thumb.tap("Yes: 2 mountains, 2 points")
        sees(tab, "Play your turn")
        assert names(path) == ["MM 2", "R 1", "RRM 9", "RRM 9"]

        thumb.tap("Cards")
        sees(tab, "Pictures added: 1 of 3. 2 cards have two names.")
        with tab.expect_download() as download:
            thumb.tap("Export the book")
        assert sharing.load(download.value.path(), str) == books.load(path)


def test_the_server_refuses_an_upload_over_its_limit_and_the_export_of_nothing(monkeypatch):
    monkeypatch.setattr(limits, "BOOK_BYTES", 1000)
    with serving() as served:
        asked = [("book?name=a", b" " * 1001, {}), ("book?name=a", b"{}", {"X_Page": ""}), ("book", None, {})]
        assert [Client(served.url).ask(route, body, **sent).status for route, body, sent in asked] == [413, 403, 404]
