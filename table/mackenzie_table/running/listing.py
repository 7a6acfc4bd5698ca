"""The lists that take time to make, and are therefore made only when a view asks."""

from dataclasses import replace

from mackenzie_calibration import profiles
from mackenzie_calibration.books import Book
from mackenzie_table.files import results
from mackenzie_table.files.memory import Memory
from mackenzie_table.running.port import BookPage, Listings, Request
from mackenzie_vision.sources import list_cameras

LISTS = [request for request in Request if request.name.startswith("LIST_")]


class Listing:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._lists = Listings()
        self._book: Book | None = None

    @property
    def lists(self) -> Listings:
        """The book, once it has been asked for, is kept up to date."""
        if self._book is not None and self._book is not self._memory.book:
            self.make(Request.LIST_BOOK)
        return self._lists

    def make(self, request: Request) -> None:
        match request:
            case Request.LIST_CAMERAS:
                self._lists = replace(self._lists, cameras=tuple(camera.name for camera in list_cameras()))
            case Request.LIST_PROFILES:
                self._lists = replace(self._lists, profiles=tuple(profiles.SHELF.names()))
            case Request.LIST_RESULTS:
                self._lists = replace(self._lists, results=tuple(results.load()))
            case Request.LIST_MICROPHONES:
                from mackenzie_voice.devices import list_microphones

                self._lists = replace(self._lists, microphones=tuple(list_microphones()))
            case Request.LIST_BOOK:
                self._book = self._memory.book
                pages = tuple(BookPage(page.name, page.mark, page.packed) for page in self._book)
                self._lists = replace(self._lists, book=pages)
