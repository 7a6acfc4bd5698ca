"""The card book with its pictures, to check, correct and remove, and to pass on."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from mackenzie_engine.cards import Card, Discovery, Kind
from mackenzie_engine.errors import RuleError
from mackenzie_engine.notation import read_card
from mackenzie_table.conversation.card_forms import discovery_form, tribe_options, values_of
from mackenzie_table.conversation.forms import Choice, Field, Form, Option, Values
from mackenzie_table.conversation.questions.box import TeachBox
from mackenzie_table.running.commands import CameraMode, ChangeBook
from mackenzie_table.running.port import BookPage, Snapshot
from mackenzie_table.telling import box
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, sentence
from mackenzie_web import limits
from mackenzie_web.view.offers import Json, Offers, buttons, opener, sheet, text

_PAGES_KEPT = 2000
"""Twice the largest book. Every view goes through all of it."""


@lru_cache(_PAGES_KEPT)
def id_of(page: BookPage) -> str:
    return f"{zlib.crc32(page.picture.encode()):x}{zlib.crc32(page.mark.encode(errors='replace')):x}"


def known_cards(snapshot: Snapshot, kind: Kind) -> dict[Card, str]:
    """The book's cards of a kind, each with a picture. The shortest routes come first, since he takes those."""
    if snapshot.camera.mode is CameraMode.CARD_BOOK:  # What is asked about then is none of them.
        return {}
    cards = {card: page for page in snapshot.listings.book if (card := _card(page.name)) and card.kind is kind}
    return {card: f"card/{id_of(cards[card])}" for card in sorted(cards, key=_order)}


def teaching_offer(snapshot: Snapshot, offers: Offers) -> list[Json]:
    """For the set-up, until the whole box is known."""
    is_wanted = snapshot.camera.name is not None and _sides(snapshot) < box.SIDES
    return [buttons(offers.button("teach", box.offer(), TeachBox()))] if is_wanted else []


def view(snapshot: Snapshot) -> list[Json]:
    pages = sorted(snapshot.listings.book, key=lambda page: _order(_card(page.name)))
    teaching = [opener("teach", _("Teach me the box"))] if snapshot.camera.name else []
    passing = {
        "kind": "passing",
        "export": _("Export the book") if pages else None,
        "import": _("Import a book"),
        "most": limits.BOOK_BYTES,
        "tooLarge": _("{name} is larger than {size} MB.", name="{name}", size=limits.BOOK_BYTES // 1_000_000),
        "waiting": _("Comparing the cards"),
    }
    return [
        text(box.progress(_sides(snapshot)), "strong"),
        buttons(*teaching),
        passing,
        text(box.whose_pictures(), "hint"),
        buttons(*map(_entry, pages), title=_("Tap a card to correct or remove it."), layout="book"),
    ]


def _sides(snapshot: Snapshot) -> int:
    return len({(page.name, page.mark) for page in snapshot.listings.book})


@dataclass(frozen=True)
class Given(Field):
    """A hidden field. The button that opens the form gives its value."""

    allowed: Collection[str]

    def accepts(self, value: object) -> bool:
        return isinstance(value, str) and value in self.allowed


def sheets(snapshot: Snapshot, offers: Offers) -> Json:
    pages = {id_of(page): page for page in snapshot.listings.book}
    which, ordered = Given("page", "", pages), snapshot.game.rules.ordered_routes

    def renaming(values: Values, new: str | None) -> ChangeBook:
        return ChangeBook(pages[values["page"]].name, new, pages[values["page"]].mark)

    def discovery_for(old: Card | None) -> Form:
        return discovery_form("", str, "", ordered, old if isinstance(old, Discovery) else None)

    def as_discovery(values: Values) -> ChangeBook:
        return renaming(values, discovery_for(_card(pages[values["page"]].name)).make(values))

    tribes = Choice("tribe", _("Tribe"), [Option(each.name, each.label) for each in tribe_options()])
    forms = {
        Kind.DISCOVERY: Form("correct discovery", [which, *discovery_for(None).fields], as_discovery, _("Save")),
        Kind.TRIBE: Form("correct tribe", [which, tribes], lambda values: renaming(values, values["tribe"]), _("Save")),
    }
    removal = Form("remove card", [which], lambda values: renaming(values, None), _("Remove from the book"))
    teaching = text(box.how_to_teach()), buttons(offers.button("teach", _("Start"), TeachBox(), strong=True))
    return {"teach": sheet(box.offer(), *teaching)} | {
        f"book {kind}": sheet(
            _("Correct this card"),
            offers.form(form),
            buttons(opener(f"book {other}", _("It is the other kind of card"), keeps=True)),
            offers.form(removal, asks=True),
        )
        for (kind, form), other in zip(forms.items(), reversed(forms), strict=True)
    }


def in_words(name: str | None) -> str:
    """A name from the book in words. One that is no card is shown as it was written."""
    card = _card(name) if name else None
    return sentence(card_name(card)) if card else name or "?"


def _entry(page: BookPage) -> Json:
    card = _card(page.name)
    shown = values_of(card) if isinstance(card, Discovery) else {"tribe": str(card)} if card else {}
    name = f"book {card.kind if card else Kind.DISCOVERY}"
    return opener(name, in_words(page.name), values={"page": id_of(page), **shown}, picture=f"card/{id_of(page)}")


@lru_cache(_PAGES_KEPT)
def _card(name: str) -> Card | None:
    try:
        return read_card(name)
    except RuleError:
        return None


def _order(card: Card | None) -> tuple[bool, int, str]:
    if isinstance(card, Discovery):
        return False, len(card.ranked_routes[0]), str(card)
    return True, 0, str(card)
