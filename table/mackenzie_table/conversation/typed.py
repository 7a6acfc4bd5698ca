"""Reads a line that the player typed."""

import re
from collections.abc import Sequence
from contextlib import suppress

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import Dice
from mackenzie_engine.errors import NotADieError, RuleError
from mackenzie_engine.notation import COLOUR_WORDS, FACE_WORDS, fold, read_card, read_cards, read_dice, read_totals
from mackenzie_engine.score import Totals
from mackenzie_table.conversation.matching import NONE_WORDS, read_set
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.replies import (
    CardChange,
    ChangeYours,
    EndGame,
    GivenDice,
    Inquiry,
    Missing,
    NameAhead,
    No,
    Reply,
    Request,
    RollForHim,
    Unfinished,
    WrongCard,
    Yes,
)
from mackenzie_table.game.entries import Configure, Correct, End, His, Lost, NameCard, SoFar, Undo
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.scoring import lacking
from mackenzie_table.game.state import Game

MAX_LINE = 20_000
_LONGEST_PREVIEW, _LONGEST_WORD = 300, 16
_SPELLINGS: dict[Reply, str] = {
    Yes(): "yes ja",
    No(): "no nein",
    Lost(): "lost verloren",
    RollForHim(): "roll wurfeln",
    Undo(): "undo zuruck",
    WrongCard(): "wrong falsch",
    NameAhead(): "name benennen",
    EndGame(): "scoring wertung",
    Inquiry.SCORE: "score spielstand",
    Inquiry.WHY: "why why? warum warum?",
    Inquiry.CARD: "card karte",
    Inquiry.NEEDS: "needs bedarf",
    Inquiry.DECK: "deck",
    Request.HELP: "help hilfe ?",
    Request.REPEAT: "repeat nochmal",
    Request.EXPLAIN: "explain erklare erklaren",
    Request.HUSH: "stop stopp",
    Request.MUTE: "mute stumm",
    Request.RELIGHT: "relight licht",
    Request.SERVE_PAGE: "phone handy",
    Request.REPORT: "report bericht",
    Request.QUIT: "quit beenden",
}
SINGLE_WORDS = {word: reply for reply, words in _SPELLINGS.items() for word in words.split()}
_COMMANDS = ("correct", "set", "end", "his", "missing", "dice-only", "yours", "unfinished")
_GERMAN = {
    "korrigiere": "correct",
    "setze": "set",
    "fehlend": "missing",
    "ende": "end",
    "seine": "his",
    "karte": "card",
    "wurfel": "dice",
    "anspruch": "claim",
    "stapel": "pile",
    "vorrat": "pool",
    "meine": "yours",
    "unfertig": "unfinished",
    "dazu": "add",
    "weg": "remove",
    "geben": "give",
    "nehmen": "take",
    "an": "on",
    "aus": "off",
}


def read_line(line: str, questions: Sequence[Question]) -> Reply:
    """A command if it is one, and else the answer to the first of the open questions that can read it."""
    if len(line) > MAX_LINE:
        raise NotNowError(Reason.LINE_TOO_LONG, count=MAX_LINE)
    line = line.strip()
    answers = (question.read(line) for question in questions)
    reply = SINGLE_WORDS.get(fold(line)) or _read_command(line, questions[0].game) or next(filter(None, answers), None)
    if reply:
        return reply
    if begins_with_a_die(line):
        return GivenDice(some_dice(line))
    raise NotNowError(Reason.NOT_UNDERSTOOD)


def _split(text: str) -> tuple[str, str]:
    word, rest = (*text.split(maxsplit=1), "", "")[:2]
    return _GERMAN.get(fold(word), fold(word)), rest.strip()


def _read_command(line: str, game: Game) -> Reply | None:
    word, rest = _split(line)
    match word, bool(rest):
        case "yes" | "ja", _:
            return Yes()
        case "missing", True:
            return Missing(read_totals(rest if lacking(game).points or rest[0].isdecimal() else f"0 {rest}"))
        case "correct", _:
            return Correct(some_dice(rest))
        case "set", _:
            return read_set(game, *_split(rest))
        case "end", _:
            return End(read_totals(rest) if rest else game.your_totals or Totals())
        case "his", _:
            return His(read_totals(rest))
        case "dice-only", _ if _split(rest)[0] in ("on", "off", ""):
            return Configure(game.rules, _split(rest)[0] != "off")
        case "yours", True if rest[0].isdecimal():
            return SoFar(read_totals(rest))
        case "yours", _:
            how, card = _split(rest)
            if how not in tuple(CardChange) or not card:
                raise NotNowError(Reason.YOURS_FORM)
            return ChangeYours(CardChange(how), read_card(card))
        case "unfinished", True:
            return Unfinished(read_cards(rest, Kind.DISCOVERY), scores=True)
        case "score", True if fold(rest) == "the game":
            return EndGame()
        case _, True if re.fullmatch("#[1-9]", word):
            return NameCard(int(word[1]) - 1, read_card(rest, game.needs))
    return None


def begins_with_a_die(line: str) -> bool:
    word = _split(line)[0]
    return word.strip(",:") in COLOUR_WORDS or word in FACE_WORDS


def some_dice(text: str) -> Dice:
    dice = read_dice(text)
    if not dice:
        raise NotADieError(text)
    return dice


def first_words(kind: Kind | None) -> set[str]:
    """What a line can begin with, apart from a digit, while a card of that kind is asked for."""
    words = {*SINGLE_WORDS, *_COMMANDS, *_GERMAN, *COLOUR_WORDS, *FACE_WORDS, *NONE_WORDS}
    counts = {"a", "one", "two", "three", "six", "seven", "ein", "drei", "vier"}
    return words | counts if kind is Kind.DISCOVERY else words


def cards_so_far(line: str, kind: Kind | None) -> list[Card]:
    """Those that can be read of a line that is still being typed."""
    line = re.sub(r"^#\d", "", line)[:_LONGEST_PREVIEW]
    for end in range(len(line), max(len(line) - _LONGEST_WORD, 0), -1):
        with suppress(RuleError):
            return list(read_cards(line[:end], kind))
    return []
