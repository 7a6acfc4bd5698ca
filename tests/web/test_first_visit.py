"""From scanning the code to his first turn, with an empty data folder."""

from base64 import b64encode

import cv2
import pytest

from mackenzie_engine.notation import read_card
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_table.running.commands import CameraMode, UseMode
from mackenzie_vision import pictures
from tests.films import Hands, jpeg
from tests.web.browser import LAPTOP, PHONE, chromium, needs_browser, sees
from tests.web.served import Client, PhoneGame, eventually, serving
from tests.web.test_phones import ROLL, VOICE, lies_in
from tests.web.test_tapping import Thumb

pytestmark = [needs_browser, pytest.mark.slow]

# A camera that plays the films that it is given, and holds their last picture.
PLAYER = """
  const canvas = Object.assign(document.createElement("canvas"), {width: 640, height: 480});
  const pen = canvas.getContext("2d");
  setInterval(() => pen.drawImage(canvas, 0, 0), 200);
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
  window.play = async ([film, gap]) => {
    for (const picture of film) {
      const image = Object.assign(new Image(), {src: `data:image/jpeg;base64,${picture}`});
      await Promise.all([image.decode(), new Promise((done) => setTimeout(done, gap))]);
      pen.drawImage(image, 0, 0);
    }
  };
"""


def plays(page, film):
    page.evaluate("play", [[b64encode(jpeg(each)).decode() for each in film], 1000 / FRAME_RATE])


def confirms_the_symbols(thumb):
    for die in "red footprints", "blue journal":
        sees(thumb.page, f"Is it {die}?")
        thumb.tap(die)


def test_with_dice_only_his_first_turn_takes_four_taps():
    hands = Hands()
    with serving(UseMode(CameraMode.HOLD), camera="phone", begun=False) as served, chromium() as browser:
        page = browser.open(served.url, script=VOICE + PLAYER)
        thumb = Thumb(page)
        plays(page, hands.rest(0.2))
        sees(page, "Lay a die in view")
        first_screen = {"x": 0, "y": 0, "width": PHONE[0], "height": page.locator("nav").bounding_box()["y"]}
        for part in "#picture", "#answers .voice", "#answers .enlarged", "#answers .strong":
            assert lies_in(page.locator(part).bounding_box(), first_screen)
        thumb.ticks("Dice only")
        eventually(lambda: served.game.dice_only)
        thumb.tap("Start")
        sees(page, "Play your turn")
        plays(page, [*hands.rest(), *hands.throw(ROLL)])
        confirms_the_symbols(thumb)
        assert (eventually(lambda: served.told.rolls), thumb.taps) == ([ROLL], 4)


def test_from_line_mode_the_page_leads_through_the_set_up_with_its_voice_and_a_level():
    hands = Hands()
    with PhoneGame() as game, chromium() as browser:
        page = browser.open(game.url, script=VOICE + PLAYER)
        thumb = Thumb(page)
        plays(page, hands.rest(0.2))
        for words in "Set up for two players", "He listens through this page", "Teach me the box":
            sees(page, words)
        thumb.tap("This page speaks")
        thumb.tap("Captain")
        sees(page.locator("#title"), "Captain")
        thumb.tap("Start")
        page.wait_for_function("() => spoken.some((line) => line.includes('Which discovery'))")
        thumb.gives(read_card("RRRR 6"))
        sees(page, "Play your turn")
        plays(page, [*hands.rest(), *hands.throw(ROLL)])
        confirms_the_symbols(thumb)
        assert (eventually(lambda: game.heard.rolls), thumb.taps) == ([ROLL], 8)


def test_the_page_on_the_computer_asks_for_the_camera_and_shows_the_code_until_a_phone_films():
    with serving(begun=False, no_camera=False, may_ask=True) as served, chromium() as browser:
        page = browser.open(served.url + "#watch", LAPTOP)
        thumb = Thumb(page)
        thumb.tap("My phone")
        thumb.tap("Show the code for a phone")
        shown = page.get_by_role("img", name="Open this on your phone")
        assert cv2.QRCodeDetectorAruco().detectAndDecode(pictures.decode(shown.screenshot()))[0] == served.url
        phone, picture = Client(served.url), Hands().scene.picture()
        eventually(lambda: phone.frame(picture) and shown.is_hidden())
        sees(page, "Set up for two players")
