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
    """The banks and the stock, from the dice in each area in clear view.

    A bank is known by its colours alone. The faces in the stock matter too, for reclaiming.
    """
    banks = [[_colour_of(seen) for seen in by_area[bank]] for bank in Bank if bank in by_area]
    known = [Counter(colour for colour in bank if colour) for bank in banks if all(bank)]
    stock = [as_die(seen) if seen.sure else None for seen in by_area.get("stock", [])]
    supply = Supply(
        Camp(*known) if len(known) == len(Bank) else None,
        tuple(die for die in stock if die) if "stock" in by_area and all(stock) else None,
    )
    counts = supply.in_banks + Counter(die.colour for die in supply.stock or ())
    return Supply() if any(counts[colour] > most for colour, most in HIS_DICE.items()) else supply


def _colour_of(seen: SeenDie) -> Colour | None:
    """None if it is in doubt. Which of the player's colours a die has makes no difference."""
    possible = seen.possible_colours | {seen.colour}
    is_clear = len(possible) == 1 or HIS_DICE.keys().isdisjoint(possible)
    return Colour(seen.colour) if is_clear and seen.colour and seen.colour in list(Colour) else None
