"""The player teaches the box."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import count
from uuid import uuid4

from mackenzie_calibration import books
from mackenzie_calibration.books import Book
from mackenzie_calibration.errors import CalibrationError
from mackenzie_calibration.showing import CardsShown, ShownCard
from mackenzie_engine.cards import Card
from mackenzie_storage.errors import StorageError
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.box import (
    LayOutCards,
    LeaveBook,
    SkipCard,
    TakeBack,
    TeachCard,
    WhichNewCard,
)
from mackenzie_table.conversation.questions.did_you_say import DidYouSay
from mackenzie_table.conversation.replies import Input, Request, Spoken
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Note, Refusal, Remark
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.running import overlays
from mackenzie_table.running.commands import CameraMode, ModeCommand
from mackenzie_table.running.learning import Learning
from mackenzie_table.running.modes.base import Mode
from mackenzie_table.running.port import Mark, Overlay
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.seeing.pairing import card_of
from mackenzie_table.telling import box
from mackenzie_vision.arrays import Picture
from mackenzie_vision.sources import Frame

_numbers = count()


@dataclass(frozen=True)
class _Step:
    """A card that was taught or skipped, with what it takes to undo that."""

    shown: ShownCard
    card: Card | None = None
    mark: str = ""
    replaced: tuple[books.Page, ...] = ()

    def undone_in(self, book: Book) -> Book:
        return [*(page for page in book if page.mark != self.mark), *self.replaced]


class TeachingCards(Mode):
    kind = CameraMode.CARD_BOOK

    def __init__(self, table: Table, learning: Learning) -> None:
        self._table, self._learning = table, learning
        self._shown = CardsShown(learning.card_reader, _is_whole_card)
        self._steps: list[_Step] = []
        self._replies = 0
        self._asked: tuple[ShownCard | None, int] = None, 0
        self._has_just_taught = self._has_left = False

    @property
    def done(self) -> bool:
        return self._has_left

    @property
    def holds_video(self) -> bool:
        """A film of cards runs on to the next new one. That of a game must lose no turn."""
        return self._shown.new is not None or self._table.conversation.begun

    @property
    def overlay(self) -> Overlay:
        new = overlays.point(self._shown.new.corners.mean(axis=0)) if self._shown.new else None
        ticked = (replace(card, name=card.name and "✓") for card in self._shown.cards)  # Names would overlap.
        return Overlay((Mark(new),) if new else (), overlays.card_outlines(ticked), new_card=new)

    @property
    def question(self) -> Question | None:
        shown, last = self._shown, tuple(step.card for step in self._steps[-1:])
        known = self._table.game, books.sides_in(self._learning.memory.book), last, self._replies
        if shown.new is None:
            return None if self._has_left else LayOutCards(*known, bool(shown.cards), shown.has_hidden_card)
        if self._asked[0] is not shown.new:
            self._asked = shown.new, next(_numbers)
        return None if self._has_left else WhichNewCard(*known, self._asked[1])

    @property
    def close_up(self) -> Picture | None:
        return self._shown.new.seen.face if self._shown.new else None

    def see(self, frame: Frame) -> list[Outcome]:
        self._learning.cards.call(partial(self._shown.see, frame))
        return []

    def respond(self, given: Input, number: int | None) -> list[Outcome]:
        """Passes a reply to the conversation, so that it meets the card that it was meant for, and never the game."""
        table, asides = self._table, self._table.conversation.asides
        if isinstance(given, Spoken) and given.continues and not isinstance(table.conversation.question, DidYouSay):
            if not isinstance(given.phrase.reply, Answer):
                return []
            undone = self.handle(TakeBack()) if self._has_just_taught else []
            return undone + table.mode_asks(self.question) + table.respond(replace(given, continues=False))
        if asides and number is not None and number < asides[-1].number and not isinstance(given, Request):
            raise NotNowError(Reason.ALREADY_ANSWERED)
        return table.respond(given, number)

    def handle(self, command: ModeCommand) -> list[Outcome]:
        self._replies, self._has_just_taught = self._replies + 1, False
        try:
            match command:
                case TeachCard(cards):
                    self._teach(cards)
                case SkipCard() if self._shown.new:
                    self._steps.append(_Step(self._shown.new))
                    self._learning.cards.call(self._shown.skip)
                case TakeBack():
                    self._take_back()
                case LeaveBook():
                    self._has_left = True
                    return [
                        Note(Remark.EXPLANATION, {"text": box.progress(books.sides_in(self._learning.memory.book))})
                    ]
        except (NotNowError, StorageError, CalibrationError) as error:
            return [Refusal(error)]
        return []

    def _teach(self, cards: tuple[Card, ...]) -> None:
        new, learning = self._shown.new, self._learning
        if new is None:
            raise NotNowError(Reason.NO_NEW_CARD)
        if len(cards) != 1 or not cards[0].complete:
            raise NotNowError(Reason.STILL_INCOMPLETE)
        lacking = [page for page in learning.memory.book if not _is_whole_card(page.name)]
        step = _Step(new, cards[0], uuid4().hex, tuple(learning.pages_showing(new.seen.face, lacking)))
        try:
            if not learning.add_card(cards[0], new.seen, new.part, step.mark, step.replaced):
                raise NotNowError(Reason.NOT_LEARNABLE)
        finally:  # A card that could not be stored is still known for this evening.
            if any(page.mark == step.mark for page in learning.memory.book):
                self._steps.append(step)
                self._has_just_taught = True
                learning.cards.call(partial(self._shown.name, str(cards[0])))

    def _take_back(self) -> None:
        if not self._steps:
            raise NotNowError(Reason.NOTHING_TO_UNDO)
        step = self._steps.pop()
        self._shown.ask_again(step.shown)
        if step.card:
            self._learning.memory.change_book(step.undone_in)


@lru_cache(books.MAX_PAGES)
def _is_whole_card(name: str) -> bool:
    """A game may have taught a card by its route alone."""
    card = card_of(name)
    return card is not None and card.complete
