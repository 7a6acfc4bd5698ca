"""The steps of a turn as instructions in full."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from mackenzie_engine.cards import Kind, Tribe
from mackenzie_engine.dice import Dice, Face
from mackenzie_engine.rules import Rules
from mackenzie_engine.steps import (
    ByRule,
    Choose,
    CountsAs,
    Explore,
    Fetch,
    Journal,
    Reclaim,
    RowEmpty,
    Spend,
    Step,
    Visit,
    Win,
)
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
            return _("My pool has no {colour}: take one {source}.", colour=name(colour), source=taken_from(source))
        case CountsAs(die, explores):
            text = (
                _("At this level, {die} fits any space.") if explores else _("At this level, {die} counts as a native.")
            )
            return text.format(die=dice_names((die,)))
        case Reclaim(_die, None):
            shown = _(" or ").join(dice_names((each.die,)) for each in group)
            return _("If your stock has {dice}, I may reclaim all of that colour from it.", dice=shown)
        case Reclaim(die, count):
            text = _("Your stock has {die}: I may reclaim all its {colour} ({count}) for my pool.")
            return text.format(die=dice_names((die,)), colour=name(die.colour), count=count)
        case Journal():
            return _journals(group, rules)
        case Choose(card, slot):
            return _("I take the discovery with {card}{place}.", card=card_name(card), place=_place(slot))
        case RowEmpty(Kind.TRIBE):
            return _("No tribe is left for me.")
        case RowEmpty():
            return _("No discovery is left for me: you have one more turn, and then the game ends.")
        case Visit(die, card, slot):
            text = _("Put {dice} on the {tribe}{place}.")
            return text.format(dice=name(die.colour), tribe=tribe_name(card), place=_place(slot))
        case Explore(_die, card, rank):
            moves = on_spaces(tuple(each.die for each in group))
            if len(card.routes) == 1:
                return _("On my card, put {moves}.", moves=moves)
            return _("On the {route}, put {moves}.", route=which_route(card, rank), moves=moves)
        case Win(Tribe() as card, dice, slot):
            text = _("The {tribe}{place} goes on my pile; put {dice} in the journal bank.")
            return text.format(tribe=tribe_name(card), place=_place(slot), dice=colours(dice))
        case Win():
            return _("My card is full: put it on my pile, and its dice in the footprints bank.")
        case Spend(dice):
            return _("No space: put {dice} in {bank}.", dice=colours(dice), bank=name(dice[0].bank))
        case ByRule(dice, True):
            return _("Then put {dice} on my shorter route, on a mountain if it can.", dice=colours(dice))
        case ByRule(dice):
            return _by_rule(dice, rules)


def _place(slot: int | None) -> str:
    return "" if slot is None else _(" (card {number} in the row)", number=slot + 1)


def _journals(group: list[Journal], rules: Rules) -> str:
    first, dice = group[0], joined(name(step.colour) for step in group)
    if first.bank:
        return _("Return {dice} to my pool, with one more {dice} {source}.", dice=dice, source=taken_from(first.bank))
    if first.known:
        return _("Return {dice} to my pool. No bank adds a die.", dice=dice)
    if len(group) == 1:
        text = _("Return {dice} to my pool, with one more {dice} from the fuller bank, if that has one", dice=dice)
    else:
        text = _(
            "Return {dice} to my pool. Each in turn brings one more of its colour from the fuller bank, "
            "if that has one",
            dice=dice,
        )
    return text + (_(", or else from the other.") if rules.journal_any_bank else ".")


def discovery_rule(rules: Rules) -> str:
    rarity = ", ".join(map(name, rules.rarity))
    return _("The shortest route, then the rarest animal ({rarity}), then most points.", rarity=rarity)


def tribe_rule() -> str:
    return _("A friendly one before a wary one, then most tepees.")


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
            "Put {dice} on the tribe with my die, else a friendly one, else a wary one, most tepees first.",
            dice=colours(dice),
        )
        return f"{text} {_('A full tribe goes on my pile, its dice to the journal bank.')}"
    where = (
        _("On my shorter route, put {moves}.")
        if rules.one_route
        else _("On my card, put {moves}, shorter route first.")
    )
    parts = (
        where.format(moves=on_spaces(dice)),
        _("A die fits only the next free space.") if rules.ordered_routes else "",
        _("What does not fit goes in the footprints bank."),
        _("If a route fills, I win the card and go on with a new discovery."),
        discovery_rule(rules),
    )
    return " ".join(filter(None, parts))
