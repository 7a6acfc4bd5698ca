"""Notices that the dice which he sends to one bank keep landing in the other."""

from collections import Counter

from mackenzie_engine.dice import Bank, Camp, Colour

_ASTRAY = 3
"""Dice in a row. Fewer may be the player's own, or a slip of the hand."""

Banked = Counter[tuple[Colour, Bank]]


class BankWatch:
    def __init__(self) -> None:
        self._banked: Banked | None = None
        self._camp: Camp | None = None
        self._awaited: dict[tuple[Colour, Bank], Camp] = {}
        """The dice on their way, each with the banks as they were when it was sent."""
        self._astray = self._turns_astray = 0
        self._is_new_turn = False

    @property
    def are_swapped(self) -> bool:
        return self._astray >= _ASTRAY and self._turns_astray > 1

    def see(self, camp: Camp | None, banked: Banked) -> None:
        """Takes the banks as the camera sees them, if it does, and the game's tally of what he has put there."""
        self._await(banked)
        if camp is None:
            return
        self._camp = camp
        for (colour, bank), before in list(self._awaited.items()):
            grown = [each for each in Bank if camp[each][colour] > before[each][colour]]
            if grown:
                del self._awaited[colour, bank]
                self._count(astray=bank not in grown)

    def _await(self, banked: Banked) -> None:
        before, self._banked = self._banked, banked
        if before is None or before == banked:
            return
        sent = banked - before
        moved = [colour for colour, _ in [*sent, *(before - banked)]]
        # A colour that moves in both banks tells nothing.
        self._awaited = {die: self._camp for die in sent if self._camp and moved.count(die[0]) == 1}
        self._is_new_turn = True

    def _count(self, astray: bool) -> None:
        self._astray = self._astray + 1 if astray else 0
        self._turns_astray = self._turns_astray + self._is_new_turn if astray else 0
        self._is_new_turn = False
