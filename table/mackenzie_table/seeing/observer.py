"""Turns what the camera sees into replies, questions and notes, and what the game makes of them into lessons."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from mackenzie_engine.cards import Kind, Tribe
from mackenzie_engine.errors import RuleError
from mackenzie_table.conversation.events import Changed
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.card_guess import CardGuess
from mackenzie_table.conversation.questions.needs_dice import NeedsDice
from mackenzie_table.conversation.questions.new_in_row import NewInRow
from mackenzie_table.conversation.questions.your_cards import UnknownOfYours, YourCards
from mackenzie_table.conversation.replies import GivenDice, Reply, Seen
from mackenzie_table.game.entries import Answer, Correct, Detail, Entry, Lost, NameCard, Roll, RowsSeen, Undo
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.state import Game, apply
from mackenzie_table.seeing.card_answers import CardAnswers
from mackenzie_table.seeing.lessons import CompleteCard, Forget, LearnDice, Lesson
from mackenzie_table.seeing.pairing import Offer
from mackenzie_table.seeing.row_reading import RowCard
from mackenzie_table.seeing.sights import CardSight, DiceSight, Pause, Sight, Slip, Still
from mackenzie_table.seeing.surroundings import Surroundings
from mackenzie_table.seeing.tray import Tray
from mackenzie_vision.arrays import Picture
from mackenzie_vision.cards.recognition import CardReader

_SLIPS: dict[Slip, Entry] = {
    Slip.FRIENDLY: Answer((Tribe(wary=False),)),
    Slip.WARY: Answer((Tribe(wary=True),)),
    Slip.EMPTY: Answer(()),
    Slip.LOST: Lost(),
    Slip.UNDO: Undo(),
}


class Observer:
    """The caller of a method that yields must act on each reply before it asks for the next."""

    def __init__(self, game: Game, reader: Callable[[], CardReader]) -> None:
        self.game = game
        self.asked: Question | None = None
        """The question that is on show."""
        self.blind = False
        """The camera is out of order."""
        self.stirring = False
        """Something is moving before it."""
        self.surroundings = Surroundings()
        self.cards = CardAnswers(game, reader)
        self.tray = Tray()
        self._names_ahead = False
        """The player wants to name the unknown cards now, in their own turn."""
        self._offer = Offer()
        """The last that gave no answer to the open card question."""

    @property
    def expects_answer(self) -> bool:
        """Whether the open card question should answer itself, once the table has changed."""
        return self._offer.waits

    @property
    def question(self) -> Question | None:
        """What the camera wants to know now."""
        game, offer = self.game, self._offer
        if game.needs and offer.guess:
            return CardGuess(game, game.needs, offer.guess)
        if game.needs and offer.unknown:
            return self._new_in_row(game.needs, offer.unknown)
        if game.question or game.player:
            return None
        needs = (
            self.surroundings.needs(game)
            if not (self._is_scoring or Kind.DISCOVERY in game.standing.empty_rows)
            else ()
        )
        ahead = self._next_unknown() if self._names_ahead else None
        return self.tray.question(game) or ahead or (NeedsDice(game, needs) if needs else None)

    @property
    def close_up(self) -> Picture | None:
        """An enlarged picture of what the open question is about."""
        asked, rows = self.asked, self.cards.rows
        if isinstance(asked, NewInRow) and asked.kind in rows.rows:
            return next((card.seen.face for card in rows.on_display(asked.kind)[asked.slot :]), None)
        if isinstance(asked, UnknownOfYours) and asked.place in rows.unknown_yours:
            return rows.unknown_yours[asked.place].seen.face
        return self.tray.close_up(self.game)

    def see(self, sight: Sight) -> Iterator[Reply | Note | Lesson]:
        """What the sight means."""
        kind, rows = self.game.needs, self.cards.rows
        match sight:
            case Slip():
                yield _SLIPS[sight]
            case DiceSight():
                yield from self._see_dice(sight)
            case Still():
                self.cards.shown.see_still(sight, asked=kind is not None)
                rows.see(sight)
            case CardSight() if kind:
                self.cards.take_note_of(sight)
                yield from self._take(self.cards.shown.offer(sight, kind), sight.still) if sight.shown else ()
            case Pause(time, still):
                rows.pass_time(time, still)
                self.surroundings.pass_time(time)

    def from_rows(self) -> Iterator[Reply | Note]:
        """What follows from the rows as they were last seen: the cards that the player has taken, and his choice."""
        rows = self.cards.rows
        if self._is_scoring:
            rows.close_gaps()
        while not self.game.player:
            followed = rows.followed and not (self.blind or self.surroundings.camera_moved)
            yield from [Seen(RowsSeen(followed))] if followed != self.game.rows_seen else []
            yield from map(Seen, rows.taken())
            game = self.game
            if game.needs and not (self.blind or self.cards.shown.sight):
                yield from self._take(self.cards.from_row(game, game.needs))
            if self.game is game:
                return

    def name_ahead(self) -> list[Note]:
        self._names_ahead = not self._names_ahead and self._next_unknown() is not None
        return [] if self._next_unknown() else [Note(Remark.NOTHING_NEW)]

    def complete(self, entry: Entry) -> Entry:
        """The player's entry, with what the camera can add to it."""
        game = self.game
        if isinstance(entry, Roll) and game.doubt:
            return self.tray.with_twins(entry, game.doubt)
        if isinstance(entry, Roll):
            return replace(entry, supply=self.surroundings.supply)
        if isinstance(entry, NameCard):
            self.cards.in_row(entry)
        return self.cards.completed(entry, game, game.needs) if isinstance(entry, Answer) and game.needs else entry

    def follow(self, change: Changed) -> Iterator[Note | Lesson]:
        before, entry = change.before, change.entry
        self.game, self._offer = change.log.game, Offer()
        yield from self.cards.follow(change)
        if isinstance(change.given, Answer):
            self.cards.shown.question_closed(stirring=self.stirring)
        if isinstance(entry, Roll | Correct | Undo):
            self.surroundings.begin_turn()
        self._names_ahead &= not isinstance(entry, Roll) and self._next_unknown() is not None
        yield from self.tray.follow(change, self.blind)
        if isinstance(entry, Detail) and before.incomplete and before.standing.pile.count(before.incomplete) == 1:
            yield CompleteCard(str(before.incomplete), str(entry.card), change.log.marks_from(0))
        if change.forgotten:
            yield Forget(change.forgotten)

    @property
    def _is_scoring(self) -> bool:
        return isinstance(self.asked, YourCards | UnknownOfYours) and not self._names_ahead

    def _new_in_row(self, kind: Kind, card: RowCard) -> NewInRow:
        game, row = self.game, self.cards.rows.on_display(kind)
        elsewhere = *game.standing.cards, *(game.yours or ()), *(each.card for each in row)
        is_look_alike = kind is Kind.DISCOVERY and card.guess in elsewhere  # Only tribes share their names.
        guess = card.guess if card.guess and card.guess.kind is kind and not is_look_alike else None
        return NewInRow(game, kind, row.index(card), guess)

    def _next_unknown(self) -> Question | None:
        rows = self.cards.rows
        in_rows = (
            self._new_in_row(kind, card) for kind in rows.rows for card in rows.on_display(kind) if not card.card
        )
        yours = UnknownOfYours.first(self.game)
        return next(in_rows, yours and replace(yours, ahead=True))

    def _see_dice(self, sight: DiceSight) -> Iterator[Reply | Note | Lesson]:
        yield from self.surroundings.see(sight, self.game)
        news = self.tray.see(sight.at_rest, sight.supply, self.game)
        yield from news.notes
        if light := list(sight.at_rest.light) or self.tray.own_colour(sight.at_rest):
            yield LearnDice(light)
        if news.now_readable:
            yield GivenDice(news.now_readable)
        elif news.throw:
            self.cards.rows.close_gaps()
            yield from self.from_rows()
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
        told = self._offer.hindrance
        # The hand that does what he has asked for hides the row, too.
        is_expected = told and self._offer.waits and offer.hindrance and offer.hindrance.remark is Remark.ROW_HIDDEN
        is_new = offer.hindrance not in (None, told) and not is_expected
        yield from [offer.hindrance] if is_new and offer.hindrance else []
        self._offer = replace(offer, hindrance=offer.hindrance if is_new else told)
