"""The switches for speaking and listening. They differ from page to page, since only one of them records."""

from enum import StrEnum, auto

from mackenzie_table.running.commands import UseMicrophone
from mackenzie_table.running.port import PHONE, Hearing, is_phone
from mackenzie_table.telling import listening
from mackenzie_table.telling.language import _
from mackenzie_table.telling.listening import ListeningState
from mackenzie_web.view.offers import Json, Offers, buttons, text

LISTEN_HERE = UseMicrophone(PHONE)
"""It never downloads the model, which needs consent in the terminal."""


class PageMicrophone(StrEnum):
    """Which page is the microphone, as one of them sees it."""

    THIS = auto()
    ANOTHER = auto()
    NONE = auto()


def wants_sound(hearing: Hearing) -> bool:
    is_ready = hearing.status.state not in (ListeningState.INSTALLING, ListeningState.FAILED)
    return is_phone(hearing.microphone) and is_ready


def switches(hearing: Hearing, recorder: PageMicrophone, offers: Offers) -> list[Json]:
    is_on, state = is_phone(hearing.microphone), hearing.status.state
    is_here = is_on and recorder is PageMicrophone.THIS
    change = UseMicrophone(None) if is_here else LISTEN_HERE
    switch = offers.button(f"listen {is_here}", _("He listens through this page"), change, pressed=is_here)
    if is_on and recorder is PageMicrophone.ANOTHER:
        beside = text(_("He listens through another page."), "hint")
    else:
        words = listening.state(hearing.status, hearing.microphone or "") if is_on else ""
        beside = text(words, "urgent" if state in (ListeningState.FAULTY, ListeningState.FAILED) else "hint")
    return [buttons({"label": _("This page speaks"), "isVoice": True}, switch), beside]
