"""How many dice his pool holds. Where the table is not all known, that is a least and a most for each colour."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from mackenzie_engine.dice import HIS_DICE, Colour, Dice, Face
from mackenzie_engine.errors import NotHisColourError, TooManyDiceError
from mackenzie_engine.steps import Journal, Reclaim, Step


@dataclass(frozen=True)
class Pool:
    least: Mapping[Colour, int] = field(default_factory=HIS_DICE.copy)
    most: Mapping[Colour, int] = field(default_factory=HIS_DICE.copy)

    @property
    def exact(self) -> dict[Colour, int] | None:
        return dict(self.least) if self.least == self.most else None

    def changed(self, colour: Colour, least_by: int, most_by: int, floor: int = 0) -> "Pool":
        least, most = max(self.least[colour] + least_by, floor), max(self.most[colour] + most_by, floor)
        return Pool({**self.least, colour: least}, {**self.most, colour: most})

    def after_roll(self, roll: Dice, steps: Iterable[Step]) -> "Pool":
        """The pool once the roll has been played. A die that it lacked has been fetched for that roll."""
        pool = self
        for die in roll:
            spent = -(die.face is not Face.JOURNAL)
            pool = pool.changed(die.colour, 0, 0, floor=1).changed(die.colour, spent, spent)
        for step in steps:
            if isinstance(step, Journal):
                brings_one = step.bank is not None
                pool = pool.changed(step.colour, brings_one, brings_one or not step.known)
            elif isinstance(step, Reclaim):  # It is voluntary.
                pool = pool.changed(step.die.colour, 0, step.count or HIS_DICE[step.die.colour])
        return pool

    def beside(self, elsewhere: Counter[Colour]) -> "Pool":
        """The pool, which cannot hold the dice that are known to lie elsewhere."""
        room = {colour: max(count - elsewhere[colour], 0) for colour, count in HIS_DICE.items()}
        least, most = ({colour: min(each[colour], room[colour]) for colour in room} for each in (self.least, self.most))
        return Pool(least, most)

    def counted(self, counts: Mapping[Colour, int], elsewhere: Counter[Colour]) -> "Pool":
        """The pool, with some colours as the player has counted them."""
        for colour, count in counts.items():
            if colour not in HIS_DICE:
                raise NotHisColourError(colour)
            if not 0 <= count <= HIS_DICE[colour] - elsewhere[colour]:
                raise TooManyDiceError(colour)
        return Pool({**self.least, **counts}, {**self.most, **counts})
