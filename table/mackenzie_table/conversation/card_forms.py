"""Cards by taps. A discovery takes one tap for each count on it, so eight at most with the last."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mackenzie_engine.cards import MOUNTAIN, RIVER, Discovery, Species, Tribe
from mackenzie_engine.notation import MAX_ROUTE
from mackenzie_table.conversation.forms import Choice, Field, Form, Number, Option, Series, Values
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, name, sentence

_TEPEES = range(5)
TRIBES = {str(card): card for card in (Tribe(wary, tepees) for wary in (False, True) for tepees in _TEPEES)}
_ROUTES = (1, 2)
_SPACES = range(1, 6)
_POINTS = range(11)


def tribe_options() -> list[Option]:
    return [Option(key, card_name(card), card, sentence(card_name(Tribe(card.wary)))) for key, card in TRIBES.items()]


def species_options() -> list[Option]:
    return [Option(each, sentence(name(each)), each) for each in Species]


def discovery_form(
    title: str, make: Callable[[Discovery], Any], submit: str, ordered: bool, old: Discovery | None = None
) -> Form:
    """The form for a discovery. Its routes are given as counts, or space by space if the rules are `ordered`."""

    def card_of(values: Values) -> Discovery:
        new = _discovery_of(values)
        same_counts = old and not ordered and [*map(sorted, old.routes)] == [*map(sorted, new.routes)]
        return replace(new, routes=old.routes) if old and same_counts else new

    return Form(title, _fields(ordered), lambda values: make(card_of(values)), submit, values_of(old) if old else {})


def _fields(ordered: bool) -> list[Field]:
    fields: list[Field] = []
    spaces = Option(RIVER, _("River"), "river"), Option(MOUNTAIN, _("Mountain"), "mountain")
    for route, heading in zip(_ROUTES, (_("Route"), _("Second route, if it has one")), strict=True):
        if ordered:
            fields.append(Series(f"route{route}", heading, spaces, MAX_ROUTE))
        else:
            fields.append(Number(f"rivers{route}", _("Rivers"), "river", _SPACES, most=MAX_ROUTE // 2, heading=heading))
            fields.append(Number(f"mountains{route}", _("Mountains"), "mountain", _SPACES, most=MAX_ROUTE // 2))
    return [
        *fields,
        Number("points", _("Points"), "points", _POINTS, heading=_("What it is worth")),
        Choice("species", _("Species"), species_options(), optional=True),
        Number("tepees", _("Tepees"), "tepee", _TEPEES[1:]),
    ]


def _discovery_of(values: Values) -> Discovery:
    """The card that a form holds. With nothing but routes it is incomplete, as a typed one is."""
    routes = tuple(filter(None, (_route_of(values, route) for route in _ROUTES)))
    if not routes:
        raise NotNowError(Reason.NO_ROUTE)
    points, species, tepees = values["points"], values["species"], values["tepees"]
    if points is None and (species or tepees):
        points = 0
    return Discovery(routes, points, species and Species(species), tepees or 0)


def _route_of(values: Values, route: int) -> str:
    counted = RIVER * (values.get(f"rivers{route}") or 0) + MOUNTAIN * (values.get(f"mountains{route}") or 0)
    return "".join(values.get(f"route{route}") or counted)


def values_of(card: Discovery) -> Values:
    """What the form shows when this card is corrected."""
    values: dict[str, Any] = {"points": card.points, "species": card.species, "tepees": card.tepees or None}
    for number, route in zip(_ROUTES, card.routes, strict=False):
        values[f"route{number}"] = list(route)
        values[f"rivers{number}"] = route.count(RIVER) or None
        values[f"mountains{number}"] = route.count(MOUNTAIN) or None
    return values
