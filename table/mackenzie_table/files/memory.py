"""What outlasts a game: the profile, the card book and the results."""

import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from mackenzie_calibration import books, profiles
from mackenzie_calibration.books import Book
from mackenzie_calibration.profiles import Profile
from mackenzie_storage.errors import StorageError
from mackenzie_table.files import results
from mackenzie_table.game.log import Log
from mackenzie_table.game.past import result_of
from mackenzie_table.game.records import Result


class Memory:
    def __init__(self, profile: Profile, profile_path: Path | None = None, book_path: Path | None = None) -> None:
        self.profile = profile
        self.profile_path = profile_path
        self.book_path = book_path

    @property
    def stores(self) -> bool:
        """False for the demo, which is given no paths."""
        return self.profile_path is not None

    @cached_property
    def book(self) -> Book:
        return books.load(self.book_path) if self.book_path else []

    def forget(self, marks: set[str]) -> None:
        """Takes out what these entries of a game had taught."""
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

    def adopt(self, profile: Profile, path: Path) -> None:
        """Takes on a new calibration, even if it cannot be stored."""
        self.profile, self.profile_path = profile, path
        self.profile = profiles.replace_dice(path, profile.samples)

    def record(self, log: Log) -> list[Result]:
        """Stores the game's result, or takes it out if the game goes on. Returns all results."""
        result = result_of(log, time.strftime("%Y-%m-%d")) if log.game.ended else None
        return results.record(log, result) if self.stores else []
