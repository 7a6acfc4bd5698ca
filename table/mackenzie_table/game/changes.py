"""The events that tell of a change in the game."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from mackenzie_engine.steps import Step
from mackenzie_table.game.entries import Answer, Configure, Correct, End, Entry, Lost, Match, Roll, Undo
from mackenzie_table.game.events import Ask, Event, Moved, Note, Remark, Rewound, Rolled, Scored, State
from mackenzie_table.game.state import Game, just_won_claim


def change(before: Game, entry: Entry, after: Game) -> list[Event]:
    events = what_to_do(before, entry, after)
    if after.ended:
        events.append(Scored(after))
    # A turn is one change, however many questions it has.
    if not (isinstance(entry, Roll | Answer) and (after.mid_turn or after.doubt)):
        events.append(State(after))
    return events + question(after)


def question(game: Game) -> list[Event]:
    return [Ask(game)] if game.question else []


def what_to_do(before: Game, entry: Entry, after: Game) -> list[Event]:
    match entry:
        case Roll() if after.last and not after.doubt:
            return [Rolled(after.last.roll.dice), *_moves(after.turn.steps, after)]
        case Answer():
            return _moves(after.turn.steps[len(before.turn.steps) * before.mid_turn :], after)
        case Undo():
            return [Rewound(), *_undoing(before, after), Note(Remark.UNDONE, {"standing": after})]
        case Correct():
            return _replaying(before, after)
        case Lost() if before.last and just_won_claim(before):
            return _replaying(before, after)
        case Lost() if claim := before.standing.claim:
            return [Note(Remark.TRIBE_TAKEN, {"card": claim.card, "colour": claim.colour}), *_going_on(before, after)]
        case Match():
            return [Note(Remark.STANDING, {"standing": after}), *_going_on(before, after)]
        case Configure() if before.dice_only and not after.dice_only and not after.pile_known:
            return [Note(Remark.TRACKING_AGAIN)]
        case Configure():
            return _going_on(before, after)
        case End(totals) if not (totals.points or totals.species or totals.tepees):
            return [Note(Remark.NO_RESULT)]
    return []


def _moves(steps: Sequence[Step], game: Game) -> list[Event]:
    return [Moved(tuple(steps), game.rules)] if steps else []


def _going_on(before: Game, after: Game) -> list[Event]:
    return _moves(after.turn.steps[len(before.turn.steps) :], after) if before.mid_turn else []


def _back(steps: Sequence[Step], game: Game) -> list[Event]:
    return [Moved(tuple(steps), game.rules, backwards=True)] if steps else []


def _undoing(before: Game, after: Game) -> list[Event]:
    old, new = before.last, after.last
    if old and not (new and new.before.last is old.before.last):
        return _back(old.steps, before)
    if after.needs and not (after.mid_turn or before.needs) and before.turn.steps is not after.turn.steps:
        return _back(before.turn.steps, before)
    return _difference(before, after)


def _replaying(before: Game, after: Game) -> list[Event]:
    facts = {"dice": after.last.roll.dice if after.last else (), "standing": after}
    return [Rewound(), *_difference(before, after), Note(Remark.REPLAYED, facts)]


def _difference(before: Game, after: Game) -> list[Event]:
    """Between two versions of the last turn: only from the first step that differs, since the others still hold."""
    old, new = (game.last.steps if game.last else () for game in (before, after))
    same = len(list(takewhile(bool, map(eq, old, new))))
    return _back(old[same:], before) + _moves(new[same:], after)
