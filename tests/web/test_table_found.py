import numpy as np
import pytest

from mackenzie_calibration import profiles
from mackenzie_table.running.commands import CameraMode, UseMode
from tests.films import FedSource
from tests.table.test_table_found import table
from tests.web.browser import chromium, needs_browser, sees
from tests.web.served import eventually, serving
from tests.web.test_tapping import Thumb

pytestmark = needs_browser


@pytest.mark.slow
def test_the_page_draws_the_table_shows_what_was_found_and_lets_an_area_be_dragged():
    source = FedSource()
    with serving(begun=False, source=source) as served, chromium() as browser:
        page = browser.open(served.url)
        thumb, drawing = Thumb(page), page.get_by_role("img", name="The discoveries lie along one long side")
        eventually(lambda: drawing.evaluate("node => node.naturalWidth"))
        served.say(UseMode(CameraMode.HOLD))
        source.waiting.append(table().picture)
        sees(page, "I see the table")
        sees(page, "tribe row")
        thumb.tap("Swap banks")
        sees(page, "beside the tribes")
        thumb.tap("Adjust")
        sees(page, "Drag an area")
        lid = next(each for each in served.host.snapshot.camera.overlay.outlines if each.label == "roll")
        middle = np.mean(lid.corners, axis=0)
        page.locator("#overlay").hover()
        box = page.locator("#overlay").bounding_box()
        x, y = middle * box["width"] / 1280 + (box["x"], box["y"])
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y + 60 * box["width"] / 1280)
        page.mouse.up()
        sees(page, "Step back")
        thumb.tap("Save")
        sees(page, "The areas are saved")
    areas = profiles.load(profiles.SHELF.named("default")).areas
    assert areas.banks_are_crossed
    assert areas.outlines["roll"].mean(axis=0) == pytest.approx(middle + np.array((0, 60)), abs=6)
