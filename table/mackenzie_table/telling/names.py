"""What things are called. Each has one name, on both screens and aloud."""

from collections import Counter
from collections.abc import Callable, Iterable

from mackenzie_engine.cards import MOUNTAIN, RIVER, Card, Discovery, Species, Tribe
from mackenzie_engine.dice import Bank, Colour, Dice, Face
from mackenzie_engine.errors import RuleError
from mackenzie_engine.notation import read_card
from mackenzie_engine.score import Totals
from mackenzie_engine.steps import PlayerArea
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
    PlayerArea.STOCK: N_("your stock"),
    PlayerArea.BOARD: N_("your board"),
    RIVER: N_("R"),
    MOUNTAIN: N_("M"),
    "roll": N_("the tray"),
    "discoveries": N_("the discovery row"),
    "tribes": N_("the tribe row"),
}
_SOURCES: dict[str, str] = {
    Bank.TRAVEL: N_("from the footprints bank"),
    Bank.TALK: N_("from the journal bank"),
    PlayerArea.STOCK: N_("from your stock"),
    PlayerArea.BOARD: N_("from your board"),
}
_BANKS_IN_BRIEF: dict[str, str] = {Bank.TRAVEL: N_("from footprints"), Bank.TALK: N_("from journals")}


def name(thing: str | None) -> str:
    """The name of a colour, face, species or place. A label that the game does not know stays as it is."""
    return _(_NAMES[thing]) if thing in _NAMES else thing or "?"


def area_label(area: str | None) -> str:
    """An area's name without its article, for writing on the picture."""
    return name(area).split(maxsplit=1)[-1]


def taken_from(source: str, briefly: bool = False) -> str:
    return _((briefly and _BANKS_IN_BRIEF.get(source)) or _SOURCES[source])


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(parts: Iterable[str]) -> str:
    *most, last = list(parts) or [""]
    return _("{most} and {last}", most=", ".join(most), last=last) if most else last


def colours(dice: Dice) -> str:
    return counted(die.colour for die in dice)


def counted(labels: Iterable[str | None]) -> str:
    counts = Counter(labels)
    if counts.total() == len(counts):
        return joined(map(name, counts))
    return _("{counts} dice", counts=joined(_so_many(label, count) for label, count in counts.items()))


def _so_many(colour: str | None, count: int) -> str:
    match colour:
        case Colour.RED:
            return _n("one red", "{count} red", count)
        case Colour.BLUE:
            return _n("one blue", "{count} blue", count)
        case Colour.GREY:
            return _n("one grey", "{count} grey", count)
        case Colour.YELLOW:
            return _n("one yellow", "{count} yellow", count)
        case Colour.WHITE:
            return _n("one white", "{count} white", count)
    return _n("one other", "{count} other", count)


def dice_names(dice: Dice) -> str:
    return ", ".join(f"{name(die.colour)} {name(die.face)}" for die in dice)


def roll_in_words(dice: Dice) -> str:
    return (
        sentence(", ".join(_("{colour} shows {face}", colour=name(die.colour), face=name(die.face)) for die in dice))
        + "."
    )


def route_name(route: str) -> str:
    rivers, mountains = route.count(RIVER), route.count(MOUNTAIN)
    parts = (
        (rivers, _n("one river", "{count} rivers", rivers)),
        (mountains, _n("one mountain", "{count} mountains", mountains)),
    )
    return joined(text for count, text in parts if count)


def which_route(card: Discovery, rank: int) -> str:
    """Names one of a card's two routes by the plainest thing in which they differ."""
    route, other = card.ranked_routes[rank], card.ranked_routes[1 - rank]
    if len(route) != len(other):
        return _("long route") if rank else _("short route")
    if route.count(MOUNTAIN) != other.count(MOUNTAIN):
        return _("route with more mountains") if rank else _("route with more rivers")
    for number, (space, beside) in enumerate(zip(route, other, strict=True), 1):
        if space != beside and number == 1:
            return _("route that starts with a river") if space == RIVER else _("route that starts with a mountain")
        if space != beside and space == RIVER:
            return _("route with a river as space {number}", number=number)
        if space != beside:
            return _("route with a mountain as space {number}", number=number)
    return _("second route") if rank else _("first route")


def tepees(count: int) -> str:
    return _n("one tepee", "{count} tepees", count)


def points(count: int) -> str:
    return _n("one point", "{count} points", count)


def totals_name(totals: Totals) -> str:
    counts = Counter(totals.species)
    species = {
        Species.FISH: _n("one fish", "{count} fish", counts[Species.FISH]),
        Species.BIRD: _n("one bird", "{count} birds", counts[Species.BIRD]),
        Species.MAMMAL: _n("one mammal", "{count} mammals", counts[Species.MAMMAL]),
        Species.PLANT: _n("one plant", "{count} plants", counts[Species.PLANT]),
    }
    return ", ".join([points(totals.points), *(species[each] for each in counts), tepees(totals.tepees)])


def card_name(card: Card) -> str:
    if isinstance(card, Tribe):
        attitude = _("wary") if card.wary else _("friendly")
        return attitude if card.tepees is None else f"{attitude}, {tepees(card.tepees)}"
    return ", ".join(filter(None, (_(" or ").join(map(route_name, card.routes)), worth_of(card))))


def worth_of(card: Discovery) -> str:
    """A discovery's points, species and tepees in words. Empty while only its routes are known."""
    worth = [points(card.points)] if card.points or (card.points == 0 and not card.species) else []
    worth += [name(card.species)] if card.species else []
    return ", ".join(worth + [tepees(card.tepees)] * bool(card.tepees))


def notation(card: Card) -> str:
    """The card as the player would type it in their language."""
    if isinstance(card, Tribe):
        return card_name(Tribe(card.wary)) + (f" t{card.tepees}" if card.complete else "")
    routes = "/".join("".join(map(name, route)) for route in card.routes)
    parts = routes, card.points, card.species and name(card.species), f"t{card.tepees}" if card.tepees else None
    return " ".join(str(part) for part in parts if part is not None)


def written_name(written: str, wording: Callable[[Card], str]) -> str:
    """A name from the card book. One that is no card stays as it was written."""
    try:
        return wording(read_card(written))
    except RuleError:
        return written


def tribe_name(card: Tribe) -> str:
    """The tribe in words, in the form that follows "the"."""
    tribe = _("wary tribe") if card.wary else _("friendly tribe")
    if not card.tepees:
        return tribe
    return _n("{tribe} with one tepee", "{tribe} with {count} tepees", card.tepees, tribe=tribe)
