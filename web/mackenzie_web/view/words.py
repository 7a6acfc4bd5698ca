"""The page's fixed words. They come with every view, so that it has them when the network is lost."""

import json
from html import escape
from string import Template

from mackenzie_engine.errors import RuleError
from mackenzie_storage.wording import WordedError
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.telling import faults, language, sentences, teaching
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import sentence


def fixed() -> dict[str, str]:
    return {
        "game": _("Game"),
        "camera": _("Camera"),
        "book": _("Cards"),
        "results": _("Results"),
        "more": _("More"),
        "views": _("Views"),
        "close": _("Close"),
        "sure": _("Really? Tap again"),
        "roll": _("His roll"),
        "moreMoves": _("↓ More moves below"),
        "erase": _("Take back"),
        "picture": _("The camera's picture"),
        "noPicture": _("No picture"),
        **{verdict: teaching.focus(verdict) for verdict in ("sharp", "blurred", "unknown", "plain")},
        "beCamera": _("Use this device as the camera"),
        "isCamera": _("This device is the camera"),
        "stayAwake": _("Tap once, so that the screen stays on"),
        "torch": _("Torch"),
        "focusLock": _("Lock the focus"),
        "otherLens": _("Another lens"),
        "coarse": _("The Wi-Fi is weak, so I get a coarser picture."),
        **{fault: faults.fault(fault, "") for fault in ("page forbidden", "page without camera", "page interrupted")},
        "speaksHere": _("I speak from here now."),
        "speakAgain": _("Tap once, so that I can speak from here"),
        "noVoice": _("This browser has no voice that works, so this page stays silent."),
        "offline": _("The connection to the computer is lost. I keep trying. If this stays, load the page again."),
        "locked": _("This address is no longer valid. Scan the code on the computer again."),
        "crowded": _("Too many pages are open. Close one, and this one follows."),
        "closed": _("The program has ended. This page goes on when it is started again."),
    }


def written_into(html: str) -> str:
    """The page with the words that it needs if no view ever comes, or if its scripts cannot run."""
    not_started = _(
        "This page does not start. Load it again. If that does not help, this browser is too old or has JavaScript "
        "switched off. An iPhone or iPad needs iOS 15.4, and other devices need Chrome 108 or Firefox 121."
    )
    translated = Template(html.replace('lang="en"', f'lang="{language.current()}"'))
    return translated.substitute(not_started=escape(not_started), words=escape(json.dumps(fixed())))


def too_late() -> str:
    return of_error(NotNowError(Reason.ALREADY_ANSWERED))


def of_error(error: Exception) -> str:
    if isinstance(error, RuleError | NotNowError | WordedError):
        return sentence(sentences.of_error(error, spoken=True))
    return _("That tap could not be read. Load the page again.")
