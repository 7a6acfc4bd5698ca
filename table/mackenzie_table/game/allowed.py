"""The one place that says which kinds of entry a game takes as it stands."""

from mackenzie_table.game.entries import Configure, Correct, Count, End, Entry, Lost, Match, Roll, SoFar, Undo, Yours
from mackenzie_table.game.log import Log
from mackenzie_table.game.refusals import Reason
from mackenzie_table.game.state import just_won_claim

_UNASKED = Roll, Correct, Match, Count, Yours, SoFar, Lost, Undo, Configure, End
"""The entries that a player can make without being asked for them."""


def allowed(log: Log) -> frozenset[type]:
    return frozenset(kind for kind in _UNASKED if why_not(kind, log) is None)


def why_not(kind: type[Entry], log: Log) -> Reason | None:
    game = log.game
    if kind is Undo and not log.can_undo:
        return Reason.NOTHING_TO_UNDO
    if game.player and kind in (Roll, Correct, Count, SoFar, Lost, Configure):
        return Reason.ENDED
    if kind is SoFar and game.knows_yours:
        return Reason.YOURS_SEEN
    if kind is Roll and game.question:
        return Reason.QUESTION_OPEN
    if kind is Correct and not game.roll:
        return Reason.NO_TURN
    if kind is Lost and not (game.standing.claim or just_won_claim(game)):
        return Reason.NO_CLAIM
    return None
