"""The commands of the card book."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from mackenzie_calibration import books, merging, sharing
from mackenzie_calibration.books import Book
from mackenzie_calibration.errors import CalibrationError
from mackenzie_cli import options
from mackenzie_cli.output import InputFiles, complain, emit, printable, progress_bar
from mackenzie_engine.notation import read_card
from mackenzie_table.files.taught import book_path, card_name_in_book
from mackenzie_table.telling import box
from mackenzie_table.telling.language import _
from mackenzie_vision import pictures
from mackenzie_vision.cards.recognition import SeenCard


def _path(book: str | None, must_exist: bool = True) -> Path:
    path = book_path(book, options.load_settings())
    if must_exist and book not in (None, books.DEFAULT_NAME) and not path.exists():
        raise CalibrationError("there is no card book {name}: start it with `mackenzie cards add`", name=repr(book))
    return path


def _with(book: Book, name: str) -> Book:
    if name not in (page.name for page in book):
        raise CalibrationError("the book has no card {name}", name=name)
    return book


def _place(card: SeenCard) -> dict[str, float]:
    return {"x": round(card.centre[0], 1), "y": round(card.centre[1], 1)}


@click.group(no_args_is_help=False)
def cards() -> None:
    """Teach, find, list, correct and remove cards, and pass a book on."""


@cards.command()
@click.argument("card")
@click.argument("image", type=options.PATH)
@options.book
def add(card: str, image: Path, book: str | None) -> None:
    """Add a picture of one card."""
    path, name, picture = _path(book, must_exist=False), str(read_card(card)), pictures.load(image)
    try:
        page = books.page_from(name, picture)
    except CalibrationError as error:
        raise CalibrationError("cannot use {path}: {cause}", path=image, cause=error) from None
    known = books.load(path)
    same = books.pages_showing(page.card.face, known, books.reader_of(known))
    page = replace(page, mark=next((each.mark for each in same if each.name == name), page.mark))
    books.change(path, lambda pages: [*pages, page])
    emit(_("Added {card}.", card=name))
    if earlier := next((each.name for each in same if each.name != name), None):
        text = _("The book has the same card as {card}. Correct or remove one, or it will be known as neither.")
        emit(text.format(card=earlier))


@cards.command()
@click.argument("images", nargs=-1, required=True)
@options.book
@options.as_json
def find(images: tuple[str, ...], book: str | None, as_json: bool) -> int:
    """Name the known cards in pictures."""
    reader, opened = books.reader_of(books.load(_path(book))), InputFiles(images, pictures.load)
    for name, picture in opened:
        seen = sorted(reader.read(picture), key=lambda card: tuple(card.centre))
        known = [{"card": card.name, **_place(card)} for card in seen if card.name]
        guesses = [{"card": None, "guess": card.guess, **_place(card)} for card in seen if card.guess]
        words = [card.name or _("perhaps {card}", card=card.guess) for card in seen if card.name or card.guess]
        if as_json:
            emit({"source": name, "cards": known, **({"guesses": guesses} if guesses else {})})
        else:
            emit(f"{name}: {', '.join(words) or _('no known cards')}")
    return opened.status


@cards.command("list")
@options.book
@options.as_json
def list_cards(book: str | None, as_json: bool) -> None:
    """List the cards, a line each."""
    for name, count in sorted(Counter(page.name for page in books.load(_path(book))).items()):
        emit({"card": name, "pictures": count} if as_json else name)


@cards.command()
@click.argument("card")
@click.argument("right_card")
@options.book
def correct(card: str, right_card: str, book: str | None) -> None:
    """Give a card's pictures another name."""
    old, new = str(read_card(card)), str(read_card(right_card))
    books.change(_path(book), lambda pages: books.renamed(_with(pages, old), old, new))
    emit(_("{old} is now {new}.", old=old, new=new))


@cards.command()
@click.argument("card")
@options.book
def remove(card: str, book: str | None) -> None:
    """Remove a card with all its pictures."""
    name = str(read_card(card))
    books.change(_path(book), lambda pages: books.without(_with(pages, name), name))
    emit(_("Removed {card}.", card=name))


@cards.command("export")
@click.argument("file", type=options.PATH)
@options.book
def export_book(file: Path, book: str | None) -> None:
    """Write the book into one file, for a friend."""
    pages = books.load(_path(book))
    sharing.save(file, pages)
    emit(box.exported(len(pages), file))
    emit(box.whose_pictures())


@cards.command("import")
@click.argument("file", type=options.PATH)
@options.book
def import_book(file: Path, book: str | None) -> None:
    """Merge an exported book into yours."""
    path, theirs = _path(book, must_exist=False), sharing.load(file, card_name_in_book)
    with progress_bar(_("Comparing the cards")) as progress:
        merge = merging.compare(books.load(path), theirs, progress)
    if merge.new:
        books.change(path, merge.add_to)
    emit(box.imported(len(merge.new), len(theirs), len(merge.clashes)))
    for clash in merge.clashes:
        if _takes_their_name(clash):
            books.change(path, clash.renamed_in)
            emit(_("{old} is now {new}.", old=clash.my_name, new=clash.their_name))
    emit(box.whose_pictures())


def _takes_their_name(clash: merging.Clash) -> bool:
    mine, theirs = clash.my_name, clash.their_name
    if not (sys.stdin and sys.stdin.isatty()):
        complain(_("A card has two names. It keeps yours, {mine}, and not {theirs}.", mine=mine, theirs=theirs))
        return False
    asked = _("A card has two names. Which is right: 1 yours, {mine}, or 2 theirs, {theirs}?", mine=mine, theirs=theirs)
    return bool(click.prompt(printable(asked), "1", type=click.Choice(["1", "2"]), show_choices=False) == "2")
