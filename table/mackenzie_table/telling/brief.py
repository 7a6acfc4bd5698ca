"""Moves and notes in a few words, for a player who has heard them in full and is looking at the table."""

from collections.abc import Sequence
from typing import Any, cast

from mackenzie_engine.cards import MOUNTAIN, RIVER, Discovery, Kind, Tribe
from mackenzie_engine.dice import HIS_DICE, Bank, Face
from mackenzie_engine.steps import (
    ByRule,
    Choose,
    CountsAs,
    Explore,
    Journal,
    Reclaim,
    RowEmpty,
    Spend,
    Step,
    Visit,
    Win,
)
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.telling import sentences
from mackenzie_table.telling.language import N_, _, _n
from mackenzie_table.telling.moves import grouped, on_spaces
from mackenzie_table.telling.names import (
    colours,
    dice_names,
    joined,
    name,
    route_name,
    sentence,
    taken_from,
    which_route,
)

_NOTES = {
    Remark.NEW_CARD: N_("New card. Which is it?"),
    Remark.ROW_NOT_READY: N_("Refill the row."),
    Remark.NOT_HIS: N_("Not my throw."),
    Remark.THROW_KEPT: N_("I keep this throw."),
    Remark.CARD_NOT_LEARNED: N_("Not learned."),
}
_SLOTS = N_("first card"), N_("second card"), N_("third card")


def moves(steps: Sequence[Step]) -> list[str]:
    groups: list[list[Step]] = []
    for group in grouped(steps):
        while groups and _belong_together(groups[-1][0], group[-1]):
            group = groups.pop() + group
        groups.append(group)
    return [sentence(_move(group)) for group in groups]


def leaves_unnamed(step: Step) -> bool:
    """Whether the step's short form leaves out the card, because the player has just given it."""
    if isinstance(step, Win):
        return isinstance(step.card, Tribe) and not step.card.wary and step.slot is None
    return isinstance(step, Choose | Visit) and step.slot is None


def _belong_together(earlier: Step, later: Step) -> bool:
    """Dice that finish his card need no place on it, and journals from one bank share a sentence."""
    match earlier, later:
        case Explore(), Win(Discovery()):
            return True
        case Journal(), Journal():
            return _brings(earlier) == _brings(later)
    return False


def _brings(journal: Journal) -> Bank | bool | None:
    """The bank of the second die. It is only True if no other has that colour, and None if they are not known."""
    return journal.bank if journal.in_both else journal.bank is not None if journal.known else None


def _move(group: list[Any]) -> str:
    step: Step = group[0]
    match step:
        case CountsAs():  # The move that follows shows it.
            return ""
        case Reclaim(_die, None):
            return _("I may reclaim on {dice}.", dice=_(" or ").join(dice_names((each.die,)) for each in group))
        case Reclaim(die):
            return _("I may reclaim {colour}.", colour=name(die.colour))
        case Journal():
            return _journals(group)
        case Choose(card, slot):  # The player knows the one card that they gave.
            route = route_name(card.ranked_routes[0])
            is_middle = slot == 1  # That one is the same from either side of the table.
            return "" if slot is None else f"{_in_row(slot)}." if is_middle else f"{_in_row(slot)}: {route}."
        case RowEmpty(Kind.TRIBE):
            return _("No tribe is left for me.")
        case RowEmpty():
            return _("No discovery is left for me.")
        case Visit(die, _card, None):
            return _("{dice} on it.", dice=name(die.colour))
        case Visit(die, _card, int(slot)):
            return _("{dice} on tribe {number}.", dice=name(die.colour), number=slot + 1)
        case Explore() if isinstance(group[-1], Win):
            dice = tuple(each.die for each in group[:-1])
            return _n("{dice} fills my card.", "{dice} fill my card.", len(dice), dice=colours(dice))
        case Explore():
            return _exploring(group)
        case Win(Tribe(wary=True), dice):
            return _("{dice} wins the tribe.", dice=name(dice[-1].colour))
        case Win(Tribe(), dice, slot):
            return (
                _("I win it.")
                if slot is None
                else _("{dice} wins tribe {number}.", dice=colours(dice), number=slot + 1)
            )
        case Win():
            return _("My card is full.")
        case Spend(dice):  # Their faces say to which.
            return _("{dice} to the bank.", dice=colours(dice))
        case ByRule(dice, True):
            return _("{dice} on any space.", dice=colours(dice))
        case ByRule(dice) if dice[0].face is Face.NATIVE:
            return _("{dice} to the tribes.", dice=colours(dice))
        case ByRule(dice):
            return f"{on_spaces(dice)}."
    raise AssertionError(step)


def _in_row(slot: int) -> str:
    return _(_SLOTS[slot]) if slot < len(_SLOTS) else _("card {number}", number=slot + 1)


def _journals(group: list[Journal]) -> str:
    first, dice = group[0], joined(name(step.colour) for step in group)
    if first.bank and not first.in_both:
        return _n("{dice} back plus one.", "{dice} back plus one each.", len(group), dice=dice)
    if first.bank:
        facts = {"dice": dice, "source": taken_from(first.bank, briefly=True)}
        return _n("{dice} back plus one {source}.", "{dice} back plus one each {source}.", len(group), **facts)
    if first.known:
        return _("{dice} back.", dice=dice)
    if len(group) == 1:
        return _("{dice} back, with one more.", dice=dice)
    return _("{dice} back, with one more each.", dice=dice)


def _exploring(group: list[Explore]) -> str:
    """The route is named only where the other one has such spaces too."""
    card, rank, dice = group[0].card, group[0].rank, tuple(step.die for step in group)
    spaces = {RIVER if die.face is Face.FOOTPRINTS else MOUNTAIN for die in dice}
    if len(card.routes) == 1 or not spaces & set(card.ranked_routes[1 - rank]):
        return f"{on_spaces(dice)}."
    return f"{which_route(card, rank)}: {on_spaces(dice)}."


def note(note: Note) -> str:
    if note.remark in (Remark.CARD_LEARNED, Remark.TRIBE_TAKEN, Remark.YOU_TOOK):
        return ""
    if note.remark is Remark.NOT_HIS and HIS_DICE.keys().isdisjoint(cast(list[str], note.facts["seen"])):
        return ""  # The player throws their own dice there, and has been told once.
    return _(_NOTES[note.remark]) if note.remark in _NOTES else sentences.of_note(note, spoken=True)
