"""Card books on disk: a picture and a name for each card side that the player has taught."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from mackenzie_calibration.errors import CalibrationError
from mackenzie_calibration.packing import pack_picture, unpack_picture
from mackenzie_storage.files import locked
from mackenzie_storage.places import Shelf
from mackenzie_storage.records import Format, Record
from mackenzie_vision.arrays import Picture
from mackenzie_vision.cards.likeness import HEIGHT, WIDTH, TaughtCard, straightened
from mackenzie_vision.cards.outlines import Edges, area, picture_corners
from mackenzie_vision.cards.recognition import CardReader

FORMAT, SHELF = Format("card book", 1), Shelf("books", ".book")
DEFAULT_NAME = "default"
MAX_PAGES = 1000


@dataclass(frozen=True)
class Page:
    name: str
    packed: str
    """The picture as it is stored, so that saving the book again never encodes it again."""
    mark: str = field(default_factory=lambda: uuid.uuid4().hex)

    @classmethod
    def of(cls, name: str, face: Picture, mark: str | None = None) -> "Page":
        return cls(name, pack_picture(face, lossless=False), mark or uuid.uuid4().hex)

    @cached_property
    def card(self) -> TaughtCard:
        return TaughtCard(self.name, unpack_picture(self.packed))


Book = list[Page]


def reader_of(book: Book) -> CardReader:
    return CardReader([page.card for page in book])


def face_in(picture: Picture) -> Picture:
    """The one card in a picture, straightened."""
    outlines = sorted(Edges(picture).outlines(), key=area, reverse=True)
    if len(outlines) > 1 and area(outlines[1]) > 0.5 * area(outlines[0]):
        raise CalibrationError(f"it shows {len(outlines)} cards, but should show one")
    whole = picture_corners(picture)
    if outlines and area(outlines[0]) > 0.005 * area(whole):
        return straightened(picture, outlines[0])
    raise CalibrationError(
        "no card's outline is in it: lay the card on a table of another colour, with all four corners in view"
    )


def load(path: Path) -> Book:
    return FORMAT.load(path, _read_page) if path.exists() else []


def change(path: Path, edit: Callable[[Book], Book]) -> Book:
    """Edits what is on disk now, so that two copies of the program lose none of each other's cards."""
    with locked(path):
        book = edit(load(path))
        if len(book) > MAX_PAGES:
            raise CalibrationError(f"a card book takes at most {MAX_PAGES} pictures")
        FORMAT.save(path, [{"card": page.name, "mark": page.mark, "picture": page.packed} for page in book])
    return book


def renamed(book: Book, old: str, new: str, marks: set[str] | None = None) -> Book:
    chosen = [page.name == old and (marks is None or page.mark in marks) for page in book]
    return [Page(new, page.packed, page.mark) if rename else page for page, rename in zip(book, chosen, strict=True)]


def _read_page(record: Record) -> Page:
    page = Page(str(record["card"]), record["picture"], str(record["mark"]))
    if page.card.face.shape[:2] != (HEIGHT, WIDTH):
        raise ValueError("not a card")
    return page
