"""The state of listening, as a value and in words."""

import sys
from dataclasses import dataclass, field
from enum import Enum, auto

from mackenzie_table.telling import installing, trouble
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import sentence


class ListeningState(Enum):
    OFF = auto()
    INSTALLING = auto()
    LOADING = auto()
    LISTENS = auto()
    HE_SPEAKS = auto()
    FAULTY = auto()
    """The microphone gives no sound, and may come back."""
    FAILED = auto()
    ENDED = auto()
    """A file has been heard to its end."""


@dataclass(frozen=True)
class ListeningStatus:
    state: ListeningState = ListeningState.OFF
    fault: str | None = None
    error: Exception | None = field(default=None, compare=False)
    progress: float = 0
    """Of the download, up to 1."""
    level: float = 0
    """Up to 1, and only during a trial."""


_STATES = {
    ListeningState.LOADING: N_("Getting ready to listen…"),
    ListeningState.LISTENS: N_("He is listening"),
    ListeningState.HE_SPEAKS: N_("He is speaking"),
    ListeningState.ENDED: N_("The sound file has ended."),
}
_FAULTS = {
    "missing": N_("The microphone {microphone} is not connected. Plug it in, or choose another."),
    "busy": N_("The microphone {microphone} is busy or blocked. Close other programs, and check the privacy settings."),
    "forbidden": N_("Access to the microphone {microphone} is forbidden. Allow it in the system's privacy settings."),
    "muted": N_("The microphone {microphone} is muted, or the system's privacy settings forbid it."),
    "lost": N_("The microphone {microphone} is unplugged, or gives no sound."),
    "no page": N_("No sound comes from the phone. Open the game's page on it, and let it listen."),
    "page forbidden": N_(
        "The phone's browser may not use the microphone. Allow it in the site's settings. "
        "If nothing happens then, load the page again."
    ),
}


def fault(status: ListeningStatus, microphone: str) -> str:
    if isinstance(status.error, ImportError):
        return installing.cannot_load(status.error)
    if status.error:
        return sentence(trouble.explain(status.error)) + "."
    if status.fault == "no library":
        mend = installing.on_linux("PortAudio") if sys.platform == "linux" else _("Install MacKenzie again.")
        return f"{_('A microphone needs the PortAudio library.')} {mend}"
    return _(_FAULTS[status.fault], microphone=microphone) if status.fault else ""


def state(status: ListeningStatus, microphone: str) -> str:
    """The state of listening in words, which is empty while it is off."""
    if status.state is ListeningState.INSTALLING:
        return _("Downloading the hearing model: {share}%", share=round(100 * status.progress))
    return _(_STATES[status.state]) if status.state in _STATES else fault(status, microphone)
