"""The dice that his pool lacks, in his own words."""

from collections.abc import Iterable
from itertools import groupby

from mackenzie_engine.dice import Colour
from mackenzie_engine.pool import Pool
from mackenzie_engine.steps import PlayerArea
from mackenzie_table.game.needs import Need
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import joined, name, taken_from

_ONE = {Colour.RED: N_("a red"), Colour.BLUE: N_("a blue"), Colour.GREY: N_("a grey")}


def needs_in_words(needs: Iterable[Need], briefly: bool = False) -> str:
    sentences = []
    for sure, alike in groupby(sorted(needs, key=lambda need: not need.sure), lambda need: need.sure):
        in_order = sorted(alike, key=lambda need: _places(need, briefly) if briefly else "")  # Each place only once.
        groups = groupby(in_order, lambda need: _places(need, briefly))
        parts = [f"{_dice(group, briefly)} {places}".strip() for places, group in groups]
        text = _("I need {dice}.") if sure else _("If my pool has none, I need {dice}.")
        sentences.append(text.format(dice="; ".join(parts)))
    return " ".join(sentences)


def _dice(needs: Iterable[Need], briefly: bool) -> str:
    return joined(name(need.colour) if briefly else _(_ONE[need.colour]) for need in needs)


def _places(need: Need, briefly: bool) -> str:
    places = (
        _("from you") if briefly and isinstance(place, PlayerArea) else taken_from(place, briefly)
        for place in need.places
    )
    return _(", or else ").join(dict.fromkeys(places))


def pool_in_words(pool: Pool) -> str:
    def count(colour: Colour) -> str:
        least, most = pool.least[colour], pool.most[colour]
        return str(least) if least == most else _("{least} to {most}", least=least, most=most)

    return ", ".join(f"{count(colour)} {name(colour)}" for colour in _ONE)
