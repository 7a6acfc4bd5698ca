"""What is tapped stays, the game comes forward, and all of it fits a small phone. In real Chromium."""

from itertools import pairwise

import pytest

from mackenzie_calibration import books
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.notation import read_card
from mackenzie_table.files import results, settings
from mackenzie_table.telling import language
from tests.films import FedSource, Hands
from tests.tui.pilot import calibrated
from tests.web.browser import button, chromium, needs_browser, sees
from tests.web.served import eventually, serving
from tests.web.test_tapping import NO_PAUSE, Thumb, catches_up

pytestmark = [needs_browser, pytest.mark.slow]
JOURNALS = "red journal, blue journal, grey journal"


def taps(page, *names):
    for name in names:
        Thumb(page).tap(name)


def test_what_was_tapped_outlasts_a_throw_and_the_closing_of_its_sheet():
    path = books.SHELF.named("default")
    books.change(path, lambda book: taught_book({read_card("MM 5")}))
    with serving("RRRRR 4") as served, chromium() as browser:
        page = browser.open(served.url, script=NO_PAUSE)
        taps(page, "Cards", "2 mountains, 5 points", "Fish")
        served.say(JOURNALS)
        catches_up(page, served)
        taps(page, "Save")
        eventually(lambda: [each.name for each in books.load(path)] == ["MM 5 fish"])

        taps(page, "End", "Your points +10", "Bird", "Close")
        served.say(JOURNALS)
        catches_up(page, served)
        taps(page, "End", "Score")
        sees(page, "MacKenzie 0, you 13")


def test_an_empty_score_is_asked_about_and_his_figures_can_be_changed():
    with serving("R", "red footprints, blue journal", "MM 3") as served, chromium() as browser:
        page = browser.open(served.url, script=NO_PAUSE)
        taps(page, "End", "His points +1", "Score")
        sees(page, "Do you really score nothing?")
        assert results.load() == []
        taps(page, "No, I will give them", "Your points +10", "Score")
        sees(page, "MacKenzie 1, you 10")
        taps(page, "Change the figures", "His points +10", "Score")
        sees(page, "MacKenzie 11, you 10")


def test_the_game_comes_forward_after_a_relight_and_a_new_game():
    source, hands = FedSource(), Hands()
    calibrated()
    with serving("RRRRR 4", source=source) as served, chromium() as browser:
        page = browser.open(served.url, script=NO_PAUSE)
        source.waiting += hands.rest()
        eventually(lambda: not source.waiting)
        taps(page, "Camera", "Relight: adapt to new light")
        sees(page, "That throw is not played")
        taps(page, "Camera")
        source.waiting += [*hands.rest(), *hands.throw(JOURNALS), *hands.rest()]
        sees(page, "Play your turn")
        taps(page, "More", "New game", "Start")
        sees(page, "Which discovery do I take?")


def test_the_page_has_the_settings_the_help_and_every_part_of_his_standing():
    with serving("RRM 4") as served, chromium() as browser:
        page = browser.open(served.url, script=NO_PAUSE)
        taps(page, "More", "Help and rules")
        sees(page, "His pool is the heap")
        taps(page, "Close", "Settings", "Handicap: bare points −5", "Speed in % +10")
        page.get_by_label("He uses only the shorter route").check()
        taps(page, "Save")
        eventually(lambda: (served.game.rules.handicap, served.game.rules.one_route) == (-5, True))
        assert settings.load().speech_speed == 110
        for names in (
            ("Dice on it", "grey horseshoe", "Save"),
            ("On a tribe", "blue native", "wary, 2 tepees", "Save"),
            ("Add a tribe to his pile", "friendly, one tepee"),
            ("Add a tribe to his pile", "wary, 3 tepees"),
            ("Remove friendly, one tepee",),
        ):
            catches_up(page, served)
            before = served.game
            taps(page, "Match table", *names)
            eventually(lambda before=before: served.game is not before)
        state = served.told.state
    assert (state["expedition"]["dice"], state["pile"]) == (["grey horseshoe"], ["wary t3"])
    assert state["claim"] == {"card": "wary t2", "colour": "blue"}


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_small_phone_in_german_hides_no_move_unannounced_and_fits_the_score(size):
    language.use("de")
    turn = "red footprints, blue journal, grey native", "friendly t1", "RRM/MMM 5"
    with serving("R 2", *turn, rules={"reclaim": True}) as served, chromium() as browser:
        page = browser.open(served.url, size)
        sees(page, "Weitere Schritte")
        page.locator(".moves li").last.evaluate("node => node.scrollIntoView({block: 'start'})")
        page.locator("#more-moves").wait_for(state="hidden")
        words = [each.bounding_box() for each in page.locator("nav .label").all()]
        assert all(right["x"] - left["x"] - left["width"] > 8 for left, right in pairwise(words))
        served.say("end 123 fish t3")
        button(page, "Zahlen ändern").wait_for()
        score = page.locator("table.totals").bounding_box()
        assert score["x"] + score["width"] <= size[0] == page.evaluate("document.documentElement.scrollWidth")
        assert score["y"] + score["height"] <= size[1]


def test_the_players_cards_are_moved_marked_and_scored_by_taps():
    with serving("RRM 4", "set yours RR 2, wary t1, RRMM/MMM 5 bird, RRRR 6") as served, chromium() as browser:
        page = browser.open(served.url, script=NO_PAUSE)
        taps(page, "Match table", "Remove or move your cards")
        taps(page, "To his pile: wary, one tepee", "End", "✓ Finished: 4 rivers, 6 points")
        sees(page, "Unfinished: 4 rivers, 6 points. Shall I score the rest?")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        taps(page, "Yes, score")
        sees(page, "Final score: MacKenzie 12, you 10")
