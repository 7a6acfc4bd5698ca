"""Reads what the player says lies on the table: his card, the dice on it, his claim and his pile."""

from dataclasses import replace
from typing import cast

from mackenzie_engine.cards import Discovery, Kind, Tribe
from mackenzie_engine.dice import Dice
from mackenzie_engine.errors import NoSpaceError
from mackenzie_engine.notation import COLOUR_WORDS, FACE_WORDS, fold, read_card, read_cards, read_dice
from mackenzie_engine.standing import Claim, Expedition, Standing
from mackenzie_table.game.entries import Match
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import Game

NONE_WORDS = ("none", "keine", "keiner", "leer", "empty")


def matching(game: Game, written: dict[str, str]) -> Match:
    """One entry from a form with `card`, `dice`, `claim` and `pile`. An empty line means none."""
    matched = game.with_standing(Standing(empty_rows=game.standing.empty_rows))
    for part, text in written.items():
        if text.strip(" /"):
            matched = matched.with_standing(read_match(matched, part, text).standing)
    pile = ("pile",) if written["pile"].strip() or game.pile_known else ()
    standing = matched.standing.checked()
    return Match(standing, ("expedition", "claim", *pile), _reopens_row(game, standing.expedition))


def _reopens_row(game: Game, expedition: Expedition | None) -> bool:
    return expedition is not None and Kind.DISCOVERY in game.standing.empty_rows


def read_match(game: Game, part: str, text: str) -> Match:
    standing, nothing = game.standing, fold(text) in NONE_WORDS
    if part == "pile" and text:
        return Match(replace(standing, pile=() if nothing else read_cards(text)), ("pile",))
    if part == "claim" and text:
        return Match(replace(standing, claim=None if nothing else _read_claim(text, standing.claim)), ("claim",))
    if part == "card" and text:
        expedition = (
            None if nothing else _with_card(standing.expedition, cast(Discovery, read_card(text, Kind.DISCOVERY)))
        )
    elif part == "dice" and text:
        if standing.expedition is None:
            raise NotNowError(Reason.NO_CARD)
        card = standing.expedition.card
        main, slash, other = ("" if nothing else text).partition("/")
        expedition = (
            Expedition(card, read_dice(main), read_dice(other)) if slash else _laid(card, read_dice(main), True)
        )
    else:
        raise NotNowError(Reason.SET_WHAT)
    return Match(replace(standing, expedition=expedition), ("expedition",), _reopens_row(game, expedition))


def _with_card(old: Expedition | None, card: Discovery) -> Expedition:
    """Keeps the dice that have a place on the new card."""
    if old and old.card.routes == card.routes:
        return replace(old, card=card)
    return _laid(card, old.dice + old.other if old else (), False)


def _laid(card: Discovery, dice: Dice, all_of_them: bool) -> Expedition:
    """On the main route where they fit, and else on the other."""
    expedition = Expedition(card)
    for die in dice:
        rank = next((rank for rank in range(len(card.routes)) if expedition.fits(die, rank, ordered=False)), None)
        if rank is not None and (all_of_them or not expedition.with_die(die, rank).finished):
            expedition = expedition.with_die(die, rank)
        elif all_of_them:
            raise NoSpaceError(die)
    return expedition


def _read_claim(text: str, old: Claim | None) -> Claim:
    """`blue wary t2`, in any order. A part that is left out stays as it is."""
    words = [word for word in fold(text).replace(",", " ").split() if word not in FACE_WORDS and word != "on"]
    named = [COLOUR_WORDS[word] for word in words if word in COLOUR_WORDS] or ([old.colour] if old else [])
    if len(named) != 1:
        raise NotNowError(Reason.CLAIM_FORM)
    rest = " ".join(word for word in words if word not in COLOUR_WORDS)
    return Claim(cast(Tribe, read_card(rest, Kind.TRIBE)) if rest else old.card if old else Tribe(wary=True), named[0])
