"""The events that tell of a change in the game."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from mackenzie_engine.steps import Step
from mackenzie_table.entries import Answer, Configure, Correct, End, Entry, Lost, Match, Roll, Undo
from mackenzie_table.events import Ask, Event, Move, Note, Rewound, Rolled, Scored, State
from mackenzie_table.game import Game, just_won_claim
from mackenzie_table.language import _
from mackenzie_table.words import moves, status
from mackenzie_table.words.names import card_name, dice_names, name


def change(before: Game, entry: Entry, after: Game) -> list[Event]:
    events = _what_to_do(before, entry, after)
    if after.ended:
        events.append(Scored(after))
    # A turn is one change, however many questions it has.
    if not (isinstance(entry, Roll | Answer) and (after.mid_turn or after.doubt)):
        events.append(State(after))
    return events + question(after)


def question(game: Game) -> list[Event]:
    return [Ask(game.question, status.question(game))] if game.question else []


def _what_to_do(before: Game, entry: Entry, after: Game) -> list[Event]:
    match entry:
        case Roll() if after.last and not after.doubt:
            return [Rolled(after.last.roll.dice), *_moves(after.turn.steps, after)]
        case Answer():
            return _moves(after.turn.steps[len(before.turn.steps) * before.mid_turn :], after)
        case Undo():
            return [Rewound(), *_undoing(before, after), Note(_("Undone.") + " " + status.standing(after))]
        case Correct():
            return _replaying(before, after)
        case Lost() if before.last and just_won_claim(before):
            return _replaying(before, after)
        case Lost() if claim := before.standing.claim:
            text = _("You took the {card} tribe: put his {colour} die in the journal bank.")
            return [Note(text.format(card=card_name(claim.card), colour=name(claim.colour))), *_going_on(before, after)]
        case Match():
            return [Note(status.standing(after)), *_going_on(before, after)]
        case Configure() if before.dice_only and not after.dice_only and not after.pile_known:
            return [
                Note(_("I track his cards again. Give his card, and then match its dice and his claim to the table."))
            ]
        case Configure():
            return _going_on(before, after)
        case End(totals) if not (totals.points or totals.species or totals.tepees):
            return [Note(_("Your result counts as nothing. To give it, end again, like end 23 fish bird t4."))]
    return []


def _moves(steps: Sequence[Step], game: Game) -> list[Event]:
    written, spoken = (moves.instructions(steps, game.rules, spoken) for spoken in (False, True))
    return [Move(*texts) for texts in zip(written, spoken, strict=True)]


def _going_on(before: Game, after: Game) -> list[Event]:
    return _moves(after.turn.steps[len(before.turn.steps) :], after) if before.mid_turn else []


def _back(steps: Sequence[Step]) -> list[Event]:
    return [Move(text, text) for text in moves.taking_back(steps)]


def _undoing(before: Game, after: Game) -> list[Event]:
    old, new = before.last, after.last
    if old and not (new and new.before.last is old.before.last):
        return _back(old.steps)
    if after.needs and not (after.mid_turn or before.needs) and before.turn.steps is not after.turn.steps:
        return _back(before.turn.steps)
    return _difference(before, after)


def _replaying(before: Game, after: Game) -> list[Event]:
    roll = _("His roll is {dice}.", dice=dice_names(after.last.roll.dice if after.last else ()))
    return [Rewound(), *_difference(before, after), Note(f"{roll} {status.standing(after)}")]


def _difference(before: Game, after: Game) -> list[Event]:
    """Between two versions of the last turn: only from the first step that differs, since the others still hold."""
    old, new = (game.last.steps if game.last else () for game in (before, after))
    same = len(list(takewhile(bool, map(eq, old, new))))
    return _back(old[same:]) + _moves(new[same:], after)
