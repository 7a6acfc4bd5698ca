"""His tray: what the dice that land in it mean for the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from mackenzie_engine.dice import Colour, Dice, Die
from mackenzie_engine.turn import Supply
from mackenzie_table.entries import Roll
from mackenzie_table.events import LearnDice, Note
from mackenzie_table.game import Game
from mackenzie_table.language import _
from mackenzie_table.supply import as_die
from mackenzie_table.throws import NearMiss, NotHis, Pushed, Throw, Throws
from mackenzie_table.words import doubts
from mackenzie_table.words.names import counted, joined, name
from mackenzie_vision.doubts import PICTURE_FLAWS, Doubt
from mackenzie_vision.reader import SeenDie
from mackenzie_vision.rolls import Look

_SPOIL_AN_EXAMPLE = frozenset({Doubt.BLURRED, Doubt.GLARE, Doubt.HARDLY_A_DIE})


@dataclass(frozen=True)
class SeenRoll:
    roll: Roll
    dice: dict[Colour, SeenDie]


class Tray:
    def __init__(self) -> None:
        self.played: dict[Colour, SeenDie] = {}
        """The dice of the last throw, for learning from a correction."""
        self._throws, self._supply = Throws(), Supply()
        self._typed_blind = False

    def see(self, look: Look, supply: Supply, game: Game) -> SeenRoll | Dice | Note | None:
        """A throw; or the dice of an open question that can now be read; or why nothing happens."""
        if self._typed_blind:  # The dice that the camera finds on its return are the ones that were typed.
            look, self._typed_blind = replace(look, fresh=frozenset()), False
        wanted, self._supply = game.standing.rollable, supply
        outcome = self._throws.see(look, wanted)
        if game.player:
            return Note(_("The game has ended, so that throw is not played.")) if isinstance(outcome, Throw) else None
        if isinstance(outcome, Throw):
            return _seen_roll(outcome.dice, supply) or Note(
                _("The profile does not know this game's faces. Calibrate again."), True
            )
        if game.doubt:
            self._throws.forget_near_miss()
            return self._now_readable(look, game.doubt) or None
        note = self._remark(outcome, wanted)
        flaw = look.trouble or _flaw_of(look.roll)
        if flaw is None or isinstance(outcome, Pushed):
            return note
        return Note(f"{note.text} {doubts.unsure(flaw)}" if note else doubts.unread(flaw), urgent=True)

    @staticmethod
    def _remark(outcome: NearMiss | NotHis | Pushed | None, wanted: Sequence[Colour]) -> Note | None:
        match outcome:
            case NearMiss(dice):
                missing = [name(colour) for colour in wanted if colour not in dice]
                text = (
                    _("I see {seen}. Where is {missing}?")
                    if len(missing) == 1
                    else _("I see {seen}. Where are {missing}?")
                )
                return Note(
                    text.format(seen=joined(map(name, dice)), missing=joined(missing)), urgent=len(missing) == 1
                )
            case NotHis(dice):
                seen = counted(die.colour for die in dice)
                return Note(
                    _(
                        "Not his throw: I see {seen}, but he rolls {wanted}.",
                        seen=seen,
                        wanted=joined(map(name, wanted)),
                    )
                )
            case Pushed():
                return Note(_("Those are the dice from before, only moved."))
        return None

    def completed_by(self, typed: Dice, wanted: Sequence[Colour]) -> SeenRoll | None:
        """The near miss, if just the dice that it lacks are typed."""
        lying = self._throws.near_miss
        seen = _seen_roll(lying, self._supply) if lying else None
        if seen is None or sorted([*lying, *(die.colour for die in typed)]) != sorted(wanted):
            return None
        self._throws.forget_near_miss()
        return replace(seen, roll=replace(seen.roll, dice=seen.roll.dice + typed))

    def roll_was_typed(self, blind: bool) -> None:
        self._throws.forget_near_miss()
        self.played, self._typed_blind = {}, blind

    def lessons(self, roll: Dice, mark: str) -> list[LearnDice]:
        """What the player's word on the whole roll teaches: misread and unsure faces, and colours in a new light."""
        seen_as = _identified(self.played, roll)
        colours_too = any(seen.possible_colours for seen in seen_as.values())
        samples = []
        for die, seen in seen_as.items():
            new_face = (not seen.sure or seen.face != die.face) and not seen.doubts & _SPOIL_AN_EXAMPLE
            if seen.study and seen.clear and (new_face or (colours_too and Doubt.GLARE not in seen.doubts)):
                colour, face = str(die.colour) if colours_too else None, str(die.face) if new_face else None
                samples.append(replace(seen.study.sample, colour=colour, face=face, origin=mark))
        self.played |= {die.colour: _as_told(seen, die) for die, seen in seen_as.items()}
        return [LearnDice(samples)] if samples else []

    def reason(self, doubt: Roll) -> list[Note]:
        """Why the die that is asked about is unsure."""
        colour = doubt.unsure[0]
        seen = self.played.get(colour)
        return [Note(doubts.unsure(seen.doubt, colour))] if seen and seen.doubt else []

    def _now_readable(self, look: Look, doubt: Roll) -> Dice:
        """The unsure die itself, nudged or seen better, and not an old one of its colour that lies beside it."""
        readable: list[Die] = []
        for colour in doubt.unsure:
            old = self.played.get(colour)
            for number, seen in look.dice.items():
                same = number in look.fresh or (
                    old is not None and abs(complex(*(seen.centre - old.centre))) < seen.size / 2
                )
                if same and seen.could_be(colour) and colour not in (die.colour for die in readable):
                    self.played[colour] = seen
                    if seen.sure and (die := as_die(seen)):
                        readable.append(die)
        return tuple(readable)


def _flaw_of(dice: list[SeenDie]) -> Doubt | None:
    """What is wrong with the picture, if that has kept a real die from being read."""
    return next((die.doubt for die in dice if die.solid and die.doubt in PICTURE_FLAWS), None)


def _identified(played: dict[Colour, SeenDie], roll: Dice) -> dict[Die, SeenDie]:
    """Which die in the picture is which of the roll. Nothing, if their colours and faces leave that open."""
    told = [die for die in roll if die.colour in played]
    fitting = [
        dict(zip(told, order, strict=True))
        for order in permutations(played.values(), len(told))
        if all(seen.could_be(die.colour) for die, seen in zip(told, order, strict=True))
    ]
    agreeing = [sum(seen.face == die.face for die, seen in each.items()) for each in fitting]
    best = [each for each, count in zip(fitting, agreeing, strict=True) if count == max(agreeing)]
    return best[0] if len(best) == 1 else {}


def _as_told(seen: SeenDie, die: Die) -> SeenDie:
    """So that it teaches nothing twice."""
    left = frozenset() if seen.clear else seen.doubts
    return replace(seen, colour=str(die.colour), face=str(die.face), doubts=left, possible_colours=frozenset())


def _seen_roll(dice: dict[Colour, SeenDie], supply: Supply) -> SeenRoll | None:
    read = [as_die(seen, colour) for colour, seen in dice.items()]
    unsure = tuple(colour for colour, seen in dice.items() if not seen.sure)
    return SeenRoll(Roll(tuple(die for die in read if die), supply, unsure), dict(dice)) if all(read) else None
