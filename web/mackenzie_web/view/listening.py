"""The switches for speaking and listening. They differ from page to page, since only one of them records."""

from enum import StrEnum, auto

from mackenzie_table.running.commands import UseMicrophone
from mackenzie_table.running.port import PHONE, Hearing, is_phone
from mackenzie_table.telling import listening
from mackenzie_table.telling.language import _
from mackenzie_table.telling.listening import ListeningState
from mackenzie_web.view.offers import Json, Offers, buttons, text


class PageMicrophone(StrEnum):
    """Which page is the microphone, as one of them sees it."""

    THIS = auto()
    ANOTHER = auto()
    NONE = auto()


def wants_sound(hearing: Hearing) -> bool:
    is_ready = hearing.status.state not in (ListeningState.INSTALLING, ListeningState.FAILED)
    return is_phone(hearing.microphone) and is_ready


def switches(hearing: Hearing, recorder: PageMicrophone, offers: Offers) -> list[Json]:
    """The model is downloaded only by a switch that has its size beside it."""
    is_on, state, size = is_phone(hearing.microphone), hearing.status.state, hearing.megabytes_to_fetch
    is_here = is_on and recorder is PageMicrophone.THIS and state is not ListeningState.FAILED
    change = UseMicrophone(None) if is_here else UseMicrophone(PHONE, may_download=bool(size))
    switch = offers.button(f"listen {is_here} {size}", _("He listens through this page"), change, pressed=is_here)
    if is_on and recorder is PageMicrophone.ANOTHER:
        beside = text(_("He listens through another page."), "hint")
    else:
        words = listening.state(hearing.status, hearing.microphone or "") if is_on else ""
        beside = text(words, "urgent" if state in (ListeningState.FAULTY, ListeningState.FAILED) else "hint")
    download = _("To listen, he downloads {size} MB from huggingface.co, once.", size=size)
    consent = [text(download, "hint")] if size and not is_here else []
    return [buttons({"label": _("This page speaks"), "isVoice": True}, switch), beside, *consent]
