"""A page as the camera: its faults by an injected clock, and that none of them plays a throw twice."""

import cv2
import numpy as np
import pytest

from mackenzie_calibration import books, profiles
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.notation import read_card
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_table.files.memory import Memory
from mackenzie_table.running.commands import CameraMode, UseMode
from mackenzie_vision.dice.focus import focus_of
from mackenzie_vision.sources import CameraFault
from mackenzie_web.page_camera import BLACK_FOR, SILENCE, PageCamera
from mackenzie_web.shots import CameraPreview
from tests.films import RIG, Hands, profile_of
from tests.support import Seat, told
from tests.web.served import Client, eventually, serving

ROLL, OTHER = "red footprints, blue journal, grey native", "red native, blue horseshoe, grey journal"


class PhoneSeat(Hands, Seat):
    def __init__(self, seed=0):
        Hands.__init__(self, seed=seed)
        self.tray = np.array([RIG.extent / 2 - 3.5, RIG.extent / 2 + 3.5])  # In view however the phone is turned.
        self.now, self.count, self.page, self.angle, self.turn = 0.0, 0, "first", 0, lambda picture: picture
        self.camera = PageCamera(lambda: self.now).open()
        Seat.__init__(self, dice_only=True, memory=Memory(profile_of(RIG)), source=self.camera)
        self.films(self.rest())

    def films(self, *films, arrive=True):
        self.events.clear()
        for picture in (picture for film in films for picture in film):
            self.now, self.count = self.now + 1 / FRAME_RATE, self.count + 1
            if arrive:
                self.camera.feed(self.page, self.count, self.turn(picture), self.angle)
            self.host.step()
        return told(self.events)

    def reports(self, fault):
        self.count += 1
        self.camera.report(self.page, self.count, fault)
        return self.films(self.rest(0.1), arrive=False)


def turned(degrees, zoom=1.0):
    matrix = cv2.getRotationMatrix2D((RIG.width / 2, RIG.height / 2), degrees, zoom)
    return lambda picture: cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    ("fault", "words"),
    [(CameraFault.PAGE_HIDDEN, "locked"), (CameraFault.PAGE_RELOADING, "loading"), (None, "does not answer")],
)
def test_a_gap_is_named_mends_itself_and_plays_no_throw_twice(fault, words):
    seat = PhoneSeat()
    assert seat.films(seat.throw(ROLL)).rolls == [ROLL]
    named = seat.reports(fault) if fault else seat.films(seat.rest(SILENCE + 0.1), arrive=False)
    assert words in named.texts("note")[0]
    seat.page = "reloaded"
    back = seat.films(seat.rest(1))
    assert (back.texts("note"), back.rolls) == (["The camera works again."], [])
    assert seat.films(seat.scoop(), seat.throw(ROLL)).rolls == [ROLL]


@pytest.mark.parametrize("thrown", [ROLL, OTHER])
def test_a_throw_during_a_gap_is_played_after_it(thrown):
    seat = PhoneSeat()
    seat.tray = Hands().tray
    seat.films(seat.throw(ROLL))
    seat.films(seat.scoop(), seat.throw(thrown), seat.rest(SILENCE), arrive=False)
    assert seat.films(seat.rest(1.5)).rolls == [thrown]


@pytest.mark.parametrize(
    ("angle", "turn"),
    [(90, lambda picture: np.rot90(picture).copy()), (180, turned(180)), (0, turned(60)), (0, turned(-130, 1.1))],
)
def test_a_turned_phone_plays_no_throw_twice(angle, turn):
    seat = PhoneSeat(seed=angle)
    assert seat.films(seat.throw(ROLL)).rolls == [ROLL]
    seat.angle, seat.turn = angle, turn
    after = seat.films(seat.rest(3))
    assert after.rolls == []
    assert any("was turned" in note for note in after.texts("note")) == bool(angle)
    assert seat.films(seat.scoop(), seat.throw(OTHER)).rolls == [OTHER]


