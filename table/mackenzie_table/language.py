"""English and German. The catalogue is read as it is written, so there is no compiled copy to go stale."""

import locale
import os
import subprocess
import sys
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "de")
_current = "en"


def use(language: str | None) -> None:
    """None follows the system."""
    global _current
    _current = language or ("de" if _system_language().lower().startswith("de") else "en")


def current() -> str:
    return _current


def _(text: str, **values: object) -> str:
    wording = _catalogue(_current).get(text, text)
    return wording.format(**values) if values else wording


def N_(text: str) -> str:
    """Marks a text that is translated later, where it is shown."""
    return text


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    with (files("mackenzie_table") / f"{language}.po").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file) if message.id and message.string}


def _system_language() -> str:
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        if os.environ.get(name):
            return os.environ[name]
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        return subprocess.run(["/usr/bin/defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True).stdout
    return ""
