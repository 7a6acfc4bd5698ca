"""The lists that take time to make, and are therefore made only when a view asks."""

from dataclasses import replace

from mackenzie_calibration import profiles
from mackenzie_calibration.books import Book
from mackenzie_table.files import results
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.records import Result
from mackenzie_table.running.commands import ListRequest
from mackenzie_table.running.port import BookPage, Listings
from mackenzie_vision.sources import list_cameras


class Listing:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._lists = Listings()
        self._book: Book | None = None

    @property
    def lists(self) -> Listings:
        """The lists as last made. That of the card book follows its changes."""
        if self._book is not None and self._book is not self._memory.book:
            self.make(ListRequest.BOOK)
        return self._lists

    def open_game(self, result: Result) -> None:
        self._lists = replace(self._lists, past_game=results.open_game(result))

    def make(self, request: ListRequest) -> None:
        match request:
            case ListRequest.CAMERAS:
                self._lists = replace(self._lists, cameras=tuple(camera.name for camera in list_cameras()))
            case ListRequest.PROFILES:
                self._lists = replace(self._lists, profiles=tuple(profiles.SHELF.names()))
            case ListRequest.RESULTS:
                self._lists = replace(self._lists, results=tuple(results.load()), past_game=None)
            case ListRequest.MICROPHONES:
                from mackenzie_voice.devices import list_microphones

                self._lists = replace(self._lists, microphones=tuple(list_microphones()))
            case ListRequest.BOOK:
                self._book = self._memory.book
                pages = tuple(BookPage(page.name, page.mark, page.packed) for page in self._book)
                self._lists = replace(self._lists, book=pages)
