"""What each input does to the conversation. Every function takes a state, and returns the next one with its events."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from mackenzie_engine.errors import RuleError
from mackenzie_engine.score import Totals
from mackenzie_table.conversation.changes import what_to_do
from mackenzie_table.conversation.events import Ask, Changed, Event, Heard
from mackenzie_table.conversation.question import Effects, Question
from mackenzie_table.conversation.questions.did_you_say import DidYouSay
from mackenzie_table.conversation.questions.next_throw import NextThrow
from mackenzie_table.conversation.questions.score_nothing import ScoreNothing
from mackenzie_table.conversation.questions.totals import YourTotals
from mackenzie_table.conversation.replies import (
    Chosen,
    EndGame,
    FinalTotals,
    GivenDice,
    Input,
    Missing,
    NameCard,
    No,
    Reply,
    Request,
    RollForHim,
    Seen,
    Silence,
    Spoken,
    Typed,
    WrongCard,
    Yes,
)
from mackenzie_table.conversation.state import Checkpoint, Conversation
from mackenzie_table.conversation.typed import read_line
from mackenzie_table.game import scoring
from mackenzie_table.game.allowed import why_not
from mackenzie_table.game.entries import Answer, Entry, Roll, Undo
from mackenzie_table.game.events import Note, PutRight, Refusal, Remark, Scored, State
from mackenzie_table.game.log import Log
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import Game

Output = Event | Changed | Request | NameCard
"""The last three are for the caller to act on."""
Step = tuple[Conversation, list[Output]]
Completion = Callable[[Entry], Entry]
"""Adds what the camera sees to an entry of the player's: the banks to a roll, or the known cards to a row."""
_HARMLESS = Request.REPEAT, Request.EXPLAIN, Request.HELP
"""Doing these costs less than asking whether they were said."""


def begin(last: Conversation, log: Log, notes: Sequence[Note] = (), change: Entry | None = None) -> Step:
    """Starts or resumes a game. `change` is what the command line asks of a resumed one, and may complete its turn."""
    changed = log.add(change) if change else log
    number = last.highest_number + 1
    now = Conversation(changed, begun=True, number=number, highest_number=number)
    moves = what_to_do(log.game, change, changed.game) if change else []
    dropped = [Note(Remark.THROW_DROPPED)] if last.kept else []
    return now, [*dropped, *moves, State(now.game), *notes, *ask_again(now)]


def respond(
    now: Conversation, given: Input, number: int | None = None, complete: Completion = lambda entry: entry
) -> Step:
    """`number` is that of the question that the player had before them. A refused input changes nothing."""
    exchange = _Exchange(now, complete)
    try:
        exchange.take(given, number)
    except (RuleError, NotNowError) as error:
        heard = [each for each in exchange.outputs if isinstance(each, Heard)]
        return now, [*heard, Refusal(error), *ask_again(now)]
    return exchange.now, exchange.outputs


def camera_asks(now: Conversation, question: Question | None) -> Step:
    """It takes the place of what the camera asked before."""
    exchange = _Exchange(replace(now, asides=tuple(each for each in now.asides if not each.from_camera)))
    if question:
        exchange.ask(question)
    return exchange.now, exchange.outputs


def ask_again(now: Conversation) -> list[Ask]:
    return [Ask(question) for question in reversed(now.questions) if question.waits]


