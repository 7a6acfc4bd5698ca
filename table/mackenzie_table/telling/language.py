"""English and German. The catalogue is read as it is written, so there is no compiled copy to go stale."""

import gettext
import io
import locale
import os
import subprocess
import sys
from functools import cache
from importlib.resources import files

OWN_NAMES = {"en": "English", "de": "Deutsch"}
_current = "en"


def use(language: str | None) -> None:
    """Switches the language. With None, the system's is used."""
    global _current
    _current = language or ("de" if _system_language().lower().startswith("de") else "en")


def current() -> str:
    return _current


def _(text: str, /, **values: object) -> str:
    wording = _catalogue(_current).gettext(text)
    return wording.format(**values) if values else wording


def _n(one: str, several: str, count: int, /, **values: object) -> str:
    return _catalogue(_current).ngettext(one, several, count).format(count=count, **values)


def N_(text: str) -> str:
    """Marks a text that is translated later, where it is shown."""
    return text


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    parts = (files("mackenzie_table.telling") / language).iterdir()
    whole, *others = (read_po(io.BytesIO(part.read_bytes())) for part in parts if part.name.endswith(".po"))
    for message in (message for other in others for message in other if message.id):
        whole[message.id] = message
    compiled = io.BytesIO()
    write_mo(compiled, whole)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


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
