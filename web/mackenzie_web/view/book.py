"""The card book with its pictures, to check, correct and remove."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from mackenzie_engine.cards import Card, Discovery, Kind
from mackenzie_engine.errors import RuleError
from mackenzie_engine.notation import read_card
from mackenzie_table.running.port import BookPage, ChangeBook, Snapshot
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, sentence
from mackenzie_web.view.card_forms import TRIBES, discovery_of, discovery_rows, values_of
from mackenzie_web.view.offers import Json, Maker, Offers, Values, buttons, opener, text
from mackenzie_web.view.rows import Choice, Given

_PAGES_KEPT = 2000
"""Twice the largest book. Every view goes through all of it."""


@lru_cache(_PAGES_KEPT)
def id_of(page: BookPage) -> str:
    return f"{zlib.crc32(page.picture.encode()):x}{zlib.crc32(page.mark.encode(errors='replace')):x}"


def known_cards(snapshot: Snapshot, kind: Kind) -> dict[Card, str]:
    """Each with one picture, the shortest routes first, since he takes those."""
    cards = {card: page for page in snapshot.listings.book if (card := _card(page.name)) and card.kind is kind}
    return {card: f"card/{id_of(cards[card])}" for card in sorted(cards, key=_order)}


def view(snapshot: Snapshot) -> list[Json]:
    pages = sorted(snapshot.listings.book, key=lambda page: _order(_card(page.name)))
    if not pages:
        return [text(_("The book is empty. A card that lies under the camera when you name it is learned."))]
    return [text(_("Tap a card to correct or remove it."), "hint"), buttons(*map(_entry, pages), layout="book")]


def sheets(snapshot: Snapshot, offers: Offers) -> Json:
    pages = {id_of(page): page for page in snapshot.listings.book}
    which, ordered = Given("page", "", pages), snapshot.game.rules.ordered_routes

    def changing(new_name: Callable[[Values], str | None]) -> Maker:
        return lambda values: [ChangeBook(pages[values["page"]].name, new_name(values), pages[values["page"]].mark)]

    def discovery_name(values: Values) -> str:
        """Counts say nothing of the order of the spaces, so that stays unless they have changed."""
        old, new = _card(pages[values["page"]].name), discovery_of(values)
        if isinstance(old, Discovery) and not ordered and [*map(sorted, old.routes)] == [*map(sorted, new.routes)]:
            new = replace(new, routes=old.routes)
        return str(new)

    options = [{"value": str(card), "label": card_name(card, spoken=True)} for card in TRIBES]
    forms = {
        Kind.DISCOVERY: ([which, *discovery_rows(ordered)], discovery_name),
        Kind.TRIBE: ([which, Choice("tribe", _("Tribe"), options)], lambda values: str(values["tribe"])),
    }
    removal = offers.form("remove card", [which], changing(lambda values: None), _("Remove from the book"), asks=True)
    return {
        f"book {kind}": {
            "title": _("Correct this card"),
            "blocks": [
                offers.form(f"correct {kind}", rows, changing(named), _("Save"), draws=kind is Kind.DISCOVERY),
                buttons(opener(f"book {other}", _("It is the other kind of card"), keeps=True)),
                removal,
            ],
        }
        for (kind, (rows, named)), other in zip(forms.items(), reversed(forms), strict=True)
    }


def in_words(name: str | None) -> str:
    """A name that is no card is shown as it was written."""
    card = _card(name) if name else None
    return sentence(card_name(card, spoken=True)) if card else name or "?"


def _entry(page: BookPage) -> Json:
    card = _card(page.name)
    shown = values_of(card) if isinstance(card, Discovery) else {"tribe": str(card)} if card else {}
    sheet = f"book {card.kind if card else Kind.DISCOVERY}"
    return opener(sheet, in_words(page.name), values={"page": id_of(page), **shown}, picture=f"card/{id_of(page)}")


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
