"""What a friend's card book adds to one's own. A card is told by its picture, since many cards share a name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from mackenzie_calibration import books
from mackenzie_calibration.books import Book, Page


@dataclass(frozen=True)
class Clash:
    """One card with two names. Until the owner says otherwise it stays as it is, without the friend's pictures."""

    mine: tuple[Page, ...]
    offered: tuple[Page, ...]

    @property
    def my_name(self) -> str:
        return self.mine[0].name

    @property
    def their_name(self) -> str:
        return self.offered[0].name

    def renamed_in(self, book: Book) -> Book:
        """The book with the friend's name for the card, and with their pictures of it."""
        sides = {(page.name, page.mark) for page in self.mine}
        book = [replace(page, name=self.their_name) if (page.name, page.mark) in sides else page for page in book]
        return _with(book, [replace(page, mark=self.mine[0].mark) for page in self.offered])


@dataclass(frozen=True)
class Merge:
    new: Book
    clashes: list[Clash]

    def add_to(self, book: Book) -> Book:
        return _with(book, self.new)


def compare(mine: Book, theirs: Book, progress: Callable[[float], None] = lambda share: None) -> Merge:
    """Another picture of a card that the owner has is kept too, since it shows the card in another light."""
    reader, there = books.reader_of(mine), {(page.name, page.packed) for page in mine}
    new, clashes = Book(), dict[tuple[str, Page], Clash]()
    for done, page in enumerate(theirs):
        progress(done / len(theirs))
        if (page.name, page.packed) in there:
            continue
        there.add((page.name, page.packed))
        same = [each for each in mine if each.packed == page.packed]
        same += [each for each in books.pages_showing(page.card.face, mine, reader) if each not in same]
        if others := tuple(each for each in same if each.name != page.name):
            earlier = clashes.get((page.name, others[0]), Clash(others, ()))
            clashes[page.name, others[0]] = replace(earlier, offered=(*earlier.offered, page))
        else:
            new.append(replace(page, mark=same[0].mark) if same else page)
    return Merge(new, list(clashes.values()))


def _with(book: Book, pages: Book) -> Book:
    there = {(page.name, page.packed) for page in book}
    return [*book, *(page for page in pages if (page.name, page.packed) not in there)]
