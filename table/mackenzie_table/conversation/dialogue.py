"""What each input does to the conversation. Every function takes a state, and returns the next one with its events."""

from collections.abc import Sequence
from dataclasses import replace

from mackenzie_engine.cards import Kind
from mackenzie_engine.errors import RuleError
from mackenzie_table.conversation import inquiries
from mackenzie_table.conversation.changes import what_to_do
from mackenzie_table.conversation.events import Ask, Heard
from mackenzie_table.conversation.pointing import Row, pointed_at
from mackenzie_table.conversation.question import Effects, Question
from mackenzie_table.conversation.questions.did_you_say import DidYouSay
from mackenzie_table.conversation.questions.needs_dice import NeedsDice
from mackenzie_table.conversation.questions.new_in_row import NewInRow
from mackenzie_table.conversation.questions.next_throw import NextThrow
from mackenzie_table.conversation.questions.score_nothing import ScoreNothing
from mackenzie_table.conversation.questions.totals import YourTotals
from mackenzie_table.conversation.questions.your_cards import UnknownOfYours, YourCards, scoring_question
from mackenzie_table.conversation.replies import (
    ChangeYours,
    Chosen,
    EndGame,
    FinalTotals,
    ForCamera,
    GivenDice,
    Input,
    Inquiry,
    Missed,
    Missing,
    NameAhead,
    No,
    Pointed,
    Reply,
    Request,
    RollForHim,
    Seen,
    Several,
    Silence,
    Spoken,
    Typed,
    Unfinished,
    WrongCard,
    Yes,
)
from mackenzie_table.conversation.state import Checkpoint, Conversation
from mackenzie_table.conversation.transaction import Completion, Output, Transaction, ask_again
from mackenzie_table.conversation.typed import read_line
from mackenzie_table.conversation.your_side import changing
from mackenzie_table.game import scoring
from mackenzie_table.game.allowed import why_not
from mackenzie_table.game.entries import Answer, Entry, Fact, Match, Roll, Yours
from mackenzie_table.game.events import Note, Refusal, Remark, State
from mackenzie_table.game.log import Log
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.telling.language import _

Step = tuple[Conversation, list[Output]]
_HARMLESS = Request.REPEAT, Request.EXPLAIN, Request.HELP, Request.HUSH
"""These leave an open "Did you say" as it is."""
_HINTED_COMMANDS = 3


def begin(last: Conversation, log: Log, notes: Sequence[Note] = (), change: Entry | None = None) -> Step:
    """Starts or resumes a game. `change` is what the command line asks of a resumed one, and may complete its turn."""
    changed = log.add(change) if change else log
    number = last.highest_number + 1
    now = Conversation(changed, begun=True, number=number, highest_number=number)
    moves = what_to_do(log.game, change, changed.game) if change else []
    dropped = [Note(Remark.THROW_DROPPED)] if last.kept else []
    return now, [*dropped, *moves, State(now.game), *notes, *ask_again(now)]


def respond(
    now: Conversation,
    given: Input,
    number: int | None = None,
    complete: Completion = lambda entry: entry,
    row: Row = (),
) -> Step:
    """The next state and its events. A refused input changes nothing.

    `number` is that of the question on show, and `row` what the camera sees of the row that he is to choose from.
    """
    exchange = _Exchange(now, complete)
    exchange.row = row or now.row
    try:
        exchange.take(given, number)
        exchange.keep_scoring(now)
    except (RuleError, NotNowError) as error:
        heard = [each for each in exchange.outputs if isinstance(each, Heard)]
        return now, [*heard, Refusal(error), *ask_again(now)]
    return exchange.now, exchange.outputs


def camera_asks(now: Conversation, question: Question | None) -> Step:
    """Opens the camera's question in place of its last one, or with None only closes that."""
    exchange = _Exchange(replace(now, asides=tuple(each for each in now.asides if not each.from_camera)))
    if question:
        exchange.ask(question)
    return exchange.now, exchange.outputs


