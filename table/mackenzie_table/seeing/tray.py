"""His tray: what the dice that land in it mean for the game."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from mackenzie_engine.dice import HIS_DICE, Colour, Dice, Die
from mackenzie_engine.turn import Supply
from mackenzie_table.conversation.events import Changed
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.lacking_dice import LackingDice
from mackenzie_table.conversation.questions.same_dice import SameDice
from mackenzie_table.game.entries import Correct, Roll, Undo, with_dice
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.state import Game
from mackenzie_table.seeing.lessons import LearnDice
from mackenzie_table.seeing.own_symbols import FACE_DOUBTS, OwnSymbols, show_one_symbol
from mackenzie_table.seeing.supply import as_die
from mackenzie_table.seeing.throws import Landing, Throws, Verdict
from mackenzie_vision.arrays import Picture
from mackenzie_vision.dice.doubts import PICTURE_FLAWS, Doubt
from mackenzie_vision.dice.focus import close_up
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.dice.reference import Sample, light_from
from mackenzie_vision.tracking.rolls import DiceAtRest

_SPOIL_AN_EXAMPLE = frozenset({Doubt.BLURRED, Doubt.GLARE, Doubt.HARDLY_A_DIE})
_THROWS_JUDGED, _TOO_OFTEN = 8, 5
"""The wizard is offered when so many of the last throws were asked about. Learning the symbols takes four at most."""


@dataclass(frozen=True)
class SeenRoll:
    roll: Roll
    dice: dict[Colour, SeenDie]


@dataclass(frozen=True)
class TrayNews:
    throw: Roll | None = None
    now_readable: Dice = ()
    """Dice of the open question."""
    notes: tuple[Note, ...] = ()
    """Why nothing happens."""


class Tray:
    def __init__(self) -> None:
        self.played: dict[Colour, SeenDie] = {}
        """The dice of the last throw, for learning from a correction."""
        self.own_symbols: OwnSymbols | None = None
        """Set while the profile has had no calibration."""
        self._throws = Throws()
        self._asked: deque[bool] = deque(maxlen=_THROWS_JUDGED)
        """For each of the last throws, whether a die of it had to be asked about."""
        self._knows_own_colour = False
        self._thrown: SeenRoll | None = None
        """The last whole throw, which may have to wait for its turn."""
        self._may_be_old = frozenset[int]()
        """The numbers of that throw's dice, while it may be the played one again."""
        self._partial: SeenRoll | None = None
        """The dice of a throw that lacks some."""
        self._typed_blind = False

    def see(self, at_rest: DiceAtRest, supply: Supply, game: Game) -> TrayNews:
        if self._typed_blind:  # The dice that the camera finds on its return are the ones that were typed.
            at_rest = replace(at_rest, fresh=frozenset())
        self._typed_blind = False
        landing = self._throws.see(at_rest, game.standing.rollable)
        landing = replace(landing, by_colour={colour: self._checked(die) for colour, die in landing.by_colour.items()})
        if landing.verdict is Verdict.NEAR_MISS and not game.doubt:
            self._partial = _seen_roll(landing.by_colour, Supply())
        elif self._partial and self._partial.dice.keys() != self._throws.near_miss.keys():
            self._partial = None
        if landing.verdict is not Verdict.NOTHING or not self._may_be_old <= at_rest.hidden.union(at_rest.dice):
            self._may_be_old = frozenset()
        if landing.verdict is Verdict.MAYBE_SAME and (seen := _seen_roll(landing.by_colour, supply)):
            self._thrown = seen
            self._may_be_old = at_rest.fresh.intersection(at_rest.dice)
        if landing.verdict is Verdict.THROW:
            throw = None if game.player else _seen_roll(landing.by_colour, supply)
            why_not = Note(Remark.THROW_AFTER_END) if game.player else Note(Remark.OTHER_FACES, urgent=True)
            self._thrown = throw or self._thrown
            return TrayNews(throw.roll) if throw else TrayNews(notes=(why_not,))
        if game.player:
            return TrayNews()
        if game.doubt:
            self._throws.forget_near_miss()
            return TrayNews(now_readable=self._now_readable(at_rest, game.doubt))
        return TrayNews(notes=_why_no_turn(landing, at_rest, game.standing.rollable))

    def with_twins(self, answer: Roll, doubt: Roll) -> Roll:
        """An answer about one die also settles the others that show the same symbol, if only that was in doubt."""
        told = [die for die in answer.dice if die.colour in doubt.unsure and die.colour not in answer.unsure]
        settled_by_it = (
            FACE_DOUBTS | {Doubt.BLURRED} | ({Doubt.COLOUR} if len(answer.unsure) == 1 else set())
        )  # The last colour is left.
        twins = tuple(
            Die(colour, die.face)
            for colour in answer.unsure
            for die in told
            if {colour, die.colour} <= self.played.keys() and self.played[colour].doubts <= settled_by_it
            if show_one_symbol(self.played[die.colour], self.played[colour])
        )
        unsure = tuple(colour for colour in answer.unsure if colour not in (die.colour for die in twins))
        return Roll(with_dice(answer.dice, twins), answer.supply, unsure)

    def own_colour(self, at_rest: DiceAtRest) -> list[Sample]:
        """Samples that teach the player's own colour when it first turns up. His last throw fixes the light."""
        own = [die for die in at_rest.roll if die.colour not in HIS_DICE and die.solid and die.clear]
        his = [die for die in self.played.values() if die.clear and not die.possible_colours]
        if self._knows_own_colour or not (self.own_symbols and own) or len(his) < len(HIS_DICE):
            return []
        if not HIS_DICE.keys().isdisjoint(own[0].possible_colours):
            return []
        self._knows_own_colour = True
        return light_from([(die.colour, die.analysis) for die in (*his, own[0]) if die.analysis])

    def _checked(self, die: SeenDie) -> SeenDie:
        return self.own_symbols.checked(die) if self.own_symbols else die

    def question(self, game: Game) -> Question | None:
        if self._may_be_old and self._thrown:
            return SameDice(game, self._thrown.roll)
        lacks_some = self._partial and self._partial.dice.keys() < set(game.standing.rollable)
        return LackingDice(game, self._partial.roll) if self._partial and lacks_some else None

    def close_up(self, game: Game) -> Picture | None:
        """An enlarged picture of the die that is asked about."""
        seen = self.played.get(game.doubt.unsure[0]) if game.doubt else None
        return close_up(seen.analysis.sample.crop) if seen and seen.analysis else None

    def follow(self, change: Changed, blind: bool) -> Iterator[Note | LearnDice]:
        entry, game = change.entry, change.log.game
        if not change.before.question:  # Until then, the question about them has had to wait.
            self._may_be_old = frozenset()
        is_new_roll = isinstance(entry, Roll) and not (change.given and change.before.doubt)
        if isinstance(entry, Undo):
            self.played = self.played if game.doubt or change.asks_card_again else {}
        elif isinstance(entry, Roll) and is_new_roll:
            self._begin_turn(entry, blind)
            self._asked.append(bool(entry.unsure))
            if sum(self._asked) >= _TOO_OFTEN:
                self._asked = deque(maxlen=0)  # Once in a game is enough.
                yield Note(Remark.KEEPS_ASKING)
        elif isinstance(entry, Roll | Correct) and game.last and not game.doubt:
            yield from self._lessons(game.last.roll.dice, change.log.mark())
        if isinstance(entry, Roll) and game.doubt:
            yield from self._reason(game.doubt)

    def _begin_turn(self, roll: Roll, blind: bool) -> None:
        if self._thrown and roll is self._thrown.roll:
            self.played = self._thrown.dice
            return
        partial, self._partial = self._partial, None
        is_completed = partial is not None and roll.dice[: len(partial.dice)] == partial.roll.dice
        self.played = partial.dice if partial and is_completed else {}
        self._typed_blind = blind and not is_completed
        self._throws.forget_near_miss()

    def _lessons(self, roll: Dice, mark: str) -> list[LearnDice]:
        """What the player's word on the whole roll teaches: misread and unsure faces, and colours in a new light."""
        seen_as = _identified(self.played, roll)
        colours_too = any(seen.possible_colours for seen in seen_as.values())
        spoil = _SPOIL_AN_EXAMPLE - ({Doubt.BLURRED} if self.own_symbols else set())  # A soft picture beats none.
        samples = []
        for die, seen in seen_as.items():
            new_face = (not seen.sure or seen.face != die.face) and not seen.doubts & spoil
            if seen.analysis and seen.clear and (new_face or (colours_too and Doubt.GLARE not in seen.doubts)):
                colour, face = str(die.colour) if colours_too else None, str(die.face) if new_face else None
                samples.append(replace(seen.analysis.sample, colour=colour, face=face, origin=mark))
        self.played |= {die.colour: _as_told(seen, die) for die, seen in seen_as.items()}
        return [LearnDice(samples)] if samples else []

    def _reason(self, doubt: Roll) -> list[Note]:
        """Why the die that is asked about is unsure."""
        colour = doubt.unsure[0]
        seen = self.played.get(colour)
        return [Note(Remark.UNSURE, {"doubt": seen.doubt, "colour": colour})] if seen and seen.doubt else []

    def _now_readable(self, at_rest: DiceAtRest, doubt: Roll) -> Dice:
        """The unsure dice that can now be read, after a nudge or in a better frame. Old dice nearby do not count."""
        readable: list[Die] = []
        for colour in doubt.unsure:
            old = self.played.get(colour)
            for number, seen in at_rest.dice.items():
                same = number in at_rest.fresh or (
                    old is not None and abs(complex(*(seen.centre - old.centre))) < seen.size / 2
                )
                if same and seen.could_be(colour) and colour not in (die.colour for die in readable):
                    self.played[colour] = seen = self._checked(seen)
                    if seen.sure and (die := as_die(seen)):
                        readable.append(die)
        return tuple(readable)


