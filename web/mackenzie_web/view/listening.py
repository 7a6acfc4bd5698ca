"""When he listens, what he heard, and what can be said."""

from mackenzie_table.running.port import PHONE, Snapshot, Typed, UseMicrophone
from mackenzie_table.telling import hearing as words
from mackenzie_table.telling.language import _
from mackenzie_web.view.offers import Json, Offers, buttons, text


def state(snapshot: Snapshot, offers: Offers) -> list[Json]:
    hearing = snapshot.hearing
    blocks = [text(words.last_heard(hearing), "note")]
    if unsure := hearing.unsure:
        answers = {"yes": _("Yes"), "no": _("No")}
        blocks.append(buttons(*(offers.button(f"{to} {unsure.entry}", answers[to], Typed(to)) for to in answers)))
    lines = ". ".join(filter(None, (words.state(hearing).rstrip("."), words.can_be_said(hearing))))
    return [*blocks, text(lines, "hint")]


def switch(snapshot: Snapshot, offers: Offers) -> Json:
    """The model is fetched only on the computer, where its size is shown first."""
    listens = snapshot.hearing.microphone == PHONE
    change = UseMicrophone(None if listens else PHONE)
    return offers.button(f"listening {listens}", _("He listens through this page"), change, pressed=listens)
