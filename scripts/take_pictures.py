"""Takes the manual's pictures from a simulated first game, in the real screens and a real Chromium."""

import asyncio
import io
import os
import re
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright

from mackenzie_cli.page import connect, page_at
from mackenzie_cli.simulated import simulated_game
from mackenzie_simulation.camp import OVER_THE_CAMP
from mackenzie_simulation.player import Scenario
from mackenzie_table.conversation.questions.new_in_row import NewInRow
from mackenzie_table.conversation.questions.table_found import TableFound
from mackenzie_table.game.records import Settings
from mackenzie_table.running.commands import CameraMode, UseMode
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import language
from mackenzie_tui.app import MacKenzieApp
from tests.films import FedSource
from tests.table.test_table_found import table
from tests.tui.pilot import playing
from tests.web.browser import PHONE, chromium_path
from tests.web.served import serving

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
HEIGHT = 520
WIDE = 1280, 500
MOMENTS: dict[str, Callable[[Snapshot], object]] = {
    "found": lambda now: isinstance(now.question, TableFound),
    "new-card": lambda now: isinstance(now.question, NewInRow),
    "play": lambda now: now.game.turns >= 5 and not now.game.question and len(now.news.lines()) > 2,
    "score": lambda now: now.game.ended,
}
"""In the order in which they come."""


def save(name: str, *shots: bytes) -> None:
    """Side by side, and with few colours, which keeps the file small."""
    parts = [Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots]
    parts = [each.resize((each.width * HEIGHT // each.height, HEIGHT), Image.Resampling.LANCZOS) for each in parts]
    whole = Image.new("RGB", (sum(each.width for each in parts), HEIGHT))
    for place, part in enumerate(parts):
        whole.paste(part, (sum(each.width for each in parts[:place]), 0))
    whole.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)


async def of_terminal(app: MacKenzieApp, browser: Browser) -> bytes:
    drawing = re.sub(r"@font-face\s*\{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)  # It would fetch a font.
    page = await browser.new_page()
    await page.set_content(drawing.replace("Fira Code", "DejaVu Sans Mono"))
    return await page.locator("svg").first.screenshot()


async def of_page(page: Page, size: tuple[int, int]) -> bytes:
    await page.set_viewport_size({"width": size[0], "height": size[1]})
    await page.wait_for_timeout(1500)
    return await page.screenshot()


async def first_game(browser: Browser) -> None:
    served = page_at("127.0.0.1:0")
    host, _player = simulated_game(Scenario(4, OVER_THE_CAMP, True, cards=18), Settings(speech=False), [], page=served)
    connect(served, host, asked=True)
    waiting, stands, taken = list(MOMENTS), threading.Semaphore(0), threading.Semaphore(0)

    def stand_still(events: object, now: Snapshot) -> None:
        if waiting and MOMENTS[waiting[0]](now):
            del waiting[0]
            stands.release()
            taken.acquire()

    page = await browser.new_page(ignore_https_errors=True)
    await page.goto(f"{served.link.url if served.link else ''}#watch")
    app = MacKenzieApp(host, page_is_known=True)
    async with app.run_test(size=(100, 30)):
        host.subscribe(stand_still)
        host.start()
        for name in MOMENTS:
            await asyncio.to_thread(stands.acquire)
            shot = await of_page(page, WIDE if name == "found" else PHONE)
            save(name, *([] if name == "found" else [await of_terminal(app, browser)]), shot)
            taken.release()
    host.stop()


async def set_up(browser: Browser) -> None:
    source = FedSource()
    source.waiting.append(table().picture)
    with serving(UseMode(CameraMode.HOLD), begun=False, source=source) as served:
        page = await browser.new_page(ignore_https_errors=True)
        await page.goto(served.url)
        await page.get_by_role("button", name="Yes").click(delay=1000)  # A tap on what has only just come is dropped.
        await page.get_by_role("button", name="Start").wait_for()
        save("phone", await of_page(page, PHONE))


async def main() -> None:
    language.use("en")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path())
        async with playing(no_camera=False, may_ask=True) as player:
            await player.sees("Where is the camera?")
            save("welcome", await of_terminal(player.app, browser))
        await first_game(browser)
        await set_up(browser)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MACKENZIE_HOME"] = home
        asyncio.run(main())