def _why_no_turn(landing: Landing, at_rest: DiceAtRest, wanted: Sequence[Colour]) -> tuple[Note, ...]:
    flaw = at_rest.trouble or _flaw_of(at_rest.roll)
    cause = (Note(Remark.UNSURE, {"doubt": flaw}, urgent=True),) if flaw else ()
    match landing.verdict:
        case Verdict.NEAR_MISS:
            return cause
        case Verdict.NOT_HIS:
            return Note(Remark.NOT_HIS, {"seen": [die.colour for die in landing.dice], "wanted": wanted}), *cause
        case Verdict.PUSHED:
            return (Note(Remark.PUSHED),)
    return (Note(Remark.UNREAD, {"doubt": flaw}, urgent=True),) if flaw else ()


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
    """The seen die with the player's answer filled in, so that it teaches nothing twice."""
    left = frozenset() if seen.clear else seen.doubts
    return replace(seen, colour=str(die.colour), face=str(die.face), doubts=left, possible_colours=frozenset())


def _seen_roll(dice: dict[Colour, SeenDie], supply: Supply) -> SeenRoll | None:
    read = [as_die(seen, colour) for colour, seen in dice.items()]
    unsure = tuple(colour for colour, seen in dice.items() if not seen.sure)
    return SeenRoll(Roll(tuple(die for die in read if die), supply, unsure), dict(dice)) if all(read) else None
