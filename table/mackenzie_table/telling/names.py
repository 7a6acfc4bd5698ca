"""What things are called. `spoken` spells a card out, for the voice."""

from collections import Counter
from collections.abc import Iterable

from mackenzie_engine.cards import MOUNTAIN, RIVER, Card, Kind, Species, Tribe
from mackenzie_engine.dice import Bank, Colour, Dice, Face
from mackenzie_engine.steps import Holding
from mackenzie_table.telling.language import N_, _, _n

_NAMES: dict[str, str] = {
    Colour.RED: N_("red"),
    Colour.BLUE: N_("blue"),
    Colour.GREY: N_("grey"),
    Colour.YELLOW: N_("yellow"),
    Colour.WHITE: N_("white"),
    Face.FOOTPRINTS: N_("footprints"),
    Face.HORSESHOE: N_("horseshoe"),
    Face.JOURNAL: N_("journal"),
    Face.NATIVE: N_("native"),
    Species.FISH: N_("fish"),
    Species.BIRD: N_("bird"),
    Species.MAMMAL: N_("mammal"),
    Species.PLANT: N_("plant"),
    Bank.TRAVEL: N_("the footprints bank"),
    Bank.TALK: N_("the journal bank"),
    Holding.STOCK: N_("your stock"),
    Holding.BOARD: N_("your board"),
    RIVER: N_("R"),
    MOUNTAIN: N_("M"),
    "roll": N_("the rolling area"),
    "discoveries": N_("the discovery row"),
    "tribes": N_("the tribe row"),
}


def name(thing: str | None) -> str:
    """A label that the game does not know stays as it is."""
    return _(_NAMES[thing]) if thing in _NAMES else thing or "?"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(parts: Iterable[str]) -> str:
    *most, last = list(parts) or [""]
    return _("{most} and {last}", most=", ".join(most), last=last) if most else last


def colours(dice: Dice) -> str:
    return counted(die.colour for die in dice)


def counted(labels: Iterable[str | None]) -> str:
    return joined(name(label) if count == 1 else f"{count} {name(label)}" for label, count in Counter(labels).items())


def dice_names(dice: Dice) -> str:
    return ", ".join(f"{name(die.colour)} {name(die.face)}" for die in dice)


def route_name(route: str, spoken: bool = False) -> str:
    if not spoken:
        return "".join(map(name, route))
    rivers, mountains = route.count(RIVER), route.count(MOUNTAIN)
    parts = (
        (rivers, _n("one river", "{count} rivers", rivers)),
        (mountains, _n("one mountain", "{count} mountains", mountains)),
    )
    return joined(text for count, text in parts if count)


def tepees(count: int) -> str:
    return _n("one tepee", "{count} tepees", count)


def points(count: int) -> str:
    return _n("one point", "{count} points", count)


def card_name(card: Card, spoken: bool = False) -> str:
    parts: list[str | None]
    if isinstance(card, Tribe):
        parts = [_("wary") if card.wary else _("friendly")]
    else:
        routes = (_(" or ") if spoken else "/").join(route_name(route, spoken) for route in card.routes)
        worth = None if card.points is None else points(card.points) if spoken else str(card.points)
        parts = [routes, worth, card.species and name(card.species)]
    if card.tepees or (isinstance(card, Tribe) and card.complete):
        parts.append(f"({tepees(card.tepees or 0)})" if spoken else f"t{card.tepees}")
    return (", " if spoken and card.kind is Kind.DISCOVERY else " ").join(part for part in parts if part)
