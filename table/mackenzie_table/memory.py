"""What outlasts a game: the profile, the card book and the results."""

import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from mackenzie_calibration import books, profiles
from mackenzie_calibration.books import Book, Page
from mackenzie_calibration.profiles import Profile
from mackenzie_storage.errors import StorageError
from mackenzie_table import results
from mackenzie_table.events import CompleteCard, Forget, LearnCard, LearnDice, Lesson
from mackenzie_table.log import Log
from mackenzie_vision.cards.recognition import CardReader
from mackenzie_vision.reference import Sample


class Memory:
    def __init__(self, profile: Profile, profile_path: Path | None = None, book_path: Path | None = None) -> None:
        self.profile, self.profile_path, self.book_path = profile, profile_path, book_path
        self._cards: tuple[Book, CardReader] | None = None

    @property
    def stores(self) -> bool:
        """False for the demo, which is given no paths."""
        return self.profile_path is not None

    @cached_property
    def book(self) -> Book:
        return books.load(self.book_path) if self.book_path else []

    def card_reader(self) -> CardReader:
        book = self.book
        if self._cards is None or self._cards[0] is not book:
            self._cards = book, books.reader_of(book)
        return self._cards[1]

    def learn(self, lesson: Lesson) -> None:
        match lesson:
            case LearnDice(samples):
                self.change_profile(lambda profile: profile.with_examples(samples))
            case LearnCard(name, face, mark):
                self.change_book(lambda book: [*book, Page.of(name, face, mark)])
            case CompleteCard(old, new, marks) if any(page.name == old and page.mark in marks for page in self.book):
                self.change_book(lambda book: books.renamed(book, old, new, marks))
            case Forget(marks):
                if any(sample.origin in marks for sample in self.profile.samples):
                    self.change_profile(lambda profile: profile.without(marks))
                if any(page.mark in marks for page in self.book):
                    self.change_book(lambda book: [page for page in book if page.mark not in marks])

    def change_profile(self, edit: Callable[[Profile], Profile]) -> None:
        """Where it cannot be stored, the change still holds for this evening."""
        try:
            self.profile = profiles.change(self.profile_path, edit) if self.profile_path else edit(self.profile)
        except StorageError:
            self.profile = edit(self.profile)
            raise

    def change_book(self, edit: Callable[[Book], Book]) -> None:
        try:
            self.book = books.change(self.book_path, edit) if self.book_path else edit(self.book)
        except StorageError:
            self.book = edit(self.book)
            raise

    def adopt(self, samples: list[Sample], path: Path) -> None:
        """Takes on a new calibration, even if it cannot be stored."""
        self.profile, self.profile_path = Profile(samples), path
        self.profile = profiles.replace_dice(path, samples)

    def record(self, log: Log) -> None:
        if self.stores:
            totals = (score.total for score in log.game.scores())
            result = results.Result(log.name, time.strftime("%Y-%m-%d"), next(totals), next(totals), log.game.turns)
            results.record(log.name, result if log.game.ended else None)