class _Exchange(Transaction):
    """Finds the question or the command that one input is meant for."""

    row: Row = ()

    def take(self, given: Input, number: int | None) -> None:
        match given:
            case Typed(line):
                if line.strip():
                    reply = read_line(line, self.now.questions)
                    # Line mode shows no picture, so a bare card there is the one that he takes.
                    is_his = number is None and isinstance(reply, Answer) and self.now.game.needs
                    self.take(reply, self.now.number if is_his and isinstance(self.now.question, NewInRow) else number)
            case Spoken():
                self._take_spoken(given, number)
            case Silence():
                self.now = replace(self.now, asides=self._asides_but(DidYouSay), is_recent=False)
                self._forget_misses()
            case Missed(by_name):
                self._miss(by_name)
            case _ if self._is_late(given, number):
                raise NotNowError(Reason.ALREADY_ANSWERED)
            case _:
                self._route(given, number)

    def keep_scoring(self, before: Conversation) -> None:
        """Shows the player's cards once he has run out of discoveries, and again whenever they have changed."""
        now, game = self.now, self.now.game
        if game.question or game.player or not game.knows_yours or game is before.game:
            return
        was_scoring = any(
            isinstance(each, YourCards | UnknownOfYours) and not each.from_camera for each in before.asides
        )
        is_about_cards = all(
            isinstance(each, Yours | Match | Fact) for each in now.log.entries[len(before.log.entries) :]
        )
        if Kind.DISCOVERY in game.standing.empty_rows or (was_scoring and is_about_cards):
            self.now = replace(now, asides=self._asides_but(YourCards, UnknownOfYours))
            self.ask(scoring_question(game))

    def ask(self, question: Question) -> None:
        number = self.now.highest_number + 1
        question = replace(question, number=number)
        asides = question, *self._asides_but(DidYouSay, type(question))
        self.now = replace(self.now, asides=asides, highest_number=number)
        self.outputs.append(Ask(question))

    def _asides_but(self, *kinds: type) -> tuple[Question, ...]:
        return tuple(each for each in self.now.asides if not isinstance(each, kinds))

    def _is_late(self, reply: Reply, number: int | None) -> bool:
        """Whether the reply came too late: after the game changed, or after its own question closed.

        A yes, a no or a card would fit the question beneath as well, where it means something else.
        """
        if number is None or isinstance(reply, Request | Inquiry):
            return False
        if isinstance(reply, Yes | No | Answer):
            return number not in (question.number for question in self.now.questions)
        return number < self.now.number

    def _route(self, reply: Reply, number: int | None = None) -> None:
        """Gives the reply to the first open question that takes it, except those asked later than `number`."""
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
            self.enter(*entries)

    def _command(self, reply: Reply) -> None:
        """Carries out a reply that no question has taken."""
        now, game = self.now, self.now.game
        match reply:
            case Request() | ForCamera():
                self.outputs.append(reply)
            case _ if not now.begun:
                raise NotNowError(Reason.NOT_BEGUN)
            case Inquiry():
                self.outputs.append(inquiries.answer(reply, now))
            case Seen(Roll() as roll) if game.needs:
                self.keep(roll)
            case Seen(entry) if isinstance(entry, Fact):
                self.note(entry)
            case Seen(entry):
                self.outputs += [Note(Remark.THROW_REPLACED)] if game.doubt and isinstance(entry, Roll) else []
                self.enter(entry, by_camera=True)
            case NameAhead():
                self.outputs.append(reply)
            case ChangeYours():
                self.enter(changing(game, reply))
            case Several(entries):
                self.enter(*entries)
            case WrongCard() if now.before_card:
                self._take_back(now.before_card)
            case No() if now.before_heard:
                self._take_back(now.before_heard)
                if game.player and not self.now.game.player:
                    self._command(EndGame())
            case EndGame():
                self.ask(scoring_question(game) if game.knows_yours and not game.player else YourTotals(game))
            case FinalTotals() if ScoreNothing(game, reply).is_needed():
                self.ask(ScoreNothing(game, reply))
            case FinalTotals(player, his):
                self.enter(*scoring.ending(game, player, his))
            case _ if isinstance(reply, Entry) and not why_not(type(reply), now.log):
                self.enter(reply)
            case _:
                raise NotNowError(_why_refused(reply, now.log))

    def _take_back(self, checkpoint: Checkpoint) -> None:
        """A row that was given is kept in mind, so that the player can point at another of its cards."""
        given = self.now.log.entries[len(checkpoint.log.entries)]
        self.go_back(checkpoint)
        if isinstance(given, Answer) and len(given.cards) > 1:
            self.now = replace(self.now, row=given.cards)

    def _miss(self, by_name: bool) -> None:
        hint = f"{_('I did not get that.')} {self.now.sayable.hint(_HINTED_COMMANDS)}"
        self.outputs.append(Note(Remark.NOT_HEARD, {"text": hint if self.now.misses else _("Sorry?")}))
        self.now = replace(self.now, misses=self.now.misses + 1, is_addressed=by_name)

    def _forget_misses(self) -> None:
        self.now = replace(self.now, misses=0, is_addressed=False)

    def _take_spoken(self, spoken: Spoken, number: int | None) -> None:
        phrase = pointed_at(spoken.phrase, self.row)
        if phrase is None:
            self.outputs.append(Note(Remark.NOT_HEARD, {"text": _("I cannot tell which one. What does it show?")}))
            return
        self._forget_misses()
        now, reply = self.now, phrase.reply
        replaces = False
        if spoken.continues and isinstance(now.question, DidYouSay):
            replaces = now.question.heard.replaces
        elif spoken.continues:
            replaces = True
            if not (now.heard and now.before_heard and now.is_recent) or now.heard.phrase.reply in _HARMLESS:
                return
        elif self._is_late(reply, number):  # The camera or a key was quicker.
            return
        heard = Heard(phrase, spoken.sure and not self._is_suspect(reply), replaces)
        heard = replace(heard, is_pointed=isinstance(spoken.phrase.reply, Pointed))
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
        """Whether a spoken roll must be confirmed: it lacks a die, or repeats the one that the camera read."""
        game = self.now.game
        asked = next(each for each in self.now.questions if not isinstance(each, DidYouSay | NeedsDice))
        if not (isinstance(reply, GivenDice) and isinstance(asked, NextThrow)):
            return False
        is_repeated = self.now.was_seen and game.last and game.last.roll.dice == reply.dice
        return len(reply.dice) < len(game.standing.rollable) or bool(is_repeated)

    def _play(self, heard: Heard) -> None:
        self.outputs.append(heard)
        if heard.phrase.reply not in _HARMLESS:
            self.now = replace(self.now, asides=self._asides_but(DidYouSay))
        if heard.replaces and self.now.before_heard:
            self.go_back(self.now.before_heard, tell=False)
        before = self.now
        if heard.phrase.reply is Request.HELP:
            self.outputs.append(Note(Remark.CAN_BE_SAID, {"text": before.sayable.hint()}))
        else:
            self._route(heard.phrase.reply, before.number if heard.is_pointed else None)
        self.now = replace(self.now, heard=heard)
        if self.now.log is not before.log:
            self.now = replace(self.now, before_heard=Checkpoint(before.log, before.kept), is_recent=True)


def _why_refused(reply: Reply, log: Log) -> Reason:
    if isinstance(reply, Entry | GivenDice | RollForHim):
        return why_not(type(reply) if isinstance(reply, Entry) else Roll, log) or Reason.NOT_UNDERSTOOD
    reasons = {
        Yes: Reason.NO_GUESS,
        WrongCard: Reason.NOTHING_TO_UNDO,
        Missing: Reason.NOT_SCORING,
        Unfinished: Reason.NOT_SCORING,
    }
    return reasons.get(type(reply), Reason.NOT_UNDERSTOOD)
