"""The steps of a turn as instructions in full."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from mackenzie_engine.cards import Kind, Tribe
from mackenzie_engine.dice import Dice, Face
from mackenzie_engine.rules import Rules
from mackenzie_engine.steps import ByRule, Choose, Explore, Fetch, Journal, Reclaim, RowEmpty, Spend, Step, Visit, Win
from mackenzie_table.telling.language import _, _n
from mackenzie_table.telling.names import (
    card_name,
    colours,
    dice_names,
    joined,
    name,
    sentence,
    taken_from,
    tribe_name,
    which_route,
)


def instructions(steps: Sequence[Step], rules: Rules) -> list[str]:
    """The steps as sentences. Those of one kind that follow each other share one."""
    return [instruction(group, rules) for group in grouped(steps)]


def grouped(steps: Sequence[Step]) -> Iterator[list[Any]]:
    def kind(step: Step) -> object:
        match step:
            case Explore(_, card, rank):
                return card, rank
            case Journal(_, _, None) | Reclaim(_, None):
                return type(step)
        return object()

    return (list(group) for _key, group in groupby(steps, kind))


def instruction(group: list[Any], rules: Rules) -> str:
    return sentence(_instruction(group, rules))


def _instruction(group: list[Any], rules: Rules) -> str:
    step: Step = group[0]
    match step:
        case Fetch(colour, source):
            return _("His pool has no {colour}: take one {source}.", colour=name(colour), source=taken_from(source))
        case Reclaim(_die, None):
            shown = _(" or ").join(dice_names((each.die,)) for each in group)
            return _("If your stock has {dice}, he may reclaim all of that colour from it.", dice=shown)
        case Reclaim(die, count):
            text = _("Your stock has {die}: he may reclaim all its {colour} ({count}) for his pool.")
            return text.format(die=dice_names((die,)), colour=name(die.colour), count=count)
        case Journal():
            return _journals(group, rules)
        case Choose(card, slot):
            return _("He takes the discovery with {card}{place}.", card=card_name(card), place=_place(slot))
        case RowEmpty(Kind.TRIBE):
            return _("No tribe is left for him.")
        case RowEmpty():
            return _("No discovery is left for him: you have one more turn, and then the game ends.")
        case Visit(die, card, slot):
            text = _("Put {dice} on the {tribe}{place}.")
            return text.format(dice=name(die.colour), tribe=tribe_name(card), place=_place(slot))
        case Explore(_die, card, rank):
            moves = on_spaces(tuple(each.die for each in group))
            if len(card.routes) == 1:
                return _("On his card, put {moves}.", moves=moves)
            return _("On the {route}, put {moves}.", route=which_route(card, rank), moves=moves)
        case Win(Tribe() as card, dice, slot):
            text = _("The {tribe}{place} goes on his pile; put {dice} in the journal bank.")
            return text.format(tribe=tribe_name(card), place=_place(slot), dice=colours(dice))
        case Win():
            return _("His card is full: put it on his pile, and its dice in the footprints bank.")
        case Spend(dice):
            return _("No space: put {dice} in {bank}.", dice=colours(dice), bank=name(dice[0].bank))
        case ByRule(dice):
            return _by_rule(dice, rules)


def _place(slot: int | None) -> str:
    return "" if slot is None else _(" (card {number} in the row)", number=slot + 1)


def _journals(group: list[Journal], rules: Rules) -> str:
    first, dice = group[0], joined(name(step.colour) for step in group)
    if first.bank:
        return _("Return {dice} to his pool, with one more {dice} {source}.", dice=dice, source=taken_from(first.bank))
    if first.known:
        return _("Return {dice} to his pool, with no more from a bank.", dice=dice)
    if len(group) == 1:
        text = _("Return {dice} to his pool, with one more {dice} from the fuller bank, if that has one", dice=dice)
    else:
        text = _(
            "Return {dice} to his pool. Each in turn brings one more of its colour from the fuller bank, "
            "if that has one",
            dice=dice,
        )
    return text + (_(", or else from the other.") if rules.journal_any_bank else ".")


def discovery_rule(rules: Rules) -> str:
    rarity = ", ".join(map(name, rules.rarity))
    return _("The shortest route, then the rarest animal ({rarity}), then most points.", rarity=rarity)


def on_spaces(dice: Dice) -> str:
    moves = []
    for face in dict.fromkeys(die.face for die in dice):
        alike = tuple(die for die in dice if die.face is face)
        if face is Face.FOOTPRINTS:
            moves.append(_n("{dice} on a river", "{dice} on rivers", len(alike), dice=colours(alike)))
        else:
            moves.append(_n("{dice} on a mountain", "{dice} on mountains", len(alike), dice=colours(alike)))
    return ", ".join(moves)


def _by_rule(dice: Dice, rules: Rules) -> str:
    if dice[0].face is Face.NATIVE:
        text = _(
            "Put {dice} on the tribe with his die, else a friendly one, else a wary one, most tepees first.",
            dice=colours(dice),
        )
        return f"{text} {_('A full tribe goes on his pile, its dice to the journal bank.')}"
    where = (
        _("On his shorter route, put {moves}.")
        if rules.one_route
        else _("On his card, put {moves}, shorter route first.")
    )
    parts = (
        where.format(moves=on_spaces(dice)),
        _("A die fits only the next free space.") if rules.ordered_routes else "",
        _("What does not fit goes in the footprints bank."),
        _("If a route fills, he wins the card and goes on with a new discovery."),
        discovery_rule(rules),
    )
    return " ".join(filter(None, parts))
