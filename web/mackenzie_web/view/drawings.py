"""Dice and cards as a page draws them. Each carries its name in words, for the eye and for a screen reader."""

from typing import Any

from mackenzie_engine.cards import MOUNTAIN, RIVER, Card, Tribe
from mackenzie_engine.dice import Dice, Die
from mackenzie_engine.standing import Claim, Expedition, laid_out
from mackenzie_table.telling.names import card_name, dice_names, name

Json = dict[str, Any]

_SPACES = {RIVER: "river", MOUNTAIN: "mountain"}


def die(shown: Die) -> Json:
    return {"colour": shown.colour, "face": shown.face, "colourName": name(shown.colour), "faceName": name(shown.face)}


def card(shown: Card) -> Json:
    drawn = {"kind": shown.kind, "name": card_name(shown), "tepees": shown.tepees or 0}
    if isinstance(shown, Tribe):
        return drawn | {"routes": [[{"space": "native"}] * (1 + shown.wary)]}
    return drawn | {
        "routes": [_route(route, ()) for route in shown.routes],
        "points": shown.points,
        "species": shown.species,
    }


def expedition(shown: Expedition) -> Json:
    drawn = card(shown.card) | {"routes": [_route(route, dice) for route, dice in shown.routes]}
    return _with_dice(drawn, shown.dice + shown.other)


def claim(shown: Claim) -> Json:
    drawn = card(shown.card) | {"routes": [[{"space": "native", "die": die(shown.die)}, {"space": "native"}]]}
    return _with_dice(drawn, (shown.die,))


def _route(route: str, dice: Dice) -> list[Json]:
    spaces = zip(route, laid_out(route, dice), strict=True)
    return [{"space": _SPACES[space], "die": lying and die(lying)} for space, lying in spaces]


def _with_dice(drawn: Json, dice: Dice) -> Json:
    return drawn | {"name": f"{drawn['name']}: {dice_names(dice)}"} if dice else drawn
