"""A stock Firefox, which Playwright cannot drive, with just what a thumb needs of a page."""

import shutil
from contextlib import contextmanager

import pytest

from tests.web.browser import PHONE
from tests.web.served import eventually

_PREFERENCES = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "network.dns.disabled": True,  # So that it reaches nothing but the page.
    "network.proxy.type": 0,
    "gfx.webrender.all": False,
    "layout.frame_rate": 10,  # It paints without a graphics card.
    "dom.ipc.processPrelaunch.enabled": False,
}
_KEEP_ERRORS = "window.errors = []; onerror = onunhandledrejection = (what) => errors.push(`${what.reason ?? what}`)"
_FIND = """
  const [name, group] = arguments;
  const within = group ? document.querySelector(`[role=group][aria-label="${group}"]`) : document;
  const isNamed = (each) => (each.getAttribute("aria-label") ?? each.textContent) === name && each.offsetParent;
  const found = [...within?.querySelectorAll("button") ?? []].find(isNamed);
  found?.scrollIntoView({block: "center"});
  return document.querySelector(".settling") ? null : found;
"""


def firefox_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


needs_firefox = pytest.mark.skipif(firefox_path() is None, reason="Firefox is not on the PATH")


class FirefoxPage:
    def __init__(self, driver):
        self._driver = driver

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}", sandbox=None)

    def tap(self, name, group=None):
        """A real click, which fails if something covers the button."""
        from marionette_driver.errors import StaleElementException

        def clicks():
            try:
                if found := self._driver.execute_script(_FIND, (name, group)):
                    found.click()
            except StaleElementException:
                return False
            return found

        eventually(clicks)


@contextmanager
def firefox(url, script, folder):
    from marionette_driver.marionette import Marionette

    options = {"headless": True, "prefs": _PREFERENCES, "gecko_log": str(folder), "workspace": str(folder)}
    driver = Marionette(bin=firefox_path(), app="fxdesktop", port=0, **options)
    try:
        driver.start_session({"acceptInsecureCerts": True})
        driver.set_window_rect(width=PHONE[0], height=PHONE[1])
        driver.navigate(url)
        driver.execute_script(f"{_KEEP_ERRORS}; {script}", sandbox=None)
        page = FirefoxPage(driver)
        yield page
        assert page.evaluate("errors") == []
    finally:
        driver.cleanup()
