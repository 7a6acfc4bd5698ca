"""One game in progress. It takes commands and sights, and returns what to tell and to remember. It has no threads."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from mackenzie_engine.cards import Card, Kind, Tribe
from mackenzie_engine.dice import SIDES, Dice, Die
from mackenzie_engine.errors import RuleError
from mackenzie_storage.errors import StorageError
from mackenzie_table.game import changes, phases, scoring
from mackenzie_table.game.commands import Finish, GameCommand, Missing, NameCard, RollForHim, TypedDice, WrongCard, Yes
from mackenzie_table.game.entries import Answer, Correct, Detail, Entry, Lost, Roll, Undo, with_dice
from mackenzie_table.game.events import Ask, Event, Moved, Note, Refusal, Remark, State
from mackenzie_table.game.log import Bookmark, Log
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import Game
from mackenzie_table.game.typed import typed_roll
from mackenzie_table.seeing.card_answers import CardAnswers
from mackenzie_table.seeing.card_jobs import CardJob
from mackenzie_table.seeing.lessons import CompleteCard, Forget, LearnCard, LearnDice, Lesson
from mackenzie_table.seeing.pairing import Offer
from mackenzie_table.seeing.sights import CardSight, DiceSight, Pause, Sight, Slip, Still
from mackenzie_table.seeing.surroundings import Surroundings
from mackenzie_table.seeing.tray import SeenRoll, Tray
from mackenzie_vision.arrays import Picture
from mackenzie_vision.dice.focus import close_up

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
        self.cards = CardAnswers()
        self._save = save
        self._tray = Tray()
        self._held: deque[SeenRoll] = deque(maxlen=_MOST_HELD)
        self._hindrance: Note | None = None
        self._outcomes: list[Outcome] = []
        self._answered_sight: CardSight | None = None

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def guess(self) -> Card | None:
        return self.cards.shown.guess(self.game.needs) if self.game.needs else None

    @property
    def unsure_die(self) -> Picture | None:
        seen = self._tray.played.get(self.game.doubt.unsure[0]) if self.game.doubt else None
        return close_up(seen.analysis.sample.crop) if seen and seen.analysis else None

    def lose_sight(self) -> None:
        self.surroundings.lose_sight()
        self._tray.lose_sight()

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
                    self.cards.shown.see_still(sight, asked=self.game.needs is not None)
                case CardSight():
                    self._see_cards(sight)
                case Pause(time):
                    self._answer_from_row(time)
        return self._flush()

    def take_back(self, bookmark: Bookmark) -> list[Outcome]:
        """What was misheard or mistyped never happened. A card that it named is remembered for the next try."""
        before, first = self.game, self.log.entries[bookmark.entries]
        marks = {self.log.mark(number) for number in range(bookmark.entries, len(self.log.entries))}
        self.log.go_back(bookmark)
        self.question = next(_QUESTIONS)
        self._store()
        self._held.clear()
        self.cards.follow(before, Undo(), self.game)
        if isinstance(first, Answer):
            self.cards.shown.sight = self._answered_sight
        events = changes.change(before, Undo(), self.game)
        if isinstance(first, Undo):  # Those moves would take back one turn more.
            events = [event for event in events if not isinstance(event, Moved)]
        return [*self._flush(), Forget(marks), *events]

    def card_job(self) -> CardJob | None:
        return self.cards.shown.job(self.question) if self.game.needs else None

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
            case NameCard(slot, card) if game.needs:
                self._outcomes.append(LearnCard(self.cards.name_in_row(game.needs, slot, card), self.log.mark()))
                self._answer_from_row(0)
            case Answer() if game.needs:
                self._type_cards(game.needs, command)
            case WrongCard() if self.log.before_card:
                self._outcomes = self.take_back(self.log.before_card)
            case Correct():
                self._enter(command)
                self._learn_dice()
            case Missing(totals):
                self._enter_together(scoring.completing(game, totals))
            case Finish():
                self._enter_together(scoring.ending(game, command))
            case _ if isinstance(command, Entry):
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
        self.cards.rows.table_changed(sight.at_rest.time)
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
        if self.game.needs and sight.question == self.question:
            self.cards.take_note_of(sight)
            self._take(self.cards.offer(sight, self.game.needs, opening=self.game.last is None), sight.still)

    def _answer_from_row(self, now: float) -> None:
        if self.game.needs:
            self._take(self.cards.rows.offer(self.game.needs, now, opening=self.game.last is None))

    def _take(self, offer: Offer, still: Still | None = None) -> None:
        hindrance = offer.hindrance
        if offer.answer:
            try:
                self._enter(offer.answer)
                self.cards.shown.question_closed(still)
            except RuleError as error:
                hindrance = Note(Remark.UNPLAYABLE, {"error": type(error), "subject": error.subject}, urgent=True)
        if hindrance and hindrance != self._hindrance:
            self._hindrance = hindrance
            self._outcomes.append(hindrance)

    def _type_cards(self, kind: Kind, typed: Answer) -> None:
        answer, new_cards = self.cards.completed(typed, kind, self.game.rules)
        self._enter(answer)
        self.cards.shown.question_closed(stirring=self.stirring)
        self._outcomes += [LearnCard(new, self.log.mark()) for new in new_cards]

    def _enter_together(self, entries: list[Entry]) -> None:
        """Only where they end is told, and none of the questions on the way."""
        for entry in entries:
            self._outcomes = [each for each in self._outcomes if not isinstance(each, Ask | State)]
            self._enter(entry)

    def _enter(self, entry: Entry) -> None:
        before, had_a_card = self.game, self.log.before_card is not None
        undone = self.log.add(entry)
        if isinstance(entry, Answer):
            self._answered_sight = self.cards.shown.sight
        self.question = next(_QUESTIONS)
        self._hindrance = None
        self._store()
        if isinstance(entry, Roll) and self.game.doubt:
            self._outcomes += self._tray.reason(self.game.doubt)
        self._outcomes += changes.change(before, entry, self.game)
        self.cards.follow(before, entry, self.game)
        if isinstance(entry, Detail) and before.incomplete and before.standing.pile.count(before.incomplete) == 1:
            marks = {self.log.mark(number) for number in range(len(self.log.entries))}
            self._outcomes.append(CompleteCard(str(before.incomplete), str(entry.card), marks))
        if undone and had_a_card and len(undone) == 1:  # The same card is asked for again.
            self.cards.shown.sight = self._answered_sight
        if undone:
            self._held.clear()
            self._tray.played = {}
            self._outcomes.append(Forget({self.log.mark(number) for number in undone}))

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
