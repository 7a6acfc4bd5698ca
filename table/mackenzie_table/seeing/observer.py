"""Turns what the camera sees into replies, questions and notes, and what the game makes of them into lessons."""

from collections.abc import Iterator
from dataclasses import replace

from mackenzie_engine.cards import Tribe
from mackenzie_engine.errors import RuleError
from mackenzie_table.conversation.events import Changed
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.card_guess import CardGuess
from mackenzie_table.conversation.questions.new_in_row import NewInRow
from mackenzie_table.conversation.replies import GivenDice, Reply, Seen
from mackenzie_table.game.entries import Answer, Detail, Entry, Lost, Roll, Undo
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.state import Game, apply
from mackenzie_table.seeing.card_answers import CardAnswers
from mackenzie_table.seeing.lessons import CompleteCard, Forget, LearnCard, LearnDice, Lesson
from mackenzie_table.seeing.pairing import Offer
from mackenzie_table.seeing.sights import CardSight, DiceSight, Pause, Sight, Slip, Still
from mackenzie_table.seeing.surroundings import Surroundings
from mackenzie_table.seeing.tray import Tray
from mackenzie_vision.arrays import Picture

_SLIPS: dict[Slip, Entry] = {
    Slip.FRIENDLY: Answer((Tribe(wary=False),)),
    Slip.WARY: Answer((Tribe(wary=True),)),
    Slip.EMPTY: Answer(()),
    Slip.LOST: Lost(),
    Slip.UNDO: Undo(),
}


class Observer:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.blind = False
        """The camera is out of order."""
        self.stirring = False
        """Something is moving before it."""
        self.surroundings = Surroundings()
        self.cards = CardAnswers()
        self.tray = Tray()
        self._offer = Offer()
        """The last that gave no answer to the open card question."""

    @property
    def question(self) -> Question | None:
        """What the camera wants to know now."""
        game, offer = self.game, self._offer
        if game.needs and offer.guess:
            return CardGuess(game, game.needs, offer.guess)
        if game.needs and offer.row:
            return NewInRow(game, game.needs, offer.row)
        return None if game.question or game.player else self.tray.question(game)

    @property
    def close_up(self) -> Picture | None:
        """An enlarged picture of what the open question is about."""
        return self.tray.close_up(self.game)

    def see(self, sight: Sight) -> Iterator[Reply | Note | Lesson]:
        """What the sight means. The caller must act on each reply before it asks for the next."""
        kind, opening = self.game.needs, self.game.last is None
        match sight:
            case Slip():
                yield _SLIPS[sight]
            case DiceSight():
                yield from self._see_dice(sight)
            case Still():
                self.cards.shown.see_still(sight, asked=kind is not None)
            case CardSight() if kind:
                self.cards.take_note_of(sight)
                yield from self._take(self.cards.offer(sight, kind, opening), sight.still)
            case Pause(time) if kind:
                yield from self._take(self.cards.rows.offer(kind, time, opening))

    def complete(self, entry: Entry) -> Entry:
        """The player's entry, with what the camera can add to it."""
        game = self.game
        if isinstance(entry, Roll):
            return (
                self.tray.with_twins(entry, game.doubt)
                if game.doubt
                else replace(entry, supply=self.surroundings.supply)
            )
        if isinstance(entry, Answer) and game.needs:
            return self.cards.completed(entry, game.needs, game.rules)[0]
        return entry

    def follow(self, change: Changed) -> Iterator[Note | Lesson]:
        before, entry, mark = change.before, change.entry, change.log.mark()
        self.game, self._offer = change.log.game, Offer()
        if isinstance(change.given, Answer) and before.needs:
            yield from (
                LearnCard(new, mark) for new in self.cards.completed(change.given, before.needs, before.rules)[1]
            )
        self.cards.follow(change)
        if isinstance(change.given, Answer):
            self.cards.shown.question_closed(stirring=self.stirring)
        yield from self.tray.follow(change, self.blind)
        if isinstance(entry, Detail) and before.incomplete and before.standing.pile.count(before.incomplete) == 1:
            yield CompleteCard(str(before.incomplete), str(entry.card), change.log.marks_from(0))
        if change.forgotten:
            yield Forget(change.forgotten)

    def _see_dice(self, sight: DiceSight) -> Iterator[Reply | Note | Lesson]:
        self.cards.rows.table_changed(sight.at_rest.time)
        yield from self.surroundings.see(sight, self.game)
        if self.surroundings.claim_is_gone:
            yield Lost()
        news = self.tray.see(sight.at_rest, sight.supply, self.game)
        yield from news.notes
        if light := list(sight.at_rest.light) or self.tray.own_colour(sight.at_rest):
            yield LearnDice(light)
        if news.now_readable:
            yield GivenDice(news.now_readable)
        elif news.throw:
            yield Seen(news.throw)

    def _take(self, offer: Offer, still: Still | None = None) -> Iterator[Reply | Note]:
        if answer := offer.answer:
            try:
                apply(self.game, answer)
            except RuleError as error:
                facts = {"error": type(error), "subject": error.subject}
                offer = Offer(hindrance=Note(Remark.UNPLAYABLE, facts, urgent=True))
            else:
                yield Seen(answer)
                self.cards.shown.question_closed(still)
                return
        if offer not in (Offer(), self._offer):
            self._offer = offer
            yield from [offer.hindrance] if offer.hindrance else []
