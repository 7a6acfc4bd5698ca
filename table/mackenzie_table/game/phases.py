"""The phase that a game is in, and the one place that says what a player may do in it."""

from enum import Enum, StrEnum, auto

from mackenzie_table.game.commands import Finish, GameCommand, Missing, NameCard, RollForHim, TypedDice, WrongCard, Yes
from mackenzie_table.game.entries import Answer, Configure, Correct, Detail, End, His, Lost, Match, Roll, Start, Undo
from mackenzie_table.game.log import Log
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import About, Game, just_won_claim


class Phase(StrEnum):
    ROLL = "roll"
    DIE = "die"
    DISCOVERY = "discovery"
    TRIBE = "tribe"
    SCORING = "scoring"
    ENDED = "ended"


class Deed(Enum):
    """A kind of command."""

    ROLL = auto()
    ANSWER_DIE = auto()
    ANSWER_CARD = auto()
    ANSWER_SCORING = auto()
    CORRECT = auto()
    MATCH = auto()
    LOST = auto()
    UNDO = auto()
    WRONG_CARD = auto()
    CONFIGURE = auto()
    END = auto()


_ANSWERS = {
    Deed.ANSWER_DIE: ({Phase.DIE}, Reason.NO_GUESS),
    Deed.ANSWER_CARD: ({Phase.DISCOVERY, Phase.TRIBE}, Reason.NO_CARD_ASKED),
    Deed.ANSWER_SCORING: ({Phase.SCORING}, Reason.NOT_SCORING),
}


def phase_of(game: Game) -> Phase:
    if game.question in (About.CARD, About.TOTALS):
        return Phase.SCORING
    if game.question:
        return Phase(game.question)
    return Phase.ENDED if game.ended else Phase.ROLL


def allowed(log: Log) -> frozenset[Deed]:
    return frozenset(deed for deed in Deed if _why_not(deed, log) is None)


def check(command: GameCommand, log: Log) -> None:
    if reason := _why_not(deed_of(command, log.game), log):
        raise NotNowError(reason)


def _why_not(deed: Deed, log: Log) -> Reason | None:
    game, phase = log.game, phase_of(log.game)
    if deed in (Deed.END, Deed.MATCH):
        return None
    if deed is Deed.UNDO:
        return None if log.can_undo else Reason.NOTHING_TO_UNDO
    if deed is Deed.WRONG_CARD:
        return None if log.before_card else Reason.NOTHING_TO_UNDO
    if game.player and deed is not Deed.ANSWER_SCORING:
        return Reason.ENDED
    if deed in _ANSWERS:
        phases, otherwise = _ANSWERS[deed]
        return None if phase in phases else otherwise
    if deed is Deed.ROLL and phase is not Phase.ROLL:
        return Reason.QUESTION_OPEN
    if deed is Deed.CORRECT and not (game.last or game.doubt):
        return Reason.NO_TURN
    if deed is Deed.LOST and not (game.standing.claim or just_won_claim(game)):
        return Reason.NO_CLAIM
    return None


def deed_of(command: GameCommand, game: Game) -> Deed:
    match command:
        case TypedDice() | Yes() if game.doubt:
            return Deed.ANSWER_DIE
        case Roll() | RollForHim() | TypedDice():
            return Deed.ROLL
        case Answer() | NameCard() | Yes():
            return Deed.ANSWER_CARD
        case Detail() | Missing():
            return Deed.ANSWER_SCORING
        case Correct():
            return Deed.CORRECT
        case Match():
            return Deed.MATCH
        case Lost():
            return Deed.LOST
        case Undo():
            return Deed.UNDO
        case WrongCard():
            return Deed.WRONG_CARD
        case Configure() | Start():
            return Deed.CONFIGURE
        case End() | His() | Finish():
            return Deed.END
