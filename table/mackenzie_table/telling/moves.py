"""The steps of a turn as instructions, forwards and backwards."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from mackenzie_engine.cards import Kind
from mackenzie_engine.dice import Bank, Dice, Face
from mackenzie_engine.rules import Rules
from mackenzie_engine.steps import ByRule, Choose, Explore, Fetch, Journal, Reclaim, RowEmpty, Spend, Step, Visit, Win
from mackenzie_table.telling.language import _, _n
from mackenzie_table.telling.names import card_name, colours, dice_names, joined, name, route_name, sentence


def instructions(steps: Sequence[Step], rules: Rules, spoken: bool = False) -> list[str]:
    """Steps of one kind that follow each other make one sentence."""
    return [sentence(_instruction(group, rules, spoken)) for group in _grouped(steps)]


def _grouped(steps: Sequence[Step]) -> Iterator[list[Any]]:
    def kind(step: Step) -> object:
        match step:
            case Explore(_, card, rank):
                return card, rank
            case Journal(_, _, None) | Reclaim(_, None):
                return type(step)
        return object()

    return (list(group) for _key, group in groupby(steps, kind))


def _instruction(group: list[Any], rules: Rules, spoken: bool) -> str:
    step: Step = group[0]
    match step:
        case Fetch(colour, source):
            return _("His pool has no {colour}: take one from {source}.", colour=name(colour), source=name(source))
        case Reclaim(_die, None):
            shown = _(" or ").join(dice_names((each.die,)) for each in group)
            return _("If your stock has {dice}, he may reclaim all of that colour from it.", dice=shown)
        case Reclaim(die, count):
            text = _("Your stock has {die}: he may reclaim all its {colour} ({count}) for his pool.")
            return text.format(die=dice_names((die,)), colour=name(die.colour), count=count)
        case Journal():
            return _journals(group, rules)
        case Choose(card, slot):
            return _("He takes the discovery {card}{place}.", card=card_name(card, spoken), place=_place(slot))
        case RowEmpty(Kind.TRIBE):
            return _("No tribe is left for him.")
        case RowEmpty():
            return _("No discovery is left for him: you have one more turn, and then the game ends.")
        case Visit(die, card, slot):
            text = _("Put {dice} on the {card} tribe{place}.")
            return text.format(dice=name(die.colour), card=card_name(card, spoken), place=_place(slot))
        case Explore(_die, card, rank):
            route = route_name(card.ranked_routes[rank], spoken)
            where = _("his card") if len(card.routes) == 1 else _("the route {route}", route=route)
            return _("On {where}, put {moves}.", where=where, moves=_on_spaces(tuple(each.die for each in group)))
        case Win(card, dice, slot):
            title = card_name(card, spoken)
            if card.kind is Kind.TRIBE:
                return _(
                    "The {card} tribe{place} goes on his pile; {spent}.",
                    card=title,
                    place=_place(slot),
                    spent=_to_bank(dice),
                )
            return _("His card is full: put it on his pile, and its dice in the footprints bank.")
        case Spend(dice):
            return _("No space: {spent}.", spent=_to_bank(dice))
        case ByRule(dice):
            return _by_rule(dice, rules)


def _place(slot: int | None) -> str:
    return "" if slot is None else _(" (card {number} in the row)", number=slot + 1)


def _journals(group: list[Journal], rules: Rules) -> str:
    first, dice = group[0], joined(name(step.colour) for step in group)
    if first.bank:
        return _("Return {dice} to his pool, with one more {dice} from {bank}.", dice=dice, bank=name(first.bank))
    if first.known:
        return _("Return {dice} to his pool, with no more from a bank.", dice=dice)
    if len(group) == 1:
        text = _("Return {dice} to his pool, with one more {dice} from the fuller bank, if that has one", dice=dice)
    else:
        text = _(
            "Return {dice} to his pool, each in turn with one more of its colour from the bank then fuller, "
            "if that has one",
            dice=dice,
        )
    return text + (_(", or else from the other.") if rules.journal_any_bank else ".")


def _on_spaces(dice: Dice) -> str:
    moves = []
    for face in dict.fromkeys(die.face for die in dice):
        alike = tuple(die for die in dice if die.face is face)
        if face is Face.FOOTPRINTS:
            moves.append(_n("{dice} on a river", "{dice} on rivers", len(alike), dice=colours(alike)))
        else:
            moves.append(_n("{dice} on a mountain", "{dice} on mountains", len(alike), dice=colours(alike)))
    return ", ".join(moves)


def _to_bank(dice: Dice) -> str:
    return _("put {dice} in {bank}", dice=colours(dice), bank=name(dice[0].bank))


def _by_rule(dice: Dice, rules: Rules) -> str:
    if dice[0].face is Face.NATIVE:
        text = _(
            "Put {dice} on the tribe with his die, else a friendly one, else a wary one, most tepees first.",
            dice=colours(dice),
        )
        return f"{text} {_('A full tribe goes on his pile, its dice to the journal bank.')}"
    order = _(" (next free space only)") if rules.ordered_routes else ""
    where = _("his shorter route") if rules.one_route else _("his card, shorter route first")
    text = _(
        "Where free on {where}{order}, put {moves}; the rest in the footprints bank.",
        where=where,
        order=order,
        moves=_on_spaces(dice),
    )
    return f"{text} {_('If that fills a route, he wins the card and goes on with the shortest discovery.')}"


def taking_back(steps: Sequence[Step]) -> list[str]:
    """What to move so that the table is as it was before the steps."""
    return [sentence(text) for group in reversed(list(_grouped(steps))) if (text := _reversal(group))]


def _reversal(group: list[Any]) -> str | None:
    step: Step = group[0]
    match step:
        case Reclaim():
            return _("Take any dice that he reclaimed back into your stock.")
        case Journal(colour, _known, Bank() as bank):
            return _("Put one {colour} from his pool back in {bank}.", colour=name(colour), bank=name(bank))
        case Journal(_colour, False):
            return _(
                "Put back any {dice} that a journal took from a bank.", dice=joined(name(each.colour) for each in group)
            )
        case Choose(card):
            return _("Put {card} back in its row, and its replacement on the deck.", card=card_name(card))
        case Visit(die, card):
            return _("Take {dice} off {card}.", dice=name(die.colour), card=card_name(card))
        case Explore(_die, card):
            return _("Take {dice} off {card}.", dice=colours(tuple(each.die for each in group)), card=card_name(card))
        case Win(card, dice) if card.kind is Kind.TRIBE:
            text = _(
                "Put {card} from his pile back in its row, its replacement on the deck, "
                "and take {dice} out of the journal bank."
            )
            return text.format(card=card_name(card), dice=colours(dice))
        case Win(card, dice):
            return _(
                "Take {card} off his pile, and put {dice} from the footprints bank back on it.",
                card=card_name(card),
                dice=colours(dice),
            )
        case Spend(dice):
            return _("Take {dice} back out of {bank}.", dice=colours(dice), bank=name(dice[0].bank))
        case ByRule(dice):
            return _("Take back what you did with {dice}.", dice=dice_names(dice))
    return None
