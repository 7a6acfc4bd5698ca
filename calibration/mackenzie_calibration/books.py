"""Card books on disk: a picture and a name for each card side that the player has taught."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from mackenzie_calibration.errors import CalibrationError
from mackenzie_calibration.packing import pack_picture, unpack_picture
from mackenzie_storage.files import locked
from mackenzie_storage.places import DataFolder
from mackenzie_storage.records import Format, Record
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import HEIGHT, WIDTH, straightened
from mackenzie_vision.cards.likeness import TaughtCard
from mackenzie_vision.cards.outlines import Edges, area, side_lengths
from mackenzie_vision.cards.recognition import CardReader
from mackenzie_vision.cards.shapes import card_outlines

FORMAT, SHELF = Format("card book", 1), DataFolder("books", ".book")
DEFAULT_NAME = "default"
MAX_PAGES = 1000


@dataclass(frozen=True)
class Page:
    name: str
    packed: str
    """The picture as it is stored, so that saving the book again never encodes it again."""
    mark: str
    """Tells where it came from. Pictures that are known to show one card share their name and their mark."""

    @classmethod
    def of(cls, name: str, face: Picture, mark: str | None = None) -> "Page":
        return cls(name, pack_picture(face, lossless=False), mark or uuid.uuid4().hex)

    @classmethod
    def read(cls, record: Record) -> "Page":
        page = cls(str(record["card"]), record["picture"], str(record["mark"]))
        if page.card.face.shape[:2] != (HEIGHT, WIDTH):
            raise ValueError("not a card")
        return page

    @property
    def record(self) -> Record:
        return {"card": self.name, "mark": self.mark, "picture": self.packed}

    def is_one_of(self, name: str, marks: set[str] | None) -> bool:
        """Whether it has that name and one of the `marks`. With no marks, the name is enough."""
        return self.name == name and (marks is None or self.mark in marks)

    @cached_property
    def card(self) -> TaughtCard:
        return _taught(self.name, self.packed)


@lru_cache(MAX_PAGES)
def _taught(name: str, packed: str) -> TaughtCard:
    """Every change loads the book anew, and what was worked out for each card should outlive that."""
    return TaughtCard(name, unpack_picture(packed))


Book = list[Page]


def reader_of(book: Book) -> CardReader:
    return CardReader([page.card for page in book])


def sides_in(book: Sequence[Page]) -> int:
    """How many card sides it knows. Some have several pictures, and many share a name."""
    return len({(page.name, page.mark) for page in book})


def pages_showing(face: Picture, book: Book, reader: CardReader) -> Book:
    """The pages of the card that has this face, under any name. The `reader` is that of the book."""
    alike = reader.same_as(face)
    return [page for page in book if page.card in alike]


def finds_again(book: Book, page: Page, picture: Picture, corners: Array) -> bool:
    """Whether `book`, which holds `page`, gives that page's name to the card at `corners`."""
    return reader_of(book).name_at(picture, corners) == page.name


def outline_in(picture: Picture) -> Array:
    """The corners of the one card in a picture."""
    outlines = card_outlines(picture, Edges(picture))
    if not outlines:
        raise CalibrationError(
            "no whole card's outline is in it: lay the card on a table of another colour, with all four corners in view"
        )
    cards = [each for each in outlines if area(each) * thresholds.SIZE_RANGE > area(outlines[0])]
    if len(cards) > 1:
        raise CalibrationError("it shows {count} cards, but should show one", count=len(cards))
    width = side_lengths(cards[0]).min()
    if width < thresholds.LEAST_WIDTH:
        raise CalibrationError(
            "the card is {width} pixels wide, but needs {least}: go closer",
            width=int(width),
            least=thresholds.LEAST_WIDTH,
        )
    return cards[0]


def face_in(picture: Picture) -> Picture:
    """The one card in a picture, straightened."""
    return straightened(picture, outline_in(picture))


def page_from(name: str, picture: Picture) -> Page:
    """A page for the one card in a picture. Refuses one by which that very card would not be known."""
    corners = outline_in(picture)
    page = Page.of(name, straightened(picture, corners))
    if not finds_again([page], page, picture, corners):
        raise CalibrationError("the card would not be known again: it is too blurred, or has too little print")
    return page


def load(path: Path) -> Book:
    return FORMAT.load(path, Page.read) if path.exists() else []


def change(path: Path, edit: Callable[[Book], Book]) -> Book:
    """Edits what is on disk now, so that two copies of the program lose none of each other's cards."""
    with locked(path):
        book = edit(load(path))
        if len(book) > MAX_PAGES:
            raise CalibrationError("a card book takes at most {count} pictures", count=MAX_PAGES)
        FORMAT.save(path, [page.record for page in book])
    return book


def renamed(book: Book, old: str, new: str, marks: set[str] | None = None) -> Book:
    return [Page(new, page.packed, page.mark) if page.is_one_of(old, marks) else page for page in book]


def without(book: Book, name: str, marks: set[str] | None = None) -> Book:
    return [page for page in book if not page.is_one_of(name, marks)]
