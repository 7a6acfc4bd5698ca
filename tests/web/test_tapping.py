"""A real browser as a screen and a remote."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from mackenzie_calibration import books, profiles
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.cards import Tribe
from mackenzie_engine.dice import SIDES
from mackenzie_engine.notation import read_card
from mackenzie_simulation.cards import deck
from mackenzie_table.files import results
from mackenzie_table.telling.names import card_name
from tests.films import FedSource, Hands
from tests.support import Seat
from tests.tui.pilot import calibrated
from tests.web.browser import LAPTOP, PHONE, button, chromium, needs_browser, sees
from tests.web.firefox import firefox, needs_firefox
from tests.web.served import Client, eventually, serving

pytestmark = needs_browser
NOTATION = re.compile(r"\b([RM]{2,}|[RM] \d|t\d)\b")
_TEXT = "document.body.innerText"
SPEAKS = """
  window.spoken = [];
  speechSynthesis.speak = (said) => { spoken.push([said.lang, said.text]); setTimeout(said.onend) };
"""
# The pause after each tap has a test of its own, and would make a whole game slow.
NO_PAUSE = "setTimeout = ((real) => (work, time) => real(work, time === 450 ? 0 : time))(setTimeout)"


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name, group=None):
        within = self.page.get_by_role("group", name=group, exact=True) if group else self.page
        button(within, name).tap()
        self.taps += 1

    def ticks(self, label):
        self.page.get_by_role("checkbox", name=label).tap()
        self.taps += 1

    def gives(self, card, last="He takes it"):
        """Returns the taps that it took."""
        before = self.taps
        if card is None or isinstance(card, Tribe):
            self.tap(card_name(card) if card else "The row is empty")
            return self.taps - before
        for heading, route in zip(("Route", "Second route, if it has one"), card.routes, strict=False):
            for label, count in ("Rivers", route.count("R")), ("Mountains", route.count("M")):
                if count:
                    self.tap(f"{label}: {count}", f"{heading}: {label}")
        for name in f"Points: {card.points}", str(card.species).title(), f"Tepees: {card.tepees}", last:
            if name not in ("None", "Tepees: 0"):
                self.tap(name)
        return self.taps - before


class FirefoxThumb(Thumb):
    def tap(self, name, group=None):
        self.page.tap(name, group)
        self.taps += 1


def catches_up(page, served):
    question = served.host.snapshot.question.number
    eventually(lambda: page.evaluate(f"document.body.dataset.question?.endsWith('-{question}')"))


@pytest.mark.slow
def test_a_whole_first_game_is_played_by_taps_alone():
    with serving(begun=False) as served, chromium() as browser:
        plays_a_whole_game(Thumb(browser.open(served.url, script=NO_PAUSE)), served)
        assert all(url.startswith(served.url) for url in browser.requests)


@needs_firefox
@pytest.mark.filterwarnings("ignore:.telnetlib. is deprecated")
@pytest.mark.slow
def test_firefox_plays_a_whole_game_too_and_is_the_camera(tmp_path):
    with serving(begun=False) as served, firefox(served.url, NO_PAUSE, tmp_path) as page:
        thumb = FirefoxThumb(page)
        plays_a_whole_game(thumb, served, deck_size=6)
        thumb.tap("Camera")
        thumb.tap("Use this device as the camera")
        eventually(lambda: served.host.snapshot.camera.works)


def plays_a_whole_game(thumb, served, deck_size=12):
    page, rng, cards = thumb.page, random.Random(1), list(deck(np.random.default_rng(1), deck_size))
    typed, most_taps = Seat(), {"tribe": 0, "discovery": 0}
    thumb.tap("Start")
    eventually(lambda: served.host.snapshot.begun)
    while "discovery" not in typed.game.standing.empty_rows or typed.game.needs:
        catches_up(page, served)
        assert not NOTATION.search(page.evaluate(_TEXT))
        asked = served.host.snapshot.question.number
        if kind := typed.game.needs:
            card = cards.pop()[kind == "tribe"] if cards else None
            most_taps[kind] = max(most_taps[kind], thumb.gives(card))
            typed.say(str(card).lower())
        else:
            roll = [f"{colour} {rng.choice(SIDES)}" for colour in typed.game.standing.rollable]
            for name in "Give his roll", *roll:
                thumb.tap(name)
            typed.say(", ".join(roll))
        eventually(lambda asked=asked: served.host.snapshot.question.number != asked)
    for name in "End and score", *["Your points +10"] * 2, "Your points +1", "Fish", "Your tepees +5", "Score":
        thumb.tap(name)
    typed.say("end 21 fish t5")
    his, own = (score.total for score in typed.game.scores())
    eventually(lambda: f"MacKenzie {his}, you {own}" in page.evaluate(_TEXT))
    assert (served.game.turns, served.game.totals) == (typed.game.turns, typed.game.totals)
    assert most_taps["tribe"] == 1
    assert 4 <= most_taps["discovery"] <= 8
    thumb.tap("Results")
    eventually(lambda: page.evaluate("document.querySelector('#results .plot')?.getBoundingClientRect().height"))
    assert [(each.mackenzie, each.player) for each in results.load()] == [(his, own)]


@pytest.mark.slow
def test_a_double_tap_counts_once_and_all_pages_agree():
    roll = "red journal, blue journal, grey journal"
    with serving("RRRRM 4", roll, roll, roll) as served, chromium() as browser:
        page, other = browser.open(served.url), browser.open(served.url, LAPTOP)
        sees(other, "Turn 3")
        undo = button(page, "Undo")
        undo.evaluate("node => { node.click(); node.click() }")
        sees(other, "Turn 2")
        # The second tap comes just as the page has drawn the first one's effect.
        hit = page.evaluate(
            """async () => {
              const undo = () => [...document.querySelectorAll("button")].find((each) => each.textContent === "Undo");
              await new Promise((done) => {
                new MutationObserver(done).observe(document.body, {attributeFilter: ["data-question"]});
                undo().click();
              });
              return getComputedStyle(undo()).pointerEvents;
            }"""
        )
        assert hit == "none"
        sees(other, "Turn 1")
        assert served.game.turns == 1


def test_a_stale_tap_does_not_land_on_the_next_question_or_on_another_evening():
    with serving("RRM 4", "red native, blue native, grey native") as served:
        page = Client(served.url)
        stale = page.offer("friendly t1")
        served.say("friendly t2")
        assert (page.tap(stale).status, len(served.game.standing.pile)) == (409, 1)
        stale = page.offer("friendly t1").partition("-")[0]
    with serving() as served:
        page = Client(served.url)
        assert page.tap(f"{stale}-{served.host.snapshot.question.number}:friendly t1").status == 409
        assert page.tap(page.offer("friendly t1")).status == 200


@pytest.mark.slow
def test_known_cards_are_offered_by_their_pictures_and_the_book_is_mended():
    path, hostile = books.SHELF.named("default"), '<img src=x onerror="alert(1)"> [bold]'
    pages = taught_book({read_card(card) for card in ("RMR 4 bird", "MM 5", "wary t2")})
    books.change(path, lambda book: [*pages, books.Page(hostile, pages[0].packed, "mark")])
    with serving() as served, chromium() as browser:
        page = browser.open(served.url, script=NO_PAUSE)
        thumb = Thumb(page)
        picture = button(page, "2 mountains, 5 points").locator("img")
        eventually(lambda: picture.evaluate("node => node.naturalWidth") == 160)
        thumb.tap("2 mountains, 5 points")
        page.get_by_role("img", name="2 mountains, 5 points").wait_for()

        for name in "Cards", "2 rivers and one mountain, 4 points, bird", "Fish", "Save":
            thumb.tap(name)
        for name in (
            hostile,
            "Remove from the book",
            "Really? Tap again",
            "Wary, 2 tepees",
            "friendly, one tepee",
            "Save",
        ):
            thumb.tap(name)
        sees(page, "Friendly, one tepee")
        eventually(lambda: sorted(each.name for each in books.load(path)) == ["MM 5", "RMR 4 fish", "friendly t1"])


@pytest.mark.slow
def test_with_ordered_routes_the_spaces_are_tapped_in_turn_and_a_card_without_a_route_is_refused():
    with serving(rules={"ordered_routes": True}) as served, chromium() as browser:
        page = browser.open(served.url)
        thumb = Thumb(page)
        thumb.tap("He takes it")
        sees(page, "Tap its rivers and mountains first")
        for name in "River", "Mountain", "Mountain", "Take back", "River", "Points: 10", "Points: +", "He takes it":
            thumb.tap(name)
        assert str(eventually(lambda: served.game.standing.expedition).card) == "RMR 11"


@pytest.mark.slow
def test_an_unsure_die_is_enlarged_and_takes_one_tap_and_areas_are_drawn_with_a_finger():
    source, hands = FedSource(), Hands()
    calibrated()
    with serving(dice_only=True, source=source) as served, chromium() as browser:
        page = browser.open(served.url)
        thumb, thrown = Thumb(page), hands.land("red footprints, blue journal, grey native")
        thrown[2] = replace(thrown[2], cocked=0.62, yaw=1.4)
        source.waiting += [*hands.rest(), *hands.throw(thrown), *hands.rest(2)]
        enlarged = page.get_by_role("img", name="As the camera saw it")
        eventually(lambda: enlarged.evaluate("node => node.naturalWidth"))
        thumb.tap("grey horseshoe")
        eventually(lambda: served.told.rolls == ["red footprints, blue journal, grey horseshoe"])

        for name in "Camera", "Mark the table's areas":
            thumb.tap(name)
        sees(page, "Draw the tray")
        sees(page, "Focus: sharp")
        page.locator("#overlay").hover()
        box = page.locator("#overlay").bounding_box()
        for step, (x, y) in enumerate([(0.25, 0.25), (0.75, 0.3), (0.7, 0.75), (0.27, 0.6)]):
            page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
            if step == 0:
                page.mouse.down()
        page.mouse.up()
        sees(page, "Draw the footprints bank")
        thumb.tap("Save")
        sees(page, "Play your turn")
    area = profiles.load(profiles.SHELF.named("default")).areas.outlines["roll"]
    assert [*area.min(axis=0), *area.max(axis=0)] == pytest.approx([160, 120, 480, 360], abs=3)


@pytest.mark.slow
def test_the_page_speaks_german_and_names_the_end_of_the_program():
    with chromium() as browser:
        with serving("RRM 4") as served:
            page = browser.open(served.url, script=SPEAKS)
            thumb = Thumb(page)
            for name in "More", "Deutsch", "Diese Seite spricht", "Spiel":
                thumb.tap(name)
            served.say("red footprints, blue journal, grey journal")
            page.wait_for_function("() => spoken.length > 1")
            assert page.evaluate("spoken.at(-1)") == ["de", served.host.snapshot.said[-1].text]
            assert page.get_attribute("html", "lang") == "de"
        sees(page, "Das Programm ist beendet")


@pytest.mark.parametrize("size", [PHONE, PHONE[::-1]])
@pytest.mark.slow
def test_a_long_turn_is_all_in_view_without_scrolling(size):
    turn = "red footprints, blue journal, grey native", "friendly t1", "RRM/MMM 5"
    with serving("R 2", *turn) as served, chromium() as browser:
        page = browser.open(served.url, size)
        sees(page, "Play your turn")
        last, below = page.locator(".moves li").last.bounding_box(), page.locator("#asked").bounding_box()
        assert page.locator(".moves li").count() == 5
        assert last["y"] + last["height"] <= (size[1] if below["x"] > last["x"] else below["y"] + 1)
