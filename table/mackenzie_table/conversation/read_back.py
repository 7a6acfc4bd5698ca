"""A spoken phrase in the product's own words, so that the player can check what was heard."""

from mackenzie_table.conversation.replies import (
    CardChange,
    ChangeYours,
    Chosen,
    Details,
    EndGame,
    GivenDice,
    GivenFace,
    Inquiry,
    Missing,
    NameAhead,
    No,
    Phrase,
    Reply,
    Request,
    RollForHim,
    Unfinished,
    WrongCard,
    Yes,
)
from mackenzie_table.game.entries import Answer, Correct, Count, End, His, Lost, NameCard, Undo
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import card_name, dice_names, name, totals_name

_FIXED: dict[Reply, str] = {
    Yes(): N_("yes"),
    No(): N_("no"),
    EndGame(): N_("the end"),
    RollForHim(): N_("roll for him"),
    Lost(): N_("I took your tribe"),
    Undo(): N_("undo"),
    NameAhead(): N_("name the new cards"),
    Chosen("later"): N_("later"),
    Chosen("last"): N_("the last one is unfinished"),
    Chosen("lasttwo"): N_("the last two are unfinished"),
    WrongCard(): N_("wrong card"),
    Inquiry.SCORE: N_("what's the score"),
    Inquiry.WHY: N_("why"),
    Inquiry.CARD: N_("which card"),
    Inquiry.NEEDS: N_("what do you need"),
    Inquiry.DECK: N_("how many cards are left"),
    Request.HUSH: N_("stop"),
    Request.START: N_("start"),
    Request.REPEAT: N_("repeat"),
    Request.EXPLAIN: N_("explain"),
    Request.HELP: N_("help"),
    Request.MUTE: N_("speech on or off"),
    Request.RELIGHT: N_("new light"),
}
_CHANGES = {
    CardChange.ADD: N_("you also have {card}"),
    CardChange.REMOVE: N_("you do not have {card}"),
    CardChange.GIVE: N_("{card} is his"),
    CardChange.TAKE: N_("{card} is yours"),
}
READ_BACK = Answer, NameCard, ChangeYours, Details, End, His, Missing
"""Dice and commands need no reading back: what he says next shows what he heard."""


def in_words(phrase: Phrase) -> str:
    match phrase.reply:
        case Answer(cards):
            return "; ".join(map(card_name, cards)) or _("no card")
        case NameCard(_slot, card):
            return card_name(card)
        case ChangeYours(how, card):
            return _(_CHANGES[how], card=card_name(card))
        case Unfinished(cards):
            return _("unfinished: {cards}", cards="; ".join(map(card_name, cards)))
        case Count(counts):
            return _("his pool: {dice}", dice=", ".join(f"{count} {name(colour)}" for colour, count in counts.items()))
        case GivenDice(dice):
            return dice_names(dice)
        case GivenFace(face):
            return name(face)
        case Correct(dice):
            return _("correction: {dice}", dice=dice_names(dice))
        case Details(totals):
            return totals_name(totals)
        case End(totals):
            return _("{totals} for you", totals=totals_name(totals))
        case His(totals) | Missing(totals):
            return _("{totals} for him", totals=totals_name(totals))
    return _(_FIXED.get(phrase.reply, phrase.entry))


def i_heard(phrase: Phrase) -> str:
    return _("I heard {words}.", words=in_words(phrase))
