"""What the player is told when an entry has changed the game."""

from collections.abc import Sequence

from mackenzie_engine.steps import Step
from mackenzie_table.game.difference import CardPlace, Move, MoveCard, difference
from mackenzie_table.game.entries import (
    Answer,
    Configure,
    Correct,
    Count,
    End,
    Entry,
    Lost,
    Match,
    Roll,
    SoFar,
    Took,
    Undo,
    Yours,
)
from mackenzie_table.game.events import GameEvent, Moved, Note, PutRight, Remark, Rolled
from mackenzie_table.game.race import Race
from mackenzie_table.game.state import Game, as_matched

_DECK_IS_LOW = 3, 0
"""He tells when the deck has come down to each of these."""


def what_to_do(before: Game, entry: Entry, after: Game, undone: Entry | None = None) -> list[GameEvent]:
    """`undone` is the entry that an undo takes back."""
    match entry:
        case Roll() if after.last and not after.doubt:
            return [Rolled(after.last.roll.dice), *_moved(after.turn.steps, after)]
        case Answer():
            return _moved(after.turn.steps[len(before.turn.steps) if before.mid_turn else 0 :], after)
        case Took(before_him=True):  # His choice no longer holds.
            return [PutRight((), after.rules)]
        case Undo() if isinstance(undone, Yours | SoFar):
            return [Note(Remark.UNDONE, {"standing": after})]
        case Undo():
            wanted = as_matched(after, undone) if isinstance(undone, Match) else after  # Matching moved no card.
            return [PutRight(difference(before, wanted), after.rules), Note(Remark.UNDONE, {"standing": after})]
        case Correct() if after.last:
            moves = difference(before, after)
            remark = Remark.REPLAYED if moves else Remark.NOTHING_MOVES
            return [*_put_right(moves, after), Note(remark, {"dice": after.last.roll.dice, "standing": after})]
        case Lost():
            return [*catching_up(before, after), Note(Remark.TRIBE_TAKEN, {"tribe": after.taken_by_player[-1]})]
        case Match():
            moves = difference(as_matched(before, entry), after)
            return [*_put_right(moves, after), Note(Remark.STANDING, {"standing": after})]
        case Configure() if before.dice_only and not after.dice_only and not after.pile_known:
            return [Note(Remark.TRACKING_AGAIN)]
        case Configure() if before.mid_turn:
            return _moved(after.turn.steps[len(before.turn.steps) :], after)
        case End(totals) if not (totals.points or totals.species or totals.tepees):
            return [Note(Remark.NO_RESULT)]
    return []


def table_news(before: Game, entry: Entry, after: Game, previous: Entry) -> list[Note]:
    """What is told beside the moves: the player's cards, his pool, and a deck that runs low."""
    notes = []
    if isinstance(entry, Took) and not isinstance(previous, Lost):
        notes.append(Note(Remark.YOU_TOOK, {"taken": entry.taken}))
    if isinstance(entry, Yours | Count):
        notes.append(Note(Remark.YOUR_CARDS if isinstance(entry, Yours) else Remark.POOL, {"game": after}))
    if isinstance(entry, SoFar):
        notes.append(Note(Remark.RACE, {"race": Race.of(after)}))
    if before.deck and after.deck is not None and any(after.deck <= low < before.deck for low in _DECK_IS_LOW):
        notes.append(Note(Remark.DECK, {"count": after.deck}))
    return notes


def catching_up(lying: Game, wanted: Game) -> list[GameEvent]:
    """The moves from one table to the other, but for a tribe that the player has taken already."""
    return _put_right(tuple(move for move in difference(lying, wanted) if not _goes_to_the_player(move)), wanted)


def _moved(steps: Sequence[Step], game: Game) -> list[GameEvent]:
    return [Moved(tuple(steps), game.rules)] if steps else []


def _put_right(moves: tuple[Move, ...], game: Game) -> list[GameEvent]:
    """The event for some moves. Without any there is none, so the list on show stays."""
    return [PutRight(moves, game.rules)] if moves else []


def _goes_to_the_player(move: Move) -> bool:
    return isinstance(move, MoveCard) and move.target is CardPlace.PLAYER
