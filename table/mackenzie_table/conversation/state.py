"""The conversation as a value: the game, the open questions, and what can still be taken back."""

from dataclasses import dataclass
from functools import cached_property

from mackenzie_engine.cards import Card
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.events import Heard
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.card_details import CardDetails
from mackenzie_table.conversation.questions.did_you_say import DidYouSay
from mackenzie_table.conversation.questions.final_score import FinalScore
from mackenzie_table.conversation.questions.next_throw import NextThrow
from mackenzie_table.conversation.questions.set_up import SetUp
from mackenzie_table.conversation.questions.totals import HisTotals
from mackenzie_table.conversation.questions.unsure_die import UnsureDie
from mackenzie_table.conversation.questions.which_card import WhichCard
from mackenzie_table.conversation.replies import NameAhead, WrongCard
from mackenzie_table.conversation.topics import Sayable
from mackenzie_table.game.allowed import allowed
from mackenzie_table.game.entries import Correct, Lost, Roll, Undo
from mackenzie_table.game.log import Log
from mackenzie_table.game.state import About, Game

_COMMANDS = {Roll: topics.ROLL, Lost: topics.LOST, Correct: topics.CORRECT, Undo: topics.UNDO}


@dataclass(frozen=True)
class Checkpoint:
    """A state to go back to. Unlike an undo, that leaves no trace in the log, and can stop in the middle of a turn."""

    log: Log
    kept: Roll | None


@dataclass(frozen=True, eq=False)
class Conversation:
    log: Log
    begun: bool = False
    number: int = 1
    """Of the game's own question. It grows with every change of the game."""
    highest_number: int = 1
    asides: tuple[Question, ...] = ()
    """Asked on top of the game's own question, the latest first. They lapse when the game changes."""
    kept: Roll | None = None
    """A throw that landed while a card was asked for. It is played once that is answered."""
    lying: Game | None = None
    """The table, while a correction waits for a tribe to be named. Until then it is not known what has to move."""
    was_seen: bool = False
    """Whether the last entry came from the camera."""
    before_card: Checkpoint | None = None
    """While a card is the last thing that he was given."""
    heard: Heard | None = None
    """The last phrase that was played, until the game changes in another way."""
    before_heard: Checkpoint | None = None
    """If that phrase changed the game."""
    is_recent: bool = False
    """Whether a bare "no" still takes that phrase back."""
    misses: int = 0
    """How many phrases in a row he could not make out."""
    is_addressed: bool = False
    """The last of those had his name, so its repetition needs none."""
    row: tuple[Card, ...] = ()
    """The row that the player gave for the open question, and took back."""

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def question(self) -> Question:
        """The question that a view draws."""
        return self.questions[0]

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """All open questions, the latest first. A reply goes to the first that takes it."""
        return *self.asides, self._game_question()

    @cached_property
    def allowed(self) -> frozenset[type]:
        """The kinds of reply that the player may give unasked."""
        game = self.game
        others = {WrongCard: self.before_card, NameAhead: game.rows_seen and not (game.question or game.player)}
        return allowed(self.log) | {kind for kind, is_so in others.items() if is_so} if self.begun else frozenset()

    @cached_property
    def sayable(self) -> Sayable:
        asked = self.questions[:2] if isinstance(self.question, DidYouSay) else self.questions[:1]
        answers = [topic for question in reversed(asked) for topic in question.topics()]
        usual = [*(topic for kind, topic in _COMMANDS.items() if kind in self.allowed), topics.INQUIRY, topics.REQUEST]
        usual += [topics.WRONG, topics.END]
        if self.game.rows_seen and not self.question.waits:
            usual += [topics.NAME_AHEAD, topics.POOL, topics.YOUR_CARDS]
        elif self.game.turns and not self.question.waits:
            usual.append(topics.POOL)
        commands = list(asked[-1].commands((*usual, topics.HIS_PILE) if self.game.player else tuple(usual)))
        if isinstance(asked[-1], WhichCard) and (self.game.rows_seen or self.row):
            answers.append(topics.POINTING)
        if self.before_heard:
            (answers if self.is_recent else commands).append(topics.NO)
        return Sayable(tuple(dict.fromkeys(answers)), (*commands, topics.STOP), self.is_addressed)

    def _game_question(self) -> Question:
        game, number = self.game, self.number
        if not self.begun:
            return SetUp(game, number=number)
        if game.doubt:
            return UnsureDie(game, game.doubt, number=number)
        if game.needs:
            return WhichCard(game, game.needs, number=number)
        if game.question is About.CARD and game.incomplete:
            return CardDetails(game, game.incomplete, number=number)
        if game.question is About.TOTALS:
            return HisTotals(game, number=number)
        return FinalScore(game, number=number) if game.ended else NextThrow(game, self.log.mark(), number=number)
