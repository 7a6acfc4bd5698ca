"""Plays what was said, asks where that is unsure, and takes it back at a "no"."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from mackenzie_engine.notation import fold
from mackenzie_table.game import changes, phases
from mackenzie_table.game.commands import GameCommand, TypedDice
from mackenzie_table.game.events import Event, Note, Refusal, Remark, Rewound, State
from mackenzie_table.game.hearing import Heard, Reply, Sayable, Topic, answers_to, commands_in
from mackenzie_table.game.log import Bookmark
from mackenzie_table.game.state import Game
from mackenzie_table.game.typed import read_command
from mackenzie_table.running.actions import command_for
from mackenzie_table.running.errors import REFUSALS
from mackenzie_table.running.port import Spoken
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.seeing.lessons import Forget

_HARMLESS = "repeat", "explain", "help"
"""Doing these costs less than asking."""


@dataclass(frozen=True)
class Exchange:
    """What has passed between the two since the game last changed."""

    question: int
    heard: Heard | None = None
    unsure: Heard | None = None
    unsure_goes_on: bool = False
    """It would replace what was played last."""
    before: Bookmark | None = None
    """The game before what was said was played."""
    is_fresh: bool = False
    """A bare "no" takes it back."""
    can_go_on: bool = False
    asks_result: bool = False
    lacks_dice: bool = False
    sees_row: bool = False


def reply(kind: Reply, **facts: object) -> Note:
    return Note(Remark.LISTENING, {"reply": kind, **facts}, urgent=kind is Reply.FAULT)


def _command(entry: str, game: Game) -> GameCommand | None:
    with suppress(*REFUSALS):
        command = command_for(entry) or read_command(entry, game)
        return command if isinstance(command, GameCommand) else None
    return None


class Dialogue:
    def __init__(self, table: Callable[[], Table], enter: Callable[[str], list[Outcome]]) -> None:
        self._table, self._enter = table, enter
        self._exchange = Exchange(0)

    @property
    def exchange(self) -> Exchange:
        question = self._table().question
        return self._exchange if self._exchange.question == question else Exchange(question)

    @property
    def sayable(self) -> Sayable:
        table, exchange = self._table(), self.exchange
        game = table.game
        answers = {Topic.MY_TOTALS, Topic.NO} if exchange.asks_result else answers_to(game)
        commands = commands_in(game, phases.allowed(table.log))
        if exchange.unsure or table.guess:
            answers |= {Topic.YES, Topic.NO}
        if exchange.before:
            (answers if exchange.is_fresh else commands).add(Topic.NO)
        if exchange.sees_row and game.needs:
            answers.add(Topic[f"{game.needs.name}_IN_ROW"])
        if exchange.lacks_dice and not game.question:
            answers.add(Topic.LACKING_DICE)
            commands.discard(Topic.CORRECT)
        return Sayable(frozenset(answers), frozenset(commands))

    def follow(self, events: Sequence[Event]) -> None:
        """Some of the camera's notes are questions too."""
        remarks = {event.remark for event in events if isinstance(event, Note)}
        if Remark.NEAR_MISS in remarks:
            self._note(lacks_dice=True)
        if Remark.NEW_IN_ROW in remarks:
            self._note(sees_row=True)

    def lapse(self) -> None:
        """By now, a yes or a no is likelier to be meant for somebody else."""
        self._note(unsure=None, is_fresh=False, can_go_on=False)

    def take(self, spoken: Spoken) -> list[Outcome]:
        exchange = self.exchange
        if spoken.replaces:
            goes_on = exchange.unsure_goes_on if exchange.unsure else exchange.before is not None
            return self._heard(spoken.entry, spoken.sure, goes_on) if exchange.can_go_on else []
        if spoken.question != exchange.question and spoken.entry not in _HARMLESS:
            return []  # The camera or a key was quicker.
        if spoken.entry in ("yes", "no") and not spoken.sure:
            return [reply(Reply.SAY_AGAIN)]
        game = self._table().game
        if (
            spoken.entry == "no"
            and (game.doubt or self._table().guess)
            and not (exchange.unsure or exchange.asks_result)
        ):
            return [Heard("no", True), reply(Reply.WHICH_THEN)]
        return self._heard(spoken.entry, spoken.sure, goes_on=False)

    def answer(self, line: str) -> list[Outcome]:
        """A yes or a no, said or typed. Empty if the line is no answer to anything here."""
        exchange, table = self.exchange, self._table()
        if fold(line) in ("yes", "ja") and exchange.unsure:
            confirmed = replace(exchange.unsure, sure=True, confirmed=True)
            return [confirmed, *self._play(confirmed, exchange.unsure_goes_on)]
        if fold(line) not in ("no", "nein"):
            return []
        if exchange.unsure or exchange.asks_result:
            self._note(
                heard=None, unsure=None, can_go_on=False, asks_result=bool(exchange.unsure) and exchange.asks_result
            )
            return [reply(Reply.SAY_AGAIN if exchange.unsure else Reply.PLAY_ON)]
        if exchange.before is None:
            return []
        gave_result = table.game.player is not None and exchange.before.game.player is None
        outcomes = table.take_back(exchange.before)
        if gave_result:
            self._note(asks_result=True)
            return [*outcomes, reply(Reply.YOUR_RESULT)]
        return outcomes

    def _note(self, **changes: object) -> None:
        self._exchange = replace(self.exchange, **changes)  # type: ignore[arg-type]

    def _heard(self, entry: str, sure: bool, goes_on: bool) -> list[Outcome]:
        before = self.exchange.before
        command = _command(entry, before.game if goes_on and before else self._table().game)
        heard = Heard(entry, entry in _HARMLESS or (sure and not self._lacks_a_die(command)), command)
        if not heard.sure:
            self._note(heard=heard, unsure=heard, unsure_goes_on=goes_on, can_go_on=True)
            return [heard]
        if outcomes := self.answer(entry):
            return [Heard(entry, True), *outcomes]
        return [heard, *self._play(heard, goes_on)]

    def _lacks_a_die(self, command: GameCommand | None) -> bool:
        """That is allowed, but it is likelier that one was not heard."""
        game = self._table().game
        is_roll = not (game.doubt or self.exchange.lacks_dice)
        return is_roll and isinstance(command, TypedDice) and len(command.dice) < len(game.standing.rollable)

    def _play(self, heard: Heard, goes_on: bool) -> list[Outcome]:
        table = self._table()
        if goes_on and (before_pause := self.exchange.before):  # The player has moved nothing yet.
            taken_back = [each for each in table.take_back(before_pause) if isinstance(each, Rewound | Forget | State)]
            return [*taken_back, *self._play(heard, goes_on=False)]
        question, before = table.question, table.log.bookmark()
        if heard.entry == "end":
            self._note(heard=heard, unsure=None, can_go_on=False, asks_result=True)
            return [reply(Reply.YOUR_RESULT)]
        self._note(heard=heard, unsure=self.exchange.unsure if heard.entry in _HARMLESS else None, can_go_on=False)
        if heard.entry == "help":
            return [reply(Reply.CAN_BE_SAID, sayable=self.sayable)]
        try:
            outcomes = self._enter(heard.entry)
        except REFUSALS as error:
            return [Refusal(error), *changes.question(table.game)]
        if table.question != question:
            self._note(heard=heard, before=before, is_fresh=True, can_go_on=True)
        return outcomes
