"""MacKenzie's own part of the table: his card, the dice on it, his claim on a tribe, and his pile."""

from collections import Counter
from dataclasses import dataclass, replace

from mackenzie_engine import errors
from mackenzie_engine.cards import MOUNTAIN, RIVER, Card, Discovery, Kind, Tribe
from mackenzie_engine.dice import HIS_DICE, Colour, Dice, Die, Face

_SPACES = {Face.FOOTPRINTS: RIVER, Face.HORSESHOE: MOUNTAIN}


def laid_out(route: str, dice: Dice) -> list[Die | None]:
    """The die on each space of a route, if each lies on the first free space of its kind."""
    spaces: list[Die | None] = [None] * len(route)
    for die in dice:
        free = [index for index, space in enumerate(route) if space == _SPACES.get(die.face) and not spaces[index]]
        if not free:
            raise errors.NoSpaceError(die)
        spaces[free[0]] = die
    return spaces


@dataclass(frozen=True)
class Expedition:
    card: Discovery
    dice: Dice = ()  # On the main route.
    other: Dice = ()  # On the other route.

    @property
    def routes(self) -> list[tuple[str, Dice]]:
        return list(zip(self.card.ranked_routes, (self.dice, self.other), strict=False))

    @property
    def finished(self) -> bool:
        return any(len(route) == len(dice) for route, dice in self.routes)

    def fits(self, die: Die, rank: int, ordered: bool) -> bool:
        route, dice = self.routes[rank]
        free = [space for space, placed in zip(route, laid_out(route, dice), strict=True) if placed is None]
        return _SPACES.get(die.face) in (free[:1] if ordered else free)

    def with_die(self, die: Die, rank: int) -> "Expedition":
        return replace(self, other=(*self.other, die)) if rank else replace(self, dice=(*self.dice, die))


@dataclass(frozen=True)
class Claim:
    """His die, waiting on a wary tribe."""

    card: Tribe
    colour: Colour

    @property
    def die(self) -> Die:
        return Die(self.colour, Face.NATIVE)


@dataclass(frozen=True)
class Standing:
    expedition: Expedition | None = None
    claim: Claim | None = None
    pile: tuple[Card, ...] = ()
    empty_rows: frozenset[Kind] = frozenset()

    @property
    def cards(self) -> tuple[Card, ...]:
        """All that he has taken from the rows."""
        return self.pile + ((self.expedition.card,) if self.expedition else ())

    @property
    def dice_on_cards(self) -> Counter[Colour]:
        exploring = self.expedition.dice + self.expedition.other if self.expedition else ()
        return Counter([die.colour for die in exploring] + ([self.claim.colour] if self.claim else []))

    @property
    def rollable(self) -> list[Colour]:
        return [colour for colour, count in HIS_DICE.items() if self.dice_on_cards[colour] < count]

    def checked(self) -> "Standing":
        """Returns itself, or raises a RuleError if the rules make it impossible."""
        if self.expedition:
            if self.expedition.other and len(self.expedition.routes) == 1:
                raise errors.NoSpaceError(self.expedition.other[0])
            for route, dice in self.expedition.routes:
                laid_out(route, dice)
            if self.expedition.finished:
                raise errors.FullRouteError(self.expedition.card)
        if self.claim and not self.claim.card.wary:
            raise errors.NotWaryError(self.claim.card)
        for colour, count in self.dice_on_cards.items():
            if colour not in HIS_DICE:
                raise errors.NotHisColourError(colour)
            if count > HIS_DICE[colour]:
                raise errors.TooManyDiceError(colour)
        return self

    def check_roll(self, roll: Dice) -> None:
        for colour, count in Counter(die.colour for die in roll).items():
            if colour not in HIS_DICE:
                raise errors.NotHisColourError(colour)
            if count > 1:
                raise errors.RepeatedColourError(colour)
            if colour not in self.rollable:
                raise errors.CannotRollError(colour)
