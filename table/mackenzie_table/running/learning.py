"""Puts what a game has taught into the profile and the card book."""

from collections.abc import Sequence
from functools import partial

from mackenzie_calibration import books
from mackenzie_calibration.books import Book, Page
from mackenzie_calibration.errors import CalibrationError
from mackenzie_engine.cards import Card
from mackenzie_storage.errors import StorageError
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.running.card_thread import CardThread
from mackenzie_table.seeing.lessons import CompleteCard, Forget, LearnCard, LearnDice, Lesson, NewCard
from mackenzie_table.seeing.own_symbols import knows_dice
from mackenzie_vision.arrays import Picture
from mackenzie_vision.cards.recognition import CardReader, SeenCard


class Learning:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.cards = CardThread()
        self._reader: tuple[Book, CardReader] | None = None

    def card_reader(self) -> CardReader:
        book = self.memory.book
        if self._reader is None or self._reader[0] is not book:
            self._reader = book, books.reader_of(book)
        return self._reader[1]

    def learn(self, lesson: Lesson) -> list[Note]:
        memory = self.memory
        try:
            match lesson:
                case LearnDice(samples):
                    knew_them = knows_dice(memory.profile)
                    memory.change_profile(lambda profile: profile.with_examples(samples))
                    return [Note(Remark.KNOWS_DICE)] if knows_dice(memory.profile) and not knew_them else []
                case LearnCard(NewCard(card, seen, still), mark):
                    learned = self.add_card(card, seen, still.scaled.frame.picture, mark)
                    return [Note(Remark.CARD_LEARNED if learned else Remark.CARD_NOT_LEARNED, {"card": card})]
                case CompleteCard(old, new, marks) if any(page.mark in marks for page in memory.book):
                    memory.change_book(lambda book: books.renamed(book, old, new, marks))
                case Forget(marks):
                    memory.forget(marks)
        except (StorageError, CalibrationError) as error:
            return [Note(Remark.NOT_STORED, {"cause": error})]
        return []

    def pages_showing(self, face: Picture, among: Book) -> Book:
        return self.cards.call(partial(books.pages_showing, face, among, books.reader_of(among)))

    def add_card(
        self, card: Card, seen: SeenCard, picture: Picture, mark: str | None = None, replaces: Sequence[Page] = ()
    ) -> bool:
        """Stores the card if it is whole and is then found again in its own picture. Returns whether it did."""
        page = Page.of(str(card), seen.face, mark)

        def added_to(book: Book) -> Book:
            return [*(each for each in book if each not in replaces), page]

        finds_again = partial(books.finds_again, added_to(self.memory.book), page, picture, seen.corners)
        if not (seen.learnable and self.cards.call(finds_again)):
            return False
        self.memory.change_book(added_to)
        return True

    def change_pages(self, old: str, new: str | None, mark: str | None) -> None:
        """Renames, or with no `new` name removes. With a `mark`, the card's other pictures stay as they are."""
        marks = {mark} if mark else None
        if new is None:
            self.memory.change_book(lambda book: books.without(book, old, marks))
        else:
            self.memory.change_book(lambda book: books.renamed(book, old, new, marks))
