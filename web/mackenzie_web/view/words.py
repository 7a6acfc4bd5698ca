"""The page's fixed words. They come with every view, so that it has them when the network is lost."""

from mackenzie_engine.errors import RuleError
from mackenzie_storage.wording import WordedError
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.telling import sentences, teaching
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
        "speak": _("This page speaks"),
        "offline": _("The connection to the computer is lost. I keep trying."),
        "locked": _("This address is no longer valid. Scan the code on the computer again."),
        "crowded": _("Too many pages are open. Close one, and this one follows."),
        "closed": _("The program has ended. This page goes on when it is started again."),
    }


def too_late() -> str:
    return of_error(NotNowError(Reason.ALREADY_ANSWERED))


def of_error(error: Exception) -> str:
    if isinstance(error, RuleError | NotNowError | WordedError):
        return sentence(sentences.of_error(error, spoken=True))
    return _("That tap could not be read. Load the page again.")
