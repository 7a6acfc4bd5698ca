"""Reads a line that the player typed."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from mackenzie_engine.cards import Card, Discovery, Kind, Tribe
from mackenzie_engine.dice import Dice, Die
from mackenzie_engine.errors import MissingDieError, NoSpaceError, NotACardError, NotADieError, RuleError
from mackenzie_engine.notation import COLOUR_WORDS, FACE_WORDS, fold, read_card, read_cards, read_dice, read_totals
from mackenzie_engine.score import Totals
from mackenzie_engine.standing import Claim, Expedition, Standing
from mackenzie_table.entries import Answer, Configure, Correct, Detail, End, Entry, His, Lost, Match, Roll, Undo
from mackenzie_table.game import About, Game, NotNowError
from mackenzie_table.language import _
from mackenzie_table.words import status
from mackenzie_table.words.names import card_name

MAX_LINE = 20_000
_NONE = ("none", "keine", "keiner", "leer", "empty")
_GERMAN = {
    "wurfeln": "roll",
    "korrigiere": "correct",
    "setze": "set",
    "zuruck": "undo",
    "verloren": "lost",
    "ende": "end",
    "seine": "his",
    "karte": "card",
    "wurfel": "dice",
    "anspruch": "claim",
    "stapel": "pile",
    "ja": "yes",
    "an": "on",
    "aus": "off",
}


@dataclass(frozen=True)
class RollForHim: ...


@dataclass(frozen=True)
class TypedDice:
    """A roll, the answer about a die, or the die that a near miss lacks."""

    dice: Dice


@dataclass(frozen=True)
class NameCard:
    """Says what an unknown card in the row is."""

    slot: int
    card: Card


Command = Entry | RollForHim | TypedDice | NameCard


def _split(text: str) -> tuple[str, str]:
    word, rest = (*text.split(maxsplit=1), "", "")[:2]
    return _GERMAN.get(fold(word), fold(word)), rest.strip()


def read_command(line: str, game: Game) -> Command:
    if len(line) > MAX_LINE:
        raise NotNowError(_("The line is longer than {count} characters.", count=MAX_LINE))
    word, rest = _split(line)
    match word, bool(rest):
        case "roll", False:
            return RollForHim()
        case "undo", False:
            return Undo()
        case "lost", False:
            return Lost()
        case "correct", _:
            return Correct(_some_dice(rest))
        case "set", _:
            return read_match(game, *_split(rest))
        case "end", _:
            return End(read_totals(rest) if rest else Totals())
        case "his", _:
            return His(read_totals(rest))
        case "dice-only", _ if _split(rest)[0] in ("on", "off", ""):
            return Configure(game.rules, _split(rest)[0] != "off")
        case _, True if game.needs and re.fullmatch("#[1-9]", word):
            return NameCard(int(word[1]) - 1, read_card(rest, game.needs))
    return _read_answer(line, word, game)


def _read_answer(line: str, word: str, game: Game) -> Command:
    if game.doubt and (word == "yes" or fold(line) in FACE_WORDS):
        guess = next(die for die in game.doubt.dice if die.colour is game.doubt.unsure[0])
        return TypedDice((Die(guess.colour, FACE_WORDS.get(fold(line), guess.face)),))
    if game.doubt or word.strip(",:") in COLOUR_WORDS or word in FACE_WORDS:
        return TypedDice(_some_dice(line))
    if game.needs:
        return Answer(() if fold(line) in _NONE else read_cards(line, game.needs) or (read_card(line),))
    if game.question is About.TOTALS:
        return His(read_totals(line))
    if game.question is About.CARD and game.incomplete:
        return Detail(completed(game.incomplete, line))
    raise NotNowError(_("I do not understand that.") + " " + status.entries())


def typed_roll(dice: Dice, game: Game) -> Roll:
    """It may be short of one die, for a colour that is not to be had."""
    game.standing.check_roll(dice)
    missing = [colour for colour in game.standing.rollable if colour not in (die.colour for die in dice)]
    if len(missing) > 1:
        raise MissingDieError(missing[0])
    return Roll(dice)


def _some_dice(text: str) -> Dice:
    dice = read_dice(text)
    if not dice:
        raise NotADieError(text)
    return dice


def completed(card: Card, line: str) -> Card:
    """Takes the whole card, or only what it lacks."""
    lacking = f"t{line.strip()}" if card.kind is Kind.TRIBE and line.strip().isdecimal() else line
    # A route letter would lengthen the known route, so such a line is the whole card.
    for text in (line, f"{card} {lacking}") if lacking is line else (f"{card} {lacking}",):
        try:
            whole = read_card(text, card.kind)
        except RuleError:
            continue
        if whole.complete:
            return whole
        raise NotNowError(_("{card} still lacks its details.", card=card_name(whole)))
    raise NotACardError(line.strip())


def cards_so_far(line: str, kind: Kind | None) -> list[Card]:
    """Those that can be read of a line that is still being typed."""
    cards = []
    for part in re.sub(r"^#\d", "", line).split(",")[:6]:
        for end in range(len(part), max(len(part) - 14, 0), -1):
            with suppress(RuleError):
                cards.append(read_card(part[:end], kind))
                break
    return cards


def card_named(line: str) -> str:
    """The one name under which the book keeps a card, however it is typed."""
    return str(read_card(line))


def ending(game: Game, pile: list[str], his: str, own: str) -> list[Entry]:
    """The entries that end a game, from a form with a line for each card on his pile, or with his totals."""
    player = read_totals(own)
    if his.strip():
        return [End(player), His(read_totals(his))]
    if game.dice_only or not game.pile_known:
        raise NotNowError(_("What is on his pile? Give its points, species and tepees."))
    lines = [(old, text) for old, text in zip(game.standing.pile, pile, strict=True) if text.strip()]
    cards = tuple(completed(old, text) for old, text in lines)
    if (
        game.his_totals
        or len(cards) < len(pile)
        or any(old.complete and old != new for (old, _text), new in zip(lines, cards, strict=True))
    ):
        return [Match(replace(game.standing, pile=cards), ("pile",)), End(player)]
    return [End(player), *(Detail(new) for old, new in zip(game.standing.pile, cards, strict=True) if not old.complete)]


def matching(game: Game, written: dict[str, str]) -> Match:
    """One entry from a form with `card`, `dice`, `claim` and `pile`. An empty line means none."""
    matched = game.with_standing(Standing(empty_rows=game.standing.empty_rows))
    for part, text in written.items():
        if text.strip(" /"):
            matched = matched.with_standing(read_match(matched, part, text).standing)
    return Match(
        matched.standing.checked(),
        ("expedition", "claim", "pile") if written["pile"].strip() or game.pile_known else ("expedition", "claim"),
    )


def read_match(game: Game, part: str, text: str) -> Match:
    standing, nothing = game.standing, fold(text) in _NONE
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
            raise NotNowError(_("He has no card."))
        card = standing.expedition.card
        main, slash, other = ("" if nothing else text).partition("/")
        expedition = (
            Expedition(card, read_dice(main), read_dice(other)) if slash else _laid(card, read_dice(main), True)
        )
    else:
        raise NotNowError(_("Say what to set: card, dice, claim or pile, and then its value or none."))
    return Match(replace(standing, expedition=expedition), ("expedition",))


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
        raise NotNowError(_("Give the claim as his die's colour and the tribe, like blue wary t2."))
    rest = " ".join(word for word in words if word not in COLOUR_WORDS)
    return Claim(cast(Tribe, read_card(rest, Kind.TRIBE)) if rest else old.card if old else Tribe(wary=True), named[0])
