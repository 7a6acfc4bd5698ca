"""What to move so that the table is as it was before some steps."""

from collections.abc import Sequence
from typing import Any

from mackenzie_engine.cards import Card, Tribe
from mackenzie_engine.dice import Bank
from mackenzie_engine.steps import ByRule, Choose, Explore, Journal, Reclaim, Spend, Step, Visit, Win
from mackenzie_table.telling.language import _
from mackenzie_table.telling.moves import grouped
from mackenzie_table.telling.names import (
    card_name,
    colours,
    dice_names,
    joined,
    name,
    one_die,
    sentence,
    taken_from,
    tribe_name,
)


def in_full(steps: Sequence[Step], spoken: bool = False) -> list[str]:
    return [sentence(text) for group in reversed(list(grouped(steps))) if (text := _in_full(group, spoken))]


def in_brief(steps: Sequence[Step]) -> list[str]:
    return [sentence(text) for group in reversed(list(grouped(steps))) if (text := _in_brief(group))]


def _title(card: Card, spoken: bool) -> str:
    if not spoken:
        return card_name(card)
    return _("the {tribe}", tribe=tribe_name(card, spoken)) if isinstance(card, Tribe) else _("the discovery card")


def _in_full(group: list[Any], spoken: bool) -> str | None:
    step: Step = group[0]
    match step:
        case Reclaim():
            return _("Take any dice that he reclaimed back into your stock.")
        case Journal(colour, _known, Bank() as bank):
            return _("Put {die} from his pool back in {bank}.", die=one_die(colour), bank=name(bank))
        case Journal(_colour, False):
            dice = joined(name(each.colour) for each in group)
            return _("Put back any {dice} that a journal took from a bank.", dice=dice)
        case Choose(card):
            title = _("his new card") if spoken else card_name(card)
            return _("Put {card} back in its row, and its replacement on the deck.", card=title)
        case Visit(die, card) if spoken:
            return _("Take {dice} off the {tribe}.", dice=name(die.colour), tribe=tribe_name(card, spoken))
        case Explore() if spoken:
            return _("Take {dice} off his card.", dice=colours(tuple(each.die for each in group)))
        case Visit(_die, card) | Explore(_die, card):
            return _("Take {dice} off {card}.", dice=colours(tuple(each.die for each in group)), card=card_name(card))
        case Win(Tribe() as card, won):
            text = _(
                "Put {card} from his pile back in its row, its replacement on the deck, "
                "and take {dice} out of the journal bank."
            )
            return text.format(card=_title(card, spoken), dice=colours(won))
        case Win(card, won):
            text = _("Take {card} off his pile, and put {dice} from the footprints bank back on it.")
            return text.format(card=_title(card, spoken), dice=colours(won))
        case Spend(spent):
            return _("Take {dice} back {source}.", dice=colours(spent), source=taken_from(spent[0].bank))
        case ByRule(rolled):
            return _("Take back what you did with {dice}.", dice=dice_names(rolled))
    return None


def _in_brief(group: list[Any]) -> str | None:
    step: Step = group[0]
    match step:
        case Reclaim():
            return _("Reclaimed dice back to you.")
        case Journal(_colour, known, bank) if bank or not known:
            return _("Any extra {dice} back to the camp.", dice=joined(name(each.colour) for each in group))
        case Choose():
            return _("New card back to the row.")
        case Visit(die):
            return _("{dice} off the tribe.", dice=name(die.colour))
        case Explore():
            return _("{dice} off his card.", dice=colours(tuple(each.die for each in group)))
        case Win(Tribe(), won) if len(won) > 1:
            return _("Tribe back to the row, with {dice} on it.", dice=name(won[0].colour))
        case Win(Tribe(), won):
            return _("Tribe back to the row, {dice} out of the camp.", dice=colours(won))
        case Win():
            return _("Old card back, with its dice.")
        case Spend(spent):
            return _("{dice} out of the camp.", dice=colours(spent))
        case ByRule(rolled):
            return _("Take back {dice}.", dice=colours(rolled))
    return None
