"""The first game as the calibration: a symbol is played only once the player has confirmed it on their dice."""

from dataclasses import replace

from mackenzie_calibration.profiles import Profile
from mackenzie_engine.dice import Face
from mackenzie_vision import thresholds
from mackenzie_vision.dice import faces
from mackenzie_vision.dice.doubts import Doubt
from mackenzie_vision.dice.reader import SeenDie
from mackenzie_vision.dice.reference import BUILT_IN

FACE_DOUBTS = frozenset({Doubt.UNKNOWN_FACE, Doubt.TWO_FACES})


def knows_dice(profile: Profile) -> bool:
    return profile.calibrated or set(Face) <= {each.face for each in profile.samples if each.origin != BUILT_IN}


class OwnSymbols:
    """The symbols that a profile has from the player's dice, without the built-in drawings."""

    def __init__(self, profile: Profile) -> None:
        own = [each for each in profile.reference.analyses if each.sample.face and each.sample.origin != BUILT_IN]
        self._symbols = faces.TaughtSymbols([(str(each.sample.face), each.symbol) for each in own]) if own else None
        self._unmet = [face for face in Face if face not in (each.sample.face for each in own)]

    def checked(self, die: SeenDie) -> SeenDie:
        """The die, judged by the player's own symbols alone. A built-in drawing gives only the guess."""
        match = self._symbols.match(die.analysis.symbol) if self._symbols and die.analysis else None
        if match and match.familiar and match.lead >= thresholds.LEAD:
            has_rival = die.face in self._unmet and not match.plain
            return replace(
                die, face=match.face, doubts=die.doubts - FACE_DOUBTS | ({Doubt.TWO_FACES} if has_rival else set())
            )
        if match and (match.familiar or not self._unmet):
            return replace(
                die, face=match.face, doubts=die.doubts | {Doubt.TWO_FACES if match.familiar else Doubt.UNKNOWN_FACE}
            )
        guess = die.face if die.face in self._unmet else self._unmet[0]
        return replace(die, face=guess, doubts=die.doubts - FACE_DOUBTS | {Doubt.UNKNOWN_FACE})


def show_one_symbol(die: SeenDie, other: SeenDie) -> bool:
    if not (die.analysis and other.analysis and die.clear and other.clear):
        return False
    all_round = replace(die.analysis.symbol, vectors=faces.describe_all_round(die.analysis.pose))
    return faces.TaughtSymbols([(die.face, all_round)]).match(other.analysis.symbol).plain
