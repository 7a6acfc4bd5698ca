"""A level, the race, a reason and the record, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import chromium, needs_browser, sees
from tests.web.served import eventually, serving
from tests.web.test_sheets import taps
from tests.web.test_tapping import NO_PAUSE, catches_up

pytestmark = [needs_browser, pytest.mark.slow]
ROLL = "red footprints, blue journal, grey native"


def test_a_game_from_its_level_to_the_record():
    with serving(begun=False) as served, chromium() as browser:
        page = browser.open(served.url, script=NO_PAUSE)
        taps(page, "Captain")
        sees(page, "This level is ours")
        eventually(lambda: served.game.rules.level == "captain")
        taps(page, "Start")
        sees(page, "Which discovery do I take?")
        served.say("RRR 9, RM 4 bird t1, MM 2", ROLL, "RRRR 6")
        catches_up(page, served)
        expect(page.locator("#race")).to_contain_text("MacKenzie19 or 13431, worth 12 or 6")
        taps(page, "Why?")
        expect(page.get_by_text("the level is Captain")).to_be_in_viewport()
        page.mouse.wheel(0, 2000)
        expect(page.locator("#race")).to_be_in_viewport()
        taps(page, "Enter my score so far", "Your points +10", "Save")
        expect(page.locator("#race")).to_contain_text("You101000")
        taps(page, "Why?", "Tell the score")
        sees(page, "I lead by 9.")
        taps(page, "End", "Your points +10", "Score")
        sees(page, "You win")
        taps(page, "Results")
        sees(page, "You won the last game")
        page.get_by_role("button", name="MacKenzie 19 you 20").tap()
        sees(page, f"Turn 1: {ROLL}")
        expect(page.get_by_role("img", name="Both scores, turn by turn")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        taps(page, "All games")
        sees(page, "Your best")
