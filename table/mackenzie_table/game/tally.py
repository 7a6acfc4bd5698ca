"""What a game's steps have done apart from his cards: dice in the banks, and steps that the player had to judge."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from mackenzie_engine.dice import Bank, Colour
from mackenzie_engine.steps import ByRule, Journal, Reclaim, Spend, Step, Win


@dataclass(frozen=True)
class Tally:
    banked: Counter[tuple[Colour, Bank]] = field(default_factory=Counter)
    """The dice that he has put in each bank, less those that he is known to have taken out."""
    conditional: Counter[Journal | Reclaim | ByRule] = field(default_factory=Counter)

    def after(self, steps: Iterable[Step]) -> "Tally":
        banked, conditional = self.banked.copy(), self.conditional.copy()
        for step in steps:
            match step:
                case Win(_, dice) | Spend(dice):
                    banked.update((die.colour, die.bank) for die in dice)
                case Journal(colour, True, Bank() as bank):
                    banked[colour, bank] -= 1
                case Journal(_, False) | Reclaim():
                    conditional[step] += 1
                case ByRule(dice):
                    conditional.update(replace(step, dice=(die,)) for die in dice)
        return Tally(banked, conditional)