def test_a_phone_that_was_picked_up_to_unlock_it_plays_no_throw_twice():
    seat = PhoneSeat()
    seat.films(seat.throw(ROLL))
    seat.reports(CameraFault.PAGE_HIDDEN)
    lying, seat.scene.dice = seat.scene.dice, []
    seat.films(seat.rest(1.5))
    seat.scene.dice, seat.turn = lying, turned(25)
    assert seat.films(seat.rest(2.5)).rolls == []


def test_only_the_newest_frame_is_kept_and_a_late_one_takes_back_no_news():
    camera, pictures = PageCamera().open(), [np.full((200, 200, 3), level, np.uint8) for level in (90, 100, 110)]
    for count, picture in enumerate(pictures):
        camera.feed("page", count, picture)
    assert (camera.read().picture is pictures[-1], camera.read()) == (True, None)
    camera.report("page", 9, CameraFault.PAGE_HIDDEN)
    camera.feed("page", 8, pictures[0])
    assert (camera.read(), camera.fault) == (None, CameraFault.PAGE_HIDDEN)


def test_a_covered_lens_is_named():
    seat = PhoneSeat()
    seat.turn = np.zeros_like
    assert "black" in seat.films(seat.rest(BLACK_FOR + 0.2)).texts("note")[0]


def test_one_page_is_the_camera_and_others_watch():
    picture = Hands().scene.picture()
    with serving(camera="phone") as served:
        first, second = Client(served.url), Client(served.url)
        assert first.view()["filming"] == "none"
        assert (first.frame(picture), second.frame(picture), second.report(fault="page hidden")) == (204, 409, 409)
        eventually(lambda: first.frame(picture) and second.ask("picture").status == 200)
        assert (second.frame(picture, "insist"), first.frame(picture)) == (204, 409)


def test_a_page_becomes_the_camera_at_a_tap_and_is_remembered():
    picture = Hands().scene.picture()
    with serving() as served:
        page = Client(served.url)
        assert (page.view()["filming"], page.frame(picture)) == (None, 409)
        page.tap(page.view()["picture"]["take"])
        eventually(lambda: page.frame(picture) and served.host.snapshot.camera.works)
        assert served.host.snapshot.settings.camera == "phone"


def test_the_focus_meter_falls_with_blur_and_needs_something_to_look_at():
    hands = Hands()
    assert focus_of(np.full((480, 640, 3), 90, np.uint8)) is None
    hands.scene.dice = hands.land(ROLL)
    measured = [focus_of(cv2.GaussianBlur(hands.scene.picture(), (0, 0), blur)) for blur in (0.1, 1, 2, 4)]
    assert [each.level for each in measured] == sorted({each.level for each in measured}, reverse=True)
    assert (measured[0].verdict, measured[-1].verdict) == ("sharp", "unknown")
    dice = [(hands.scene.stance(each).top, RIG.die_size) for each in hands.scene.dice]
    assert focus_of(cv2.GaussianBlur(hands.scene.picture(), (0, 0), 4), dice).verdict == "blurred"


@pytest.mark.parametrize("place", [(600, 100), (100, 700), (-90, 100)])
def test_the_focus_meter_passes_over_dice_from_before_the_phone_was_turned(place):
    upright = np.rot90(Hands().scene.picture()).copy()
    assert CameraPreview().focus(upright, [(place, 40)]) == CameraPreview().focus(upright, [])


def test_a_page_that_was_left_open_gets_the_book_whatever_it_asks_first():
    books.change(books.SHELF.named("default"), lambda book: taught_book({read_card("RM 3")}))
    with serving() as served:
        page = Client(served.url)
        page.ask("picture")
        eventually(lambda: "Known cards" in str(page.view()))


def test_a_wizard_that_a_page_begins_again_keeps_its_profile_and_shows_no_code():
    with serving(UseMode(CameraMode.WIZARD, "second")) as served:
        page = Client(served.url)
        assert page.tap(page.view()["picture"]["take"]).status == 200
        assert served.host.session.camera.mode.path == profiles.SHELF.named("second")
        assert served.told.of("phone") == []