class _Exchange:
    """Collects the effects of one input."""

    def __init__(self, now: Conversation, complete: Completion = lambda entry: entry) -> None:
        self.now = now
        self.outputs: list[Output] = []
        self._complete = complete

    def take(self, given: Input, number: int | None) -> None:
        match given:
            case Typed(line):
                if line.strip():
                    self.take(read_line(line, self.now.questions), number)
            case Spoken():
                self._take_spoken(given, number)
            case Silence():
                self.now = replace(self.now, asides=self._asides_but(DidYouSay), is_recent=False)
            case _ if self._is_late(given, number):
                raise NotNowError(Reason.ALREADY_ANSWERED)
            case _:
                self._route(given, number)

    def ask(self, question: Question) -> None:
        number = self.now.highest_number + 1
        question = replace(question, number=number)
        asides = question, *self._asides_but(DidYouSay, type(question))
        self.now = replace(self.now, asides=asides, highest_number=number)
        self.outputs.append(Ask(question))

    def _asides_but(self, *kinds: type) -> tuple[Question, ...]:
        return tuple(each for each in self.now.asides if not isinstance(each, kinds))

    def _is_late(self, reply: Reply, number: int | None) -> bool:
        """Most replies hold until the game changes. A yes or a no is for its own question alone."""
        if number is None or isinstance(reply, Request):
            return False
        if isinstance(reply, Yes | No):
            return number not in (question.number for question in self.now.questions)
        return number < self.now.number

    def _route(self, reply: Reply, number: int | None = None) -> None:
        """To the first open question that takes it, passing over those that were asked later than `number`."""
        for place, question in enumerate(self.now.questions):
            if number is not None and question.number > number:
                continue
            if isinstance(reply, Chosen):
                reply = {Chosen(option.name): meant for option, meant in question.options().items()}.get(reply, reply)
            if isinstance(question, DidYouSay) and isinstance(reply, Yes):
                self._play(replace(question.heard, sure=True, confirmed=True))
                return
            if (effects := question.answer(reply)) is not None:
                self.now = replace(self.now, asides=self.now.asides[place + 1 :])
                self._apply(effects)
                return
        self._command(reply)

    def _apply(self, effects: Effects) -> None:
        for effect in effects:
            if isinstance(effect, Note):
                self.outputs.append(effect)
            elif isinstance(effect, Question):
                self.ask(effect)
            elif not isinstance(effect, Entry):
                self._route(effect)
        if entries := [effect for effect in effects if isinstance(effect, Entry)]:
            self._enter(*entries)

    def _command(self, reply: Reply) -> None:
        """A reply that no question has taken."""
        now, game = self.now, self.now.game
        match reply:
            case Request():
                self.outputs.append(reply)
            case _ if not now.begun:
                raise NotNowError(Reason.NOT_BEGUN)
            case Seen(Roll() as roll) if game.needs:
                self._keep(roll)
            case Seen(entry):
                self.outputs += [Note(Remark.THROW_REPLACED)] if game.doubt else []
                self._enter(entry, by_camera=True)
            case NameCard() if game.needs:
                self.outputs.append(reply)
            case WrongCard() if now.before_card:
                self._go_back(now.before_card)
            case No() if now.before_heard:
                self._go_back(now.before_heard)
                if game.player and not self.now.game.player:
                    self.ask(YourTotals(self.now.game))
            case EndGame():
                self.ask(YourTotals(game))
            case FinalTotals(player) if player == Totals() != game.player:
                self.ask(ScoreNothing(game, reply))
            case FinalTotals(player, his):
                self._enter(*scoring.ending(game, player, his))
            case _ if isinstance(reply, Entry) and not why_not(type(reply), now.log):
                self._enter(reply)
            case _:
                raise NotNowError(_why_refused(reply, now.log))

    def _take_spoken(self, spoken: Spoken, number: int | None) -> None:
        now, reply = self.now, spoken.phrase.reply
        replaces = False
        if spoken.continues and isinstance(now.question, DidYouSay):
            replaces = now.question.heard.replaces
        elif spoken.continues:
            replaces = True
            if not (now.heard and now.before_heard and now.is_recent) or now.heard.phrase.reply in _HARMLESS:
                return
        elif self._is_late(reply, number):  # The camera or a key was quicker.
            return
        heard = Heard(spoken.phrase, reply in _HARMLESS or (spoken.sure and not self._is_suspect(reply)), replaces)
        if isinstance(reply, Yes | No) and not heard.sure:
            self.outputs.append(Note(Remark.SAY_AGAIN))
        elif not heard.sure:
            self.outputs.append(heard)
            self.ask(DidYouSay(now.game, heard))
        elif isinstance(reply, No) or (isinstance(reply, Yes) and isinstance(now.question, DidYouSay)):
            self.outputs.append(heard)
            self._route(reply, number)
        else:
            self._play(heard)

    def _is_suspect(self, reply: Reply) -> bool:
        """A roll that lacks a die was likely half heard. One just like the camera's may be the same throw."""
        game = self.now.game
        asked = next(each for each in self.now.questions if not isinstance(each, DidYouSay))
        if not (isinstance(reply, GivenDice) and isinstance(asked, NextThrow)):
            return False
        is_repeated = self.now.was_seen and game.last and game.last.roll.dice == reply.dice
        return len(reply.dice) < len(game.standing.rollable) or bool(is_repeated)

    def _play(self, heard: Heard) -> None:
        self.outputs.append(heard)
        if heard.phrase.reply not in _HARMLESS:
            self.now = replace(self.now, asides=self._asides_but(DidYouSay))
        if heard.replaces and self.now.before_heard:
            self._go_back(self.now.before_heard, tell=False)
        before = self.now
        if heard.phrase.reply is Request.HELP:
            self.outputs.append(Note(Remark.CAN_BE_SAID, {"text": before.sayable.examples()}))
        else:
            self._route(heard.phrase.reply)
        self.now = replace(self.now, heard=heard)
        if self.now.log is not before.log:
            self.now = replace(self.now, before_heard=Checkpoint(before.log, before.kept), is_recent=True)

    def _keep(self, roll: Roll) -> None:
        """Only the latest throw is kept, since those are the dice that lie in the tray."""
        had_one, self.now = self.now.kept, replace(self.now, kept=roll)
        self.outputs += [Note(Remark.THROW_REPLACED), *ask_again(self.now)] if had_one else [Note(Remark.THROW_KEPT)]

    def _enter(self, *entries: Entry, by_camera: bool = False) -> None:
        """Of several entries, only where they end is told, and none of the questions on the way."""
        for given in entries:
            before = self.now
            entry = given if by_camera else self._complete(given)
            self._change_to(before.log.add(entry))
            self.now = replace(self.now, was_seen=by_camera)
            change = Changed(before.game, entry, self.now.log, None if by_camera else given)
            if isinstance(entry, Answer):
                self.now = replace(self.now, before_card=Checkpoint(before.log, before.kept))
            elif isinstance(entry, Undo) and (point := before.log.undo_point):
                forgotten = before.log.marks_from(point.entries)
                was_a_card = before.before_card is not None and len(forgotten) == 1
                change = replace(change, forgotten=forgotten, asks_card_again=was_a_card)
            self.outputs += [change, *what_to_do(before.game, entry, self.now.game)]
        self._conclude(entries[-1], may_play_kept=not isinstance(entries[-1], Undo))

    def _go_back(self, checkpoint: Checkpoint, tell: bool = True) -> None:
        """What was misheard or mistyped never happened. Without `tell`, the player has moved nothing yet."""
        before, first = self.now, len(checkpoint.log.entries)
        self._change_to(checkpoint.log)
        self.now = replace(self.now, kept=before.kept or checkpoint.kept)
        was_a_card = isinstance(before.log.entries[first], Answer)
        self.outputs.append(
            Changed(before.game, Undo(), checkpoint.log, None, before.log.marks_from(first), was_a_card)
        )
        if checkpoint.kept and before.kept is not checkpoint.kept and (before.kept or (tell and self.now.game.needs)):
            self.outputs.append(Note(Remark.THROW_REPLACED if before.kept else Remark.THROW_KEPT))
        if not tell:
            self.outputs += [PutRight((), self.now.game.rules), State(self.now.game)]
            return
        self.outputs += what_to_do(before.game, Undo(), self.now.game)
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
        if not (isinstance(entry, Roll | Answer) and (game.mid_turn or game.doubt)):  # A turn is one change.
            self.outputs.append(State(game))
        self.outputs += ask_again(now)
        if kept and not game.question:
            self.now = replace(now, kept=None)
            self._enter(kept, by_camera=True)
            self.now = replace(self.now, before_card=now.before_card)


def _can_follow(roll: Roll, game: Game) -> bool:
    return not game.player and all(die.colour in game.standing.rollable for die in roll.dice)


def _why_refused(reply: Reply, log: Log) -> Reason:
    if isinstance(reply, Entry | GivenDice | RollForHim):
        return why_not(type(reply) if isinstance(reply, Entry) else Roll, log) or Reason.NOT_UNDERSTOOD
    reasons = {
        Yes: Reason.NO_GUESS,
        WrongCard: Reason.NOTHING_TO_UNDO,
        Missing: Reason.NOT_SCORING,
        NameCard: Reason.NO_CARD_ASKED,
    }
    return reasons.get(type(reply), Reason.NOT_UNDERSTOOD)
