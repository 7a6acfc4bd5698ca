"""Reads what the player says lies on the table: his card, the dice on it, his claim and his pile."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, cast

from mackenzie_engine.cards import Card, Discovery, Kind, Tribe
from mackenzie_engine.dice import Dice, Die
from mackenzie_engine.errors import NoSpaceError
from mackenzie_engine.notation import COLOUR_WORDS, FACE_WORDS, fold, read_card, read_cards, read_dice
from mackenzie_engine.standing import Claim, Expedition, Standing
from mackenzie_table.conversation.forms import Field, Form, Values
from mackenzie_table.conversation.replies import Several
from mackenzie_table.conversation.your_side import read_count
from mackenzie_table.game.entries import Count, Match, Yours
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import Game
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import dice_names, name, notation
from mackenzie_table.telling.needs import pool_in_words

NONE_WORDS = ("none", "keine", "keiner", "leer", "empty")
_UNKNOWN = "?"
_SPAN = re.compile(r"\d (to|bis) \d")


def typed_form(game: Game) -> Form:
    """The terminal's form for matching the table. It has a line for each part, and an empty one means none."""
    expedition, claim = game.standing.expedition, game.standing.claim
    dice = [dice_names(lying) for _route, lying in expedition.routes] if expedition else []
    lines = {
        "card": (_("His card"), notation(expedition.card) if expedition else "", _("RRM 4 bird")),
        "dice": (_("Dice on it"), " / ".join(dice) if any(dice[1:]) else "".join(dice), _("red footprints")),
        "claim": (_("On a tribe"), f"{name(claim.colour)} {notation(claim.card)}" if claim else "", _("blue wary t2")),
        "pile": (_("His pile"), ", ".join(map(notation, game.standing.pile)), _("RRM 4 bird, friendly t1")),
    }
    lines["pool"] = _("His pool"), pool_in_words(game.pool), _("3 red, 0 blue")
    if game.yours is not None:
        lines["yours"] = _("Your cards"), ", ".join(map(_written, game.yours)), _("RRM 4 bird, friendly t1")
    fields = [
        Field(part, label, example=_("like {example}", example=like)) for part, (label, _old, like) in lines.items()
    ]
    old = {part: value for part, (_label, value, _like) in lines.items()}

    def make(written: Values) -> Several:
        beside = [part for part in ("pool", "yours") if part in old and written[part] != old[part]]
        others = tuple(read_set(game, part, written[part].strip() or "none") for part in beside)
        his = {part: text for part, text in written.items() if part not in ("pool", "yours")}
        return Several(others if others and his.items() <= old.items() else (his_side(his), *others))

    def his_side(written: Values) -> Match:
        keeps_dice = written["dice"] == old["dice"] and written["card"].strip()
        matched = game.with_standing(Standing(expedition if keeps_dice else None))
        for part, text in written.items():
            if text.strip(" /") and not (part == "dice" and keeps_dice):
                matched = matched.with_standing(read_match(matched, part, text).standing)
        pile = {"pile": matched.standing.pile} if written["pile"].strip() or game.pile_known else {}
        return matching(game, expedition=matched.standing.expedition, claim=matched.standing.claim, **pile)

    note = _("Write what lies on the table. An empty line means none. Dice on his other route come after a slash.")
    return Form("match", fields, make, _("Save"), old, [note])


def matching(game: Game, **parts: Any) -> Match:
    """The entry that makes those parts of his standing so."""
    reopens_row = parts.get("expedition") is not None and Kind.DISCOVERY in game.standing.empty_rows
    return Match(replace(game.standing, **parts), tuple(parts), reopens_row)


def read_set(game: Game, part: str, text: str) -> Match | Count | Yours:
    if part == "pool":  # A colour that is still written as a span has not been counted.
        return read_count(",".join(each for each in text.split(",") if not _SPAN.search(each)))
    if part == "yours" and text:
        return Yours(() if fold(text) in NONE_WORDS else tuple(_read_yours(game, text)))
    return read_match(game, part, text)


def _written(card: Card | Kind) -> str:
    return _UNKNOWN if isinstance(card, Kind) else notation(card)


def _read_yours(game: Game, text: str) -> Iterator[Card | Kind]:
    """A question mark stands for the next of their cards that has no name yet."""
    unknown = iter(card for card in game.yours or () if isinstance(card, Kind))
    for number, known in enumerate(text.split(_UNKNOWN)):
        yield from islice(unknown, bool(number))
        yield from read_cards(known.strip(", ")) if known.strip(", ") else ()


def read_match(game: Game, part: str, text: str) -> Match:
    standing, nothing = game.standing, fold(text) in NONE_WORDS
    match part if text else None:
        case "pile":
            return matching(game, pile=() if nothing else read_cards(text))
        case "claim":
            return matching(game, claim=None if nothing else _read_claim(text, standing.claim))
        case "card" if nothing:
            return matching(game, expedition=None)
        case "card":
            return with_card(game, cast(Discovery, read_card(text, Kind.DISCOVERY)))
        case "dice":
            main, slash, other = ("" if nothing else text).partition("/")
            return with_dice_on_card(game, read_dice(main), read_dice(other) if slash else None)
    raise NotNowError(Reason.SET_WHAT)


def with_card(game: Game, card: Discovery) -> Match:
    """The entry that changes his card. His dice stay on it as far as they fit, which may fill it."""
    old = game.standing.expedition
    if old and old.card.routes == card.routes:
        return matching(game, expedition=replace(old, card=card))
    return matching(game, expedition=_laid(card, old.dice + old.other if old else ())[0])


def with_dice_on_card(game: Game, main: Dice, other: Dice | None) -> Match:
    """The entry that sets the dice on his card. Without `other`, each lies on the first route with a space."""
    if game.standing.expedition is None:
        raise NotNowError(Reason.NO_CARD)
    card = game.standing.expedition.card
    expedition, left_over = _laid(card, main) if other is None else (Expedition(card, main, other), [])
    if left_over:
        raise NoSpaceError(left_over[0])
    return matching(game, expedition=Standing(expedition).checked().expedition)


def _laid(card: Discovery, dice: Dice) -> tuple[Expedition, list[Die]]:
    """Lays dice on a card, the main route first. Also returns those that fit on neither route."""
    expedition, left_over = Expedition(card), []
    for die in dice:
        rank = next((rank for rank in range(len(card.routes)) if expedition.fits(die, rank, ordered=False)), None)
        if rank is None:
            left_over.append(die)
        else:
            expedition = expedition.with_die(die, rank)
    return expedition, left_over


def _read_claim(text: str, old: Claim | None) -> Claim:
    """`blue wary t2`, in any order. A part that is left out stays as it is."""
    words = [word for word in fold(text).replace(",", " ").split() if word not in FACE_WORDS and word != "on"]
    named = [COLOUR_WORDS[word] for word in words if word in COLOUR_WORDS] or ([old.colour] if old else [])
    if len(named) != 1:
        raise NotNowError(Reason.CLAIM_FORM)
    rest = " ".join(word for word in words if word not in COLOUR_WORDS)
    return Claim(cast(Tribe, read_card(rest, Kind.TRIBE)) if rest else old.card if old else Tribe(wary=True), named[0])
