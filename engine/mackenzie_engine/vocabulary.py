"""The English and German words for dice and cards, and the tokenizer for typed text."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from mackenzie_engine.cards import MOUNTAIN, RIVER, Species
from mackenzie_engine.dice import Colour, Face
from mackenzie_engine.errors import TooLargeError

MAX_ROUTE = 30
MAX_NUMBER = 9999
MAX_CARDS = 1000

_T = TypeVar("_T")


class Role(Enum):
    NUMBER = auto()
    SPACE = auto()
    """A river or a mountain."""
    OR = auto()
    POINTS = auto()
    SPECIES = auto()
    TEPEES = auto()
    FRIENDLY = auto()
    WARY = auto()
    AND = auto()
    COMMA = auto()
    SEMICOLON = auto()
    UNKNOWN = auto()
    EDGE = auto()
    """Stands for the position before the first token or after the last."""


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
_SPACE_WORDS = _words(
    {
        RIVER: "r f river rivers fluss flusse fluesse",
        MOUNTAIN: "m b mountain mountains berg berge",
    }
)
_NUMBER_WORDS = _words(
    {
        0: "zero no null kein keine keinen",
        1: "one a an eins ein eine einen einem einer",
        2: "two zwei zwo",
        3: "three drei",
        4: "four vier",
        5: "five funf fuenf",
        6: "six sechs",
        7: "seven sieben",
        8: "eight acht",
        9: "nine neun",
        10: "ten zehn",
        11: "eleven elf",
        12: "twelve zwolf zwoelf",
    }
)
_PLURALS = {"rivers", "flusse", "fluesse", "mountains", "berge", "tepees", "teepees", "tipis", "zelte", "zelten"}

# These need no space around them, as in `rrm4bird`.
_JOINABLE = _words(
    {
        Role.SPACE: " ".join(_SPACE_WORDS),
        Role.SPECIES: " ".join(SPECIES_WORDS),
        Role.TEPEES: "t z tepee tepees teepee teepees tipi tipis zelt zelte zelten",
        Role.POINTS: "point points punkt punkte punkten",
        Role.FRIENDLY: "friendly wohlgesonnen freundlich",
        Role.WARY: "wary misstrauisch",
        Role.OR: "/",
        Role.AND: "& +",
        Role.COMMA: ",",
        Role.SEMICOLON: ";",
    }
)
# These count only as whole words, since a typo would often contain one.
_WHOLE = _words(
    {
        Role.NUMBER: " ".join(_NUMBER_WORDS),
        Role.POINTS: "p pt pts pkt vp siegpunkt siegpunkte",
        Role.OR: "or oder",
        Role.AND: "and und with mit",
    }
)
_ANY_WHOLE = "|".join(_WHOLE)
_ANY_JOINABLE = "|".join(map(re.escape, sorted(_JOINABLE, key=len, reverse=True)))
# Brackets are passed over, because a card is spoken and shown as `wary (2 tepees)`.
_TOKEN = re.compile(rf"[0-9]+|(?:{_ANY_WHOLE})(?![a-z])|{_ANY_JOINABLE}|[a-z]+|[^\s()]")


@dataclass(frozen=True)
class Token:
    role: Role
    text: str = ""
    glued: bool = False
    """True if it follows the previous token with no space between."""

    @property
    def number(self) -> int:
        return _NUMBER_WORDS[self.text] if self.is_word else int(self.text)

    @property
    def space(self) -> str:
        return _SPACE_WORDS[self.text]

    @property
    def is_word(self) -> bool:
        """Whether it is a whole word, and not digits or a single letter."""
        return self.text in _NUMBER_WORDS or (self.text.isalpha() and len(self.text) > 1)

    @property
    def is_plural(self) -> bool:
        return self.text in _PLURALS


Tokens = list[Token]


def at(tokens: Tokens, index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else Token(Role.EDGE)


def fold(text: str) -> str:
    """Lower case, with no accents and no space around it."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf")).strip()


def tokens_of(text: str) -> Tokens:
    tokens: Tokens = []
    last_end = -1
    for found in _TOKEN.finditer(fold(text).removesuffix(".")):
        glued = found.start() == last_end
        is_end_of_word = glued and tokens[-1].text.isalpha()
        role = Role.UNKNOWN if is_end_of_word and found[0] in _WHOLE else _role(found[0])
        tokens.append(Token(role, found[0], glued))
        last_end = found.end()
    return tokens


def _role(word: str) -> Role:
    if not (word.isascii() and word.isdigit()):
        return _JOINABLE.get(word) or _WHOLE.get(word) or Role.UNKNOWN
    if len(word) > 9 or int(word) > MAX_NUMBER:
        raise TooLargeError(word)
    return Role.NUMBER
