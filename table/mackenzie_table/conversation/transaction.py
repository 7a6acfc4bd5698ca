"""Changes the game, and works out what that means for the moves, the kept throw and the next question."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from mackenzie_engine.cards import Kind
from mackenzie_table.conversation.changes import catching_up, table_news, what_to_do
from mackenzie_table.conversation.events import Ask, Changed, Event
from mackenzie_table.conversation.replies import ForCamera, NameAhead, Request
from mackenzie_table.conversation.state import Checkpoint, Conversation
from mackenzie_table.game.entries import Answer, Correct, Entry, Fact, Lost, NameCard, Roll, Undo, Yours
from mackenzie_table.game.events import GameEvent, Note, PutRight, Remark, Scored, State
from mackenzie_table.game.log import Log
from mackenzie_table.game.state import Game

Output = Event | Changed | Request | ForCamera | NameAhead
"""The last four are for the caller to act on."""
Completion = Callable[[Entry], Entry]
"""Adds what the camera sees to an entry of the player's: the banks to a roll, or the known cards to a row."""


def ask_again(now: Conversation) -> list[Ask]:
    return [Ask(question) for question in reversed(now.questions) if question.waits]


class Transaction:
    """Collects the next state and the events of one input. If that is refused half way, both are thrown away."""

    def __init__(self, now: Conversation, complete: Completion = lambda entry: entry) -> None:
        self.now = now
        self.outputs: list[Output] = []
        self._complete = complete

    def keep(self, roll: Roll) -> None:
        """Keeps a throw until the question is answered. It replaces an earlier one, whose dice have left the tray."""
        had_one, self.now = self.now.kept, replace(self.now, kept=roll)
        self.outputs += [Note(Remark.THROW_REPLACED), *ask_again(self.now)] if had_one else [Note(Remark.THROW_KEPT)]

    def enter(self, *entries: Entry, by_camera: bool = False) -> None:
        """Adds entries to the game. Only the state and the question at their end are told."""
        for given in entries:
            self._add(given if by_camera else self._complete(given), None if by_camera else given)
            while self.now.lying and (spare := _spare_answer(self.now.lying, self.now.game)):
                self._add(spare, None)
        self._conclude(entries[-1], may_play_kept=not isinstance(entries[-1], Undo))

    def note(self, fact: Fact) -> None:
        """Adds what the camera saw happen. The open questions stay open, and what could be taken back still can."""
        before, log = self.now, self.now.log.add(fact)
        if log.game.needs != before.game.needs:
            self.enter(fact, by_camera=True)
            return
        self.now = replace(before, log=log, asides=tuple(replace(each, game=log.game) for each in before.asides))
        self.outputs += [Changed(before.game, fact, log), *self._beside_moves(before, fact)]

    def _add(self, entry: Entry, given: Entry | None) -> None:
        before, undone = self.now, None
        self._change_to(before.log.add(entry))
        self.now = replace(self.now, was_seen=given is None)
        if given is None and isinstance(entry, Answer):  # A "no" still takes back the name that led to his choice.
            self.now = replace(
                self.now, heard=before.heard, before_heard=before.before_heard, is_recent=before.is_recent
            )
        change = Changed(before.game, entry, self.now.log, given)
        if isinstance(entry, Answer | NameCard):
            checkpoint = before.before_card if before.lying and not given else None
            self.now = replace(self.now, before_card=checkpoint or Checkpoint(before.log, before.kept))
        elif isinstance(entry, Undo) and (point := before.log.undo_point):
            undone, forgotten = before.log.entries[point.entries], before.log.marks_from(point.entries)
            change = replace(
                change,
                undone=undone,
                forgotten=forgotten,
                asks_card_again=bool(before.before_card) and len(forgotten) == 1,
            )
        self.outputs += [change, *self._moves_for(before, entry, undone), *self._beside_moves(before, entry)]

    def _beside_moves(self, before: Conversation, entry: Entry) -> list[Note]:
        return table_news(before.game, entry, self.now.game, before.log.entries[-1])

    def _moves_for(self, before: Conversation, entry: Entry, undone: Entry | None) -> list[GameEvent]:
        """What to move for an entry. After a correction that asks for a tribe, that waits for the answer."""
        game, lying = self.now.game, before.lying or before.game
        asks_anew = isinstance(entry, Correct | Lost) and game.needs is Kind.TRIBE and lying.needs is not Kind.TRIBE
        if asks_anew or (before.lying and isinstance(entry, Answer) and _spare_answer(lying, game)):
            self.now = replace(self.now, lying=_with_tribes_taken(lying, game))
            return [each for each in what_to_do(lying, entry, game) if isinstance(each, Note)] if asks_anew else []
        if isinstance(entry, NameCard):
            self.now = replace(self.now, lying=before.lying)
            return []
        if before.lying is None or isinstance(entry, Correct | Lost | Undo):
            return what_to_do(lying, entry, game, undone)
        if isinstance(entry, Answer):
            return catching_up(lying, game)
        return catching_up(lying, before.game) + what_to_do(before.game, entry, game)

    def go_back(self, checkpoint: Checkpoint, tell: bool = True) -> None:
        """Returns to a checkpoint. Without `tell`, no moves are listed, since the player has made none yet."""
        before, first = self.now, len(checkpoint.log.entries)
        self._change_to(reduce(Log.add, before.log.facts_from(first), checkpoint.log))
        self.now = replace(self.now, kept=before.kept or checkpoint.kept)
        undone = before.log.entries[first]
        self.outputs.append(
            Changed(
                before.game,
                Undo(),
                self.now.log,
                None,
                before.log.marks_from(first),
                isinstance(undone, Answer),
                undone,
            )
        )
        if checkpoint.kept and before.kept is not checkpoint.kept and (before.kept or (tell and self.now.game.needs)):
            self.outputs.append(Note(Remark.THROW_REPLACED if before.kept else Remark.THROW_KEPT))
        if not tell:
            self.outputs += [PutRight((), self.now.game.rules), State(self.now.game)]
            return
        self.outputs += what_to_do(
            before.lying or before.game, Undo(), self.now.game, undone if isinstance(undone, Yours) else None
        )
        self._conclude(Undo(), may_play_kept=self.now.game.needs is not None)

    def _change_to(self, log: Log) -> None:
        number = self.now.highest_number + 1
        self.now = Conversation(log, begun=True, number=number, highest_number=number, kept=self.now.kept)

    def _conclude(self, entry: Entry, may_play_kept: bool) -> None:
        now, game = self.now, self.now.game
        kept = now.kept
        if kept and not (may_play_kept and _can_follow(kept, game)):
            self.now, kept = replace(now, kept=None), None
            self.outputs.append(Note(Remark.THROW_DROPPED))
        if game.ended:
            self.outputs.append(Scored(game))
        if not (isinstance(entry, Roll | Answer | NameCard) and (game.mid_turn or game.doubt)):  # A turn is one change.
            self.outputs.append(State(game))
        self.outputs += ask_again(now)
        if kept and not game.question:
            self.now = replace(now, kept=None)
            self.enter(kept, by_camera=True)
            self.now = replace(self.now, before_card=now.before_card)


def _with_tribes_taken(lying: Game, game: Game) -> Game:
    """The table as it lies, if the player has owned up to a tribe that the list had put on his pile."""
    pile = list(lying.standing.pile)
    for card in game.taken_by_player[len(lying.taken_by_player) :]:
        if card in pile:
            pile.remove(card)
            lying = replace(lying, taken_by_player=(*lying.taken_by_player, card))
    return lying.with_standing(replace(lying.standing, pile=tuple(pile)))


def _spare_answer(lying: Game, game: Game) -> Answer | None:
    """The discovery that he took at this point of the turn, before it was corrected."""
    old, new = (
        [answer for kind, answer in each.last.answers if kind is Kind.DISCOVERY] if each.last else []
        for each in (lying, game)
    )
    return old[len(new)] if game.needs is Kind.DISCOVERY and len(new) < len(old) else None


def _can_follow(roll: Roll, game: Game) -> bool:
    return not game.player and all(die.colour in game.standing.rollable for die in roll.dice)
