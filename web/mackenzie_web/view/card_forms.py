"""Cards by taps. A discovery takes one tap for each count on it, so eight at most with the last."""

from mackenzie_engine.cards import MOUNTAIN, RIVER, Discovery, Species, Tribe
from mackenzie_engine.notation import MAX_ROUTE
from mackenzie_storage.wording import BadValueError
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, name, sentence
from mackenzie_web.view.offers import Json, Values
from mackenzie_web.view.rows import Choice, Number, Row, Spaces

TEPEES = tuple(range(5))
TRIBES = [Tribe(wary, tepees) for wary in (False, True) for tepees in TEPEES]
_ROUTES = (1, 2)
_SPACES = tuple(range(1, 6))
_MOST = MAX_ROUTE // 2
_POINTS = tuple(range(11))


def tribe_looks(card: Tribe) -> Json:
    in_words = f"{card_name(Tribe(card.wary), spoken=True)}, {_('Tepees')}: {card.tepees}"
    return {"label": str(card.tepees), "name": in_words, "icon": "tepee"}


def discovery_rows(ordered: bool) -> list[Row]:
    """Counts are enough, unless the rules make the order of the spaces matter."""
    rows: list[Row] = []
    for route, heading in zip(_ROUTES, (_("Route"), _("Second route, if it has one")), strict=True):
        if ordered:
            rows.append(Spaces(f"route{route}", heading))
        else:
            rows.append(Number(f"rivers{route}", _("Rivers"), "river", _SPACES, most=_MOST, heading=heading))
            rows.append(Number(f"mountains{route}", _("Mountains"), "mountain", _SPACES, most=_MOST))
    species = [{"value": each, "label": sentence(name(each)), "icon": each} for each in Species]
    return [
        *rows,
        Number("points", _("Points"), "points", _POINTS, heading=_("What it is worth")),
        Choice("species", _("Species"), species, optional=True),
        Number("tepees", _("Tepees"), "tepee", TEPEES[1:]),
    ]


def discovery_of(values: Values) -> Discovery:
    """With nothing but routes it is incomplete, as a typed one is."""
    routes = tuple(filter(None, (_route_of(values, route) for route in _ROUTES)))
    if not routes:
        raise BadValueError("Tap its rivers and mountains first.")
    points, species, tepees = values["points"], values["species"], values["tepees"]
    if points is None and (species or tepees):
        points = 0
    return Discovery(routes, points, species and Species(species), tepees or 0)


def values_of(card: Discovery) -> Json:
    """What the form shows when this card is corrected."""
    values: Json = {"points": card.points, "species": card.species, "tepees": card.tepees or None}
    for number, route in zip(_ROUTES, card.routes, strict=False):
        values[f"route{number}"] = route
        values[f"rivers{number}"] = route.count(RIVER) or None
        values[f"mountains{number}"] = route.count(MOUNTAIN) or None
    return values


def _route_of(values: Values, route: int) -> str:
    counted = RIVER * (values.get(f"rivers{route}") or 0) + MOUNTAIN * (values.get(f"mountains{route}") or 0)
    return str(values.get(f"route{route}") or counted)
