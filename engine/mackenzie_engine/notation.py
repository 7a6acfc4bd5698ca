"""Reads dice, cards and totals as people type them, in English or German. `str` writes them."""

import re
import unicodedata
from typing import TypeVar

from mackenzie_engine.cards import MOUNTAIN, RIVER, Card, Discovery, Kind, Species, Tribe
from mackenzie_engine.dice import Colour, Dice, Die, Face
from mackenzie_engine.errors import NotACardError, NotADieError, NotATotalError, TooLargeError, WrongKindError
from mackenzie_engine.score import Totals

MAX_ROUTE, MAX_NUMBER, MAX_CARDS = 30, 9999, 1000

_MAX_TEXT = 5000

_T = TypeVar("_T")


def _words(spellings: dict[_T, str]) -> dict[str, _T]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


COLOUR_WORDS = _words(
    {
        Colour.RED: "red rot rote roter rotes",
        Colour.BLUE: "blue blau blaue blauer blaues",
        Colour.GREY: "grey gray grau graue grauer graues",
        Colour.YELLOW: "yellow gelb gelbe gelber gelbes",
        Colour.WHITE: "white weiss weisse weisser weisses",
    }
)
FACE_WORDS = _words(
    {
        Face.FOOTPRINTS: "footprints footprint feet fussspuren fussspur fusspuren",
        Face.HORSESHOE: "horseshoe horseshoes hufeisen",
        Face.JOURNAL: "journal journals abc tagebuch",
        Face.NATIVE: "native natives ureinwohner",
    }
)
SPECIES_WORDS = _words(
    {
        Species.FISH: "fish fisch fische",
        Species.BIRD: "bird birds vogel voegel",
        Species.MAMMAL: "mammal mammals saugetier saugetiere saeugetier saeugetiere",
        Species.PLANT: "plant plants pflanze pflanzen",
    }
)
# A card is reduced to one letter a word, so that a regular expression can check its shape.
_SPECIES_LETTERS = dict(zip(Species, "abcd", strict=True))
_CARD_WORDS = {word: _SPECIES_LETTERS[species] for word, species in SPECIES_WORDS.items()} | _words(
    {
        RIVER: "r f river rivers fluss flusse fluesse",
        MOUNTAIN: "m b mountain mountains berg berge",
        "t": "t z",
        "T": "tepee tepees tipi tipis zelt zelte",
        "F": "friendly wohlgesonnen freundlich",
        "W": "wary misstrauisch",
        "P": "point points punkt punkte",
        "/": "/",
    }
)
_TOKEN = re.compile(r"\s*(?:([0-9]+)|(" + "|".join(sorted(_CARD_WORDS, key=len, reverse=True)) + "))")
_ROUTE = r"(?:(?:[0-9]+ )?[RM] )+"
_DISCOVERY = re.compile(rf"({_ROUTE}(?:/ {_ROUTE})?)(?:([0-9]+) (?:P )?)?(?:([a-d]) )?")
_SHORTENED_SPECIES = re.compile(r"[rmfb/ ]*[rmfb]{2} +[0-9]+ *[fbm]( *[tz] *[0-9]+)?")
"""`RRM 4 b` is more likely a bird than four more mountains, so it is not guessed at."""
_TEPEES = re.compile(r"(?<![^ ])(?:[tT] ([0-9]+)|([0-9]+) T(?! [0-9])) ")


def fold(text: str) -> str:
    """Lower case, with no accents and no space around it."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf")).strip()


def read_dice(text: str) -> Dice:
    words = re.findall(r"[^\s,;:.]+", fold(text))
    words = [word for word in words if word not in ("and", "und")]
    dice = []
    for start in range(0, len(words), 2):
        pair = words[start : start + 2]
        colour, face = pair[:: 1 if pair[0] in COLOUR_WORDS else -1] if len(pair) == 2 else ("", "")
        if colour not in COLOUR_WORDS or face not in FACE_WORDS:
            raise NotADieError(" ".join(pair))
        dice.append(Die(COLOUR_WORDS[colour], FACE_WORDS[face]))
    return tuple(dice)


def read_die(text: str) -> Die:
    dice = read_dice(text)
    if len(dice) != 1:
        raise NotADieError(text)
    return dice[0]


def _reduced(text: str) -> tuple[str, int | None] | None:
    """The text's letters and numbers, each followed by a space, and apart from them its tepees."""
    if len(text) > _MAX_TEXT:
        raise TooLargeError(text)
    rest, place, reduced = fold(text), 0, ""
    while place < len(rest):
        token = _TOKEN.match(rest, place)
        if token is None:
            return None
        if token[1] and (len(token[1]) > 9 or int(token[1]) > MAX_NUMBER):
            raise TooLargeError(token[1])
        reduced, place = f"{reduced}{token[1] or _CARD_WORDS[token[2]]} ", token.end()
    tepees = _TEPEES.search(reduced)
    return (_TEPEES.sub("", reduced, 1), int(tepees[1] or tepees[2])) if tepees else (reduced, None)


def _species(letter: str) -> Species:
    return list(Species)["abcd".index(letter)]


def read_card(text: str, kind: Kind | None = None) -> Card:
    shape, tepees = _reduced(text) or ("", None)
    card: Card
    if _SHORTENED_SPECIES.fullmatch(fold(text)):
        raise NotACardError(text.strip())
    if shape in ("F ", "1 ", "W ", "2 "):
        card = Tribe(shape in ("W ", "2 "), tepees)
    elif found := _DISCOVERY.fullmatch(re.sub(r"([a-d] )([0-9]+ (?:P )?)$", r"\2\1", shape)):
        routes = tuple(_route(written, text) for written in found[1].split("/"))
        points = int(found[2] or 0) if found[2] or found[3] or tepees is not None else None
        card = Discovery(routes, points, _species(found[3]) if found[3] else None, tepees or 0)
    else:
        raise NotACardError(text.strip())
    if kind not in (None, card.kind):
        raise WrongKindError(card)
    return card


def _route(shape: str, text: str) -> str:
    runs = [(int(count or 1), space) for count, space in re.findall(r"(?:([0-9]+) )?([RM])", shape)]
    length = sum(count for count, _ in runs)
    if length > MAX_ROUTE:
        raise TooLargeError(text.strip())
    if not length:
        raise NotACardError(text.strip())
    return "".join(count * space for count, space in runs)


def read_cards(text: str, kind: Kind | None = None) -> tuple[Card, ...]:
    written = [part for part in re.split("[,;]", text) if part.strip()]
    if len(written) > MAX_CARDS:
        raise TooLargeError(text)
    return tuple(read_card(part, kind) for part in written)


def read_totals(text: str) -> Totals:
    """`23 fish bird bird t4`, or `23 fish 2 birds t4`."""
    shape, tepees = _reduced(text.replace(",", " ")) or ("", None)
    found = re.fullmatch(r"([0-9]+) (?:P )?((?:(?:[0-9]+ )?[a-d] )*)", shape)
    if not found:
        raise NotATotalError(text.strip())
    counted = [(int(count or 1), letter) for count, letter in re.findall(r"(?:([0-9]+) )?([a-d])", found[2])]
    if sum(count for count, _ in counted) > MAX_CARDS:
        raise TooLargeError(text.strip())
    return Totals(
        int(found[1]), tuple(_species(letter) for count, letter in counted for _ in range(count)), tepees or 0
    )
