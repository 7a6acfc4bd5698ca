"""What he heard, what can be said, and what is wrong with listening. None of it is in notation."""

import sys
from collections import Counter
from collections.abc import Mapping
from typing import Any

from mackenzie_engine.score import Totals
from mackenzie_table.game.commands import Missing, NameCard, RollForHim, TypedDice
from mackenzie_table.game.entries import Answer, Correct, Detail, End, His, Lost, Undo
from mackenzie_table.game.hearing import EarState, EarStatus, Heard, Hearing, Reply, Sayable, Topic
from mackenzie_table.telling import installing, trouble
from mackenzie_table.telling.language import N_, _, _n
from mackenzie_table.telling.names import card_name, dice_names, points, sentence, tepees

_REPLIES = {
    Reply.SAY_AGAIN: N_("Say it again, please."),
    Reply.WHICH_THEN: N_("What is it, then?"),
    Reply.YOUR_RESULT: N_("What are your points, species and tepees?"),
    Reply.PLAY_ON: N_("Then we play on."),
    Reply.WORKS_AGAIN: N_("I can hear you again."),
}
_STATES = {
    EarState.LOADING: N_("Getting ready to listen…"),
    EarState.LISTENS: N_("He is listening"),
    EarState.HE_SPEAKS: N_("He is speaking"),
    EarState.ENDED: N_("The sound file has ended."),
}
_FAULTS = {
    "missing": N_("The microphone {microphone} is not connected. Plug it in, or choose another."),
    "busy": N_("The microphone {microphone} is busy or blocked. Close other programs, and check the privacy settings."),
    "forbidden": N_("Access to the microphone {microphone} is forbidden. Allow it in the system's privacy settings."),
    "muted": N_("The microphone {microphone} is muted, or the system's privacy settings forbid it."),
    "lost": N_("The microphone {microphone} is unplugged, or gives no sound."),
    "no page": N_("No sound comes from the phone. Open the game's page on it, and let it listen."),
    "page forbidden": N_("The phone's browser may not use the microphone. Allow it in the site's settings."),
}
_ANSWERS = {
    Topic.DISCOVERY: N_("two rivers, one mountain, four points"),
    Topic.TRIBE: N_("wary, two tepees"),
    Topic.DISCOVERY_IN_ROW: N_("card two, three rivers"),
    Topic.TRIBE_IN_ROW: N_("card two, friendly"),
    Topic.DIE: N_("red is a journal"),
    Topic.LACKING_DICE: N_("blue horseshoe"),
    Topic.DISCOVERY_DETAILS: N_("four points, one tepee"),
    Topic.TRIBE_DETAILS: N_("two tepees"),
    Topic.MY_TOTALS: N_("23 points, two birds, four tepees"),
    Topic.HIS_TOTALS: N_("23 points, two birds, four tepees"),
    Topic.YES: N_("yes"),
    Topic.NO: N_("no"),
}
_COMMANDS = {
    Topic.START: N_("start"),
    Topic.ROLL: N_("roll for him"),
    Topic.LOST: N_("I took his tribe"),
    Topic.CORRECT: N_("red is a journal"),
    Topic.UNDO: N_("undo"),
    Topic.REQUEST: N_("repeat"),
    Topic.END: N_("the end"),
}
_SINGLE_WORDS = {
    "yes": N_("yes"),
    "no": N_("no"),
    "start": N_("start"),
    "end": N_("the end"),
    "repeat": N_("repeat"),
    "explain": N_("explain"),
    "help": N_("help"),
    "mute": N_("speech on or off"),
    "relight": N_("new light"),
}


def in_words(heard: Heard) -> str:
    match heard.command:
        case _ if heard.entry in _SINGLE_WORDS:
            return _(_SINGLE_WORDS[heard.entry])
        case Answer(cards):
            return "; ".join(card_name(card, spoken=True) for card in cards) or _("no card")
        case NameCard(_, card) | Detail(card):
            return card_name(card, spoken=True)
        case TypedDice(dice):
            return dice_names(dice)
        case Correct(dice):
            return _("correction: {dice}", dice=dice_names(dice))
        case End(totals):
            return _("{totals} for you", totals=_totals(totals))
        case His(totals) | Missing(totals):
            return _("{totals} for him", totals=_totals(totals))
        case RollForHim():
            return _("roll for him")
        case Lost():
            return _("I took his tribe")
        case Undo():
            return _("undo")
    return heard.entry


def _totals(totals: Totals) -> str:
    counts = Counter(totals.species)
    species = {
        "fish": lambda count: _n("one fish", "{count} fish", count),
        "bird": lambda count: _n("one bird", "{count} birds", count),
        "mammal": lambda count: _n("one mammal", "{count} mammals", count),
        "plant": lambda count: _n("one plant", "{count} plants", count),
    }
    return ", ".join([points(totals.points), *(species[each](counts[each]) for each in counts), tepees(totals.tepees)])


def written(heard: Heard) -> str:
    return (
        _("I heard {words}.", words=in_words(heard)) if heard.sure else _("Did you say {words}?", words=in_words(heard))
    )


def aloud(heard: Heard) -> str:
    """Dice and commands need no reading back: what he says next shows what he heard."""
    is_read_back = isinstance(heard.command, Answer | NameCard | Detail | End | His | Missing) and heard.entry != "end"
    if not heard.sure:
        return written(heard)
    return f"{sentence(in_words(heard))}." if is_read_back and not heard.confirmed else ""


def of_reply(facts: Mapping[str, Any]) -> str:
    match facts["reply"]:
        case Reply.FAULT:
            return f"{fault(facts['status'], facts['microphone'])} {_('The game goes on by keys.')}"
        case Reply.CAN_BE_SAID:
            return examples(facts["sayable"])
    return _(_REPLIES[facts["reply"]])


def fault(status: EarStatus, microphone: str) -> str:
    if isinstance(status.error, ImportError):
        return installing.cannot_load(status.error)
    if status.error:
        return sentence(trouble.explain(status.error)) + "."
    if status.fault == "no library":
        mend = installing.on_linux("PortAudio") if sys.platform == "linux" else _("Install MacKenzie again.")
        return f"{_('A microphone needs the PortAudio library.')} {mend}"
    return _(_FAULTS[status.fault], microphone=microphone) if status.fault else ""


def state(hearing: Hearing) -> str:
    """Empty while listening is off, like the two below."""
    status = hearing.status
    if status.state is EarState.INSTALLING:
        return _("Downloading the hearing model: {share}%", share=round(100 * status.progress))
    if status.state is EarState.LISTENS and not hearing.sayable:
        return ""
    return _(_STATES[status.state]) if status.state in _STATES else fault(status, hearing.microphone or "")


def last_heard(hearing: Hearing) -> str:
    heard = hearing.unsure or hearing.heard
    if hearing.asks_result and not hearing.unsure:
        return _(_REPLIES[Reply.YOUR_RESULT])
    return written(heard) if heard and (heard.sure or hearing.unsure or hearing.trial) else ""


def can_be_said(hearing: Hearing) -> str:
    return examples(hearing.sayable) if hearing.status.state in (EarState.LISTENS, EarState.HE_SPEAKS) else ""


def examples(sayable: Sayable) -> str:
    answers = [_("“{words}”", words=_(words)) for topic, words in _ANSWERS.items() if topic in sayable.answers]
    commands = [_(words) for topic, words in _COMMANDS.items() if topic in sayable.commands]
    named = [_("“{words}”", words="MacKenzie, " + " / ".join(commands))] if commands else []
    return _("Say {examples}", examples=", ".join(answers + named)) if answers or named else ""
