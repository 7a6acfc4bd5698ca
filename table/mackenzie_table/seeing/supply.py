"""The banks and the player's stock, from the dice that the camera sees in them."""

from collections import Counter

from mackenzie_engine.dice import HIS_DICE, Bank, Camp, Colour, Die, Face
from mackenzie_engine.turn import Supply
from mackenzie_vision.dice.reader import SeenDie


def as_die(seen: SeenDie, colour: str | None = None) -> Die | None:
    """The game's die for one that was seen, or None if the profile has other colours or faces."""
    colour = colour or seen.colour
    return Die(Colour(colour), Face(seen.face)) if colour in list(Colour) and seen.face in list(Face) else None


def supply_of(by_area: dict[str, list[SeenDie]]) -> Supply:
    """The banks and the stock, from the dice in each area in clear view. A doubtful die makes its area unknown."""
    known: dict[str, list[Die]] = {}
    for name in *Bank, "stock":
        dice = [as_die(seen) if seen.sure else None for seen in by_area.get(name, [])]
        if name in by_area and all(dice):
            known[name] = [die for die in dice if die]
    counts = Counter(die.colour for dice in known.values() for die in dice)
    if any(counts[colour] > most for colour, most in HIS_DICE.items()):
        return Supply()
    banks = [Counter(die.colour for die in known[bank]) for bank in Bank if bank in known]
    return Supply(Camp(*banks) if len(banks) == 2 else None, tuple(known["stock"]) if "stock" in known else None)
