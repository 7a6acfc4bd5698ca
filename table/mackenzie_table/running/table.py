"""One game in progress. It takes commands and sights, and returns what to tell and to remember. It has no threads."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count

from mackenzie_engine.cards import Card, Kind, Tribe, choose
from mackenzie_engine.dice import SIDES, Dice, Die
from mackenzie_engine.errors import RuleError
from mackenzie_engine.steps import Choose, Visit, Win
from mackenzie_storage.errors import StorageError
from mackenzie_table.game import changes, phases, scoring
from mackenzie_table.game.commands import Finish, GameCommand, Missing, NameCard, RollForHim, TypedDice, Yes
from mackenzie_table.game.entries import Answer, Correct, Detail, Entry, Lost, Roll, Undo, with_dice
from mackenzie_table.game.events import Ask, Event, Note, Refusal, Remark, State
from mackenzie_table.game.log import Log
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import Game
from mackenzie_table.game.typed import typed_roll
from mackenzie_table.seeing.card_jobs import CardJob
from mackenzie_table.seeing.lessons import CompleteCard, Forget, LearnCard, LearnDice, Lesson
from mackenzie_table.seeing.pairing import card_of, paired
from mackenzie_table.seeing.rows import CardRows
from mackenzie_table.seeing.shown_cards import ShownCards
from mackenzie_table.seeing.sights import CardSight, DiceSight, Pause, Sight, Slip, Still
from mackenzie_table.seeing.surroundings import Surroundings
from mackenzie_table.seeing.tray import SeenRoll, Tray

Outcome = Event | Lesson
_QUESTIONS = count(1)
_MOST_HELD = 20
_SLIPS: dict[Slip, Entry] = {
    Slip.FRIENDLY: Answer((Tribe(wary=False),)),
    Slip.WARY: Answer((Tribe(wary=True),)),
    Slip.EMPTY: Answer(()),
    Slip.LOST: Lost(),
    Slip.UNDO: Undo(),
}


class Table:
    def __init__(self, log: Log, save: Callable[[Log], None] = lambda log: None) -> None:
        self.log = log
        self.question = next(_QUESTIONS)
        self.unsaved = False
        self.blind = False
        """The camera is out of order."""
        self.stirring = False
        """Something is moving before it."""
        self.surroundings = Surroundings()
        self.shown = ShownCards()
        self._save = save
        self._tray = Tray()
        self._rows = CardRows()
        self._held: deque[SeenRoll] = deque(maxlen=_MOST_HELD)
        self._hindrance: Note | None = None
        self._outcomes: list[Outcome] = []

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def guess(self) -> Card | None:
        return self.shown.guess(self.game.needs) if self.game.needs else None

    def start(self, notes: Sequence[Note] = (), change: Entry | None = None) -> list[Outcome]:
        """`change` is what the command line asks of a resumed game. It may complete the turn."""
        before = self.game
        if change:
            self.log.add(change)
        self._store()
        moves = changes.what_to_do(before, change, self.game) if change else []
        return [*moves, State(self.game), *self._flush(), *notes, *changes.question(self.game)]

    def obey(self, command: GameCommand) -> list[Outcome]:
        with self._refusing():
            phases.check(command, self.log)
            self._obey(command)
        return self._flush()

    def see(self, sight: Sight) -> list[Outcome]:
        if isinstance(sight, Slip):
            return self.obey(_SLIPS[sight])
        with self._refusing():
            match sight:
                case DiceSight():
                    self._see_dice(sight)
                case Still():
                    self.shown.see_still(sight, asked=self.game.needs is not None)
                case CardSight():
                    self._see_cards(sight)
                case Pause(time):
                    self._answer_from_row(time)
        return self._flush()

    def card_job(self) -> CardJob | None:
        return self.shown.job(self.question) if self.game.needs else None

    def take_note_of(self, sight: CardSight) -> None:
        """Without answering from it."""
        self.shown.see_cards(sight)
        self._rows.see(sight)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
            while self._held and not (self.game.question or self.game.player):
                self._play(self._held.popleft())
        except (RuleError, NotNowError) as error:
            self._outcomes += [Refusal(error), *changes.question(self.game)]

    def _flush(self) -> list[Outcome]:
        outcomes, self._outcomes = self._outcomes, []
        return outcomes

    def _obey(self, command: GameCommand) -> None:
        game = self.game
        match command:
            case RollForHim():
                self._type_dice(tuple(Die(colour, random.choice(SIDES)) for colour in game.standing.rollable))
            case TypedDice(dice) | Correct(dice) if game.doubt:
                self._settle_doubt(game.doubt, dice)
            case TypedDice(dice):
                self._type_dice(dice)
            case Yes() if game.doubt:
                self._settle_doubt(game.doubt, (game.doubt.asked_about,))
            case Yes():
                if self.guess is None:
                    raise NotNowError(Reason.NO_GUESS)
                self._enter(Answer((self.guess,)))
            case NameCard(slot, card):
                self._name_card(slot, card)
            case Answer() if game.needs:
                self._type_cards(game.needs, command)
            case Correct():
                self._enter(command)
                self._learn_dice()
            case Missing(totals):
                self._enter_together(scoring.completing(game, totals))
            case Finish():
                self._enter_together(scoring.ending(game, command))
            case _:
                self._enter(command)

    def _type_dice(self, dice: Dice) -> None:
        self.game.standing.check_roll(dice)
        if completed := self._tray.completed_by(dice, self.game.standing.rollable):
            self._play(completed)
        else:
            self._enter(replace(typed_roll(dice, self.game), supply=self.surroundings.supply))
            self._tray.roll_was_typed(self.blind)

    def _settle_doubt(self, doubt: Roll, dice: Dice) -> None:
        self.game.standing.check_roll(dice)
        named = [die.colour for die in dice]
        unsure = tuple(colour for colour in doubt.unsure if colour not in named)
        self._enter(Roll(with_dice(doubt.dice, dice), doubt.supply, unsure))
        self._learn_dice()

    def _learn_dice(self) -> None:
        if self.game.last and not self.game.doubt:
            self._outcomes += self._tray.lessons(self.game.last.roll.dice, self.log.mark())

    def _see_dice(self, sight: DiceSight) -> None:
        self._rows.table_changed(sight.at_rest.time)
        self._outcomes += self.surroundings.see(sight, self.game)
        if self.surroundings.claim_is_gone:
            self._enter(Lost())
        news = self._tray.see(sight.at_rest, sight.supply, self.game)
        self._outcomes += news.notes
        if sight.at_rest.light:
            self._outcomes.append(LearnDice(list(sight.at_rest.light)))
        if news.now_readable and self.game.doubt:
            self._settle_doubt(self.game.doubt, news.now_readable)
        elif news.throw and self.game.needs:
            self._held.append(news.throw)
            self._outcomes.append(Note(Remark.THROW_KEPT))
        elif news.throw:
            self._play(news.throw)

    def _play(self, seen: SeenRoll) -> None:
        self._tray.played = seen.dice
        self._enter(seen.roll)

    def _see_cards(self, sight: CardSight) -> None:
        kind = self.game.needs
        if kind is None or sight.question != self.question:
            return
        self.take_note_of(sight)
        offer = self.shown.offer(sight, kind)
        if offer.answer or offer.hindrance:
            self._take_offer(offer.answer, offer.hindrance, sight.still)
        else:
            self._answer_from_row(sight.still.glance.frame.time)

    def _answer_from_row(self, now: float) -> None:
        if self.game.needs:
            offer = self._rows.offer(self.game.needs, now, opening=self.game.last is None)
            self._take_offer(offer.answer, offer.hindrance)

    def _take_offer(self, answer: Answer | None, hindrance: Note | None, still: Still | None = None) -> None:
        if answer:
            try:
                self._enter(answer)
                self.shown.question_closed(still)
            except RuleError as error:
                hindrance = Note(Remark.UNPLAYABLE, {"error": type(error), "subject": error.subject}, urgent=True)
        if hindrance and hindrance != self._hindrance:
            self._hindrance = hindrance
            self._outcomes.append(hindrance)

    def _name_card(self, slot: int, card: Card) -> None:
        sight = self._rows.sight
        seen = self.game.needs and self._rows.name_card(self.game.needs, slot, card)
        if not (seen and sight):
            raise NotNowError(Reason.NOT_IN_ROW)
        self._outcomes.append(LearnCard(card, seen, sight.still, self.log.mark()))
        self._answer_from_row(0)

    def _type_cards(self, kind: Kind, typed: Answer) -> None:
        """The unknown cards in view are learned: those that were shown, or else those in the row."""
        row, shown = self._rows.row(kind), self.shown.sight
        sight = shown or self._rows.sight
        seen = shown.shown if shown else row.cards if row else []
        cards = paired(seen, typed.cards, kind)
        answer = typed
        with suppress(RuleError, ValueError):  # With cards that tie, the player has chosen for him.
            choose(cards, self.game.rules.rarity)
            answer = Answer(tuple(cards))
        self._enter(answer)
        self.shown.question_closed(stirring=self.stirring)
        for card, each in zip(cards, seen, strict=False):
            if sight and card_of(each.name, kind) is None and card_of(each.guess) != card:
                self._outcomes.append(LearnCard(card, each, sight.still, self.log.mark()))

    def _enter_together(self, entries: list[Entry]) -> None:
        """Only where they end is told, and none of the questions on the way."""
        for entry in entries:
            self._outcomes = [each for each in self._outcomes if not isinstance(each, Ask | State)]
            self._enter(entry)

    def _enter(self, entry: Entry) -> None:
        before = self.game
        undone = self.log.add(entry)
        self.question = next(_QUESTIONS)
        self._hindrance = None
        self._store()
        if isinstance(entry, Roll) and self.game.doubt:
            self._outcomes += self._tray.reason(self.game.doubt)
        self._outcomes += changes.change(before, entry, self.game)
        self._tell_the_camera(before, entry)
        if isinstance(entry, Detail) and before.incomplete and before.standing.pile.count(before.incomplete) == 1:
            marks = {self.log.mark(number) for number in range(len(self.log.entries))}
            self._outcomes.append(CompleteCard(str(before.incomplete), str(entry.card), marks))
        if undone:
            self._held.clear()
            self._tray.played = {}
            self._outcomes.append(Forget({self.log.mark(number) for number in undone}))

    def _tell_the_camera(self, before: Game, entry: Entry) -> None:
        if before.needs:
            self.shown.question_closed()
        if isinstance(entry, Answer) and before.needs:
            step = self.game.turn.steps[len(before.turn.steps) * before.mid_turn]
            card, slot = (step.card, step.slot) if isinstance(step, Choose | Visit | Win) else (None, None)
            self._rows.took(before.needs, card, slot)
        elif isinstance(entry, Roll | Undo | Correct):
            self._rows.begin_turn()
        if isinstance(entry, Undo | Correct):  # The cards have yet to be moved back.
            self._rows.table_changed(float("inf"))

    def _store(self) -> None:
        try:
            self._save(self.log)
        except StorageError as error:
            if not self.unsaved:
                self._outcomes.append(Note(Remark.NOT_SAVED, {"cause": error}, urgent=True))
            self.unsaved = True
        else:
            if self.unsaved:
                self._outcomes.append(Note(Remark.SAVED_AGAIN))
            self.unsaved = False
