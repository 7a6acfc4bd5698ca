"""A real Chromium, with a film for its camera."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

PHONE, LAPTOP = (390, 844), (1280, 800)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"]
_PATIENCE = 60_000


def chromium_path():
    names = os.environ.get("MACKENZIE_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"
    return next((path for name in names if name and (path := shutil.which(name))), None)


needs_browser = pytest.mark.skipif(
    chromium_path() is None, reason="Chromium is not on the PATH, and MACKENZIE_CHROMIUM does not name it"
)


class Browser:
    def __init__(self, browser):
        self._browser, self.errors, self.requests = browser, [], []

    def open(self, url, size=PHONE, script=None, **options):
        """Each page is on a device of its own."""
        options = {"ignore_https_errors": True, "has_touch": True, **options}
        context = self._browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.set_default_timeout(_PATIENCE)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(url)
        return page


@contextmanager
def chromium(film=None, *flags):
    from playwright.sync_api import expect, sync_playwright

    camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    filming = [*camera, f"--use-file-for-fake-video-capture={film}"] if film else []
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium_path(), args=[*_QUIET, *filming, *flags])
        browser = Browser(launched)
        try:
            yield browser
        finally:
            launched.close()
    assert browser.errors == []


def sees(page, text):
    page.get_by_text(text).locator("visible=true").first.wait_for()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def limit_upload(page, bits_a_second):
    """Returns a function that sets another limit. 0 is none."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")

    def limit(bits):
        conditions = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": bits / 8}
        network.send("Network.emulateNetworkConditions", conditions)

    limit(bits_a_second)
    return limit


def make_film(path, *arguments):
    """Chromium plays such a file at 30 frames a second, from its start whenever the camera is opened."""
    draft = path.with_name("draft.mjpeg")
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments), "-r", "30", "-q:v", "3", draft], check=True)
    return draft.replace(path)
