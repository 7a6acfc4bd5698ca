"""His standing as plain data, the same in saved games, positions and line mode."""

from collections.abc import Iterable
from typing import Any

from mackenzie_engine.standing import Standing


def standing_json(standing: Standing) -> dict[str, Any]:
    expedition, claim = standing.expedition, standing.claim
    return {
        "expedition": expedition
        and {"card": str(expedition.card), "dice": texts(expedition.dice), "other": texts(expedition.other)},
        "claim": claim and {"card": str(claim.card), "colour": claim.colour},
        "pile": texts(standing.pile),
    }


def texts(things: Iterable[object]) -> list[str]:
    return [str(thing) for thing in things]
