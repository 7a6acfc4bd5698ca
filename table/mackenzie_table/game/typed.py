"""Reads a line that the player typed."""

import re
from contextlib import suppress

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import Dice, Die
from mackenzie_engine.errors import AmbiguousCardError, MissingDieError, NotACardError, NotADieError, RuleError
from mackenzie_engine.notation import COLOUR_WORDS, FACE_WORDS, fold, read_card, read_cards, read_dice, read_totals
from mackenzie_engine.score import Totals
from mackenzie_table.game.commands import GameCommand, Missing, NameCard, TypedDice, Yes
from mackenzie_table.game.entries import Answer, Configure, Correct, Detail, End, His, Roll
from mackenzie_table.game.matching import NONE_WORDS, read_match
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.scoring import lacking
from mackenzie_table.game.state import About, Game

MAX_LINE = 20_000
_LONGEST_PREVIEW, _LONGEST_WORD = 300, 16
_COMMANDS = ("correct", "set", "end", "his", "missing", "dice-only")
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
    "ja": "yes",
    "an": "on",
    "aus": "off",
}


def _split(text: str) -> tuple[str, str]:
    word, rest = (*text.split(maxsplit=1), "", "")[:2]
    return _GERMAN.get(fold(word), fold(word)), rest.strip()


def read_command(line: str, game: Game) -> GameCommand:
    """Single words, such as `undo`, stand in the table of actions."""
    if len(line) > MAX_LINE:
        raise NotNowError(Reason.LINE_TOO_LONG, count=MAX_LINE)
    word, rest = _split(line)
    match word, bool(rest):
        case "missing", True:
            return Missing(read_totals(rest if lacking(game).points or rest[0].isdecimal() else f"0 {rest}"))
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


def _read_answer(line: str, word: str, game: Game) -> GameCommand:
    if word == "yes" and (game.doubt or game.needs):
        return Yes()
    if game.doubt and fold(line) in FACE_WORDS:
        return TypedDice((Die(game.doubt.unsure[0], FACE_WORDS[fold(line)]),))
    if game.doubt or word.strip(",:") in COLOUR_WORDS or word in FACE_WORDS:
        return TypedDice(_some_dice(line))
    if game.needs:
        return Answer(() if fold(line) in NONE_WORDS else read_cards(line, game.needs) or (read_card(line),))
    if game.question is About.TOTALS:
        return His(read_totals(line))
    if game.question is About.CARD and game.incomplete:
        return Detail(completed(game.incomplete, line))
    raise NotNowError(Reason.NOT_UNDERSTOOD)


def first_words(about: About | None) -> set[str]:
    """What a line can begin with, apart from a digit and the table of actions' words."""
    words = {*_COMMANDS, *_GERMAN, *COLOUR_WORDS, *FACE_WORDS, *NONE_WORDS, "yes"}
    counts = {"a", "one", "two", "three", "six", "seven", "ein", "drei", "vier"}
    return words | counts if about is About.DISCOVERY else words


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
    rest = f"t{line.strip()}" if card.kind is Kind.TRIBE and line.strip().isdecimal() else line
    # A route letter would lengthen the known route, so such a line is the whole card.
    for text in (line, f"{card} {rest}") if rest is line else (f"{card} {rest}",):
        try:
            whole = read_card(text, card.kind)
        except AmbiguousCardError:
            raise
        except RuleError:
            continue
        if whole.complete:
            return whole
        raise NotNowError(Reason.STILL_INCOMPLETE, card=whole)
    raise NotACardError(line.strip())


def cards_so_far(line: str, kind: Kind | None) -> list[Card]:
    """Those that can be read of a line that is still being typed."""
    line = re.sub(r"^#\d", "", line)[:_LONGEST_PREVIEW]
    for end in range(len(line), max(len(line) - _LONGEST_WORD, 0), -1):
        with suppress(RuleError):
            return list(read_cards(line[:end], kind))
    return []


def card_named(line: str) -> str:
    """The one name under which the book keeps a card, however it is typed."""
    return str(read_card(line))
