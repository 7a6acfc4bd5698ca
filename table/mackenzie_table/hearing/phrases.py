"""The phrases to listen for: bare answers to what is asked, and commands that start with his name."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from mackenzie_table.game.hearing import Sayable, Topic
from mackenzie_table.hearing import numbers
from mackenzie_table.hearing.meanings import meaning_of
from mackenzie_table.hearing.prompts import prompts_for
from mackenzie_voice.grammar import Grammar
from mackenzie_voice.matching import Phrases

_RULES = {
    Topic.DISCOVERY: "<discovery answer>",
    Topic.TRIBE: "<tribe answer>",
    Topic.DISCOVERY_IN_ROW: "<discovery in row>",
    Topic.TRIBE_IN_ROW: "<tribe in row>",
    Topic.DIE: "<die answer>",
    Topic.LACKING_DICE: "<dice>",
    Topic.NUMBER: "<number answer>",
    Topic.DISCOVERY_DETAILS: "<discovery details>",
    Topic.TRIBE_DETAILS: "<tribe details>",
    Topic.MISSING: "<sums missing>",
    Topic.MY_TOTALS: "<my totals>",
    Topic.HIS_TOTALS: "<his totals>",
    Topic.YES: "<yes>",
    Topic.NO: "<refusal>",
    Topic.ROLL: "<roll> | <roll for him> {roll}",
    Topic.CORRECT: "<correction>",
    Topic.LOST: "<lost> {lost}",
    Topic.UNDO: "<undo> {undo}",
    Topic.END: "<ending>",
    Topic.HIS_PILE: "<his pile>",
    Topic.START: "<start> {start}",
    Topic.REQUEST: "<repeat> {repeat} | <explain> {explain} | <help> {help} | <mute> {mute} | <relight> {relight}",
}


@cache
def _grammar(language: str) -> Grammar:
    folder = files("mackenzie_table.hearing")
    texts = [(folder / f"{name}.jsgf").read_text(encoding="utf-8") for name in ("game", language)]
    return Grammar("\n".join([*texts, numbers.rules(language)]))


@cache
def phrases_for(sayable: Sayable, language: str) -> Phrases:
    """An answer may start with his name too."""
    answers, commands = sayable.answers, sayable.commands
    ways = [f"<name> <aside>* [<please>] ({_either(answers | commands)})"]
    ways += [_either(answers)] if answers else []
    start = _grammar(language).start(f"<aside>* ({' | '.join(ways)}) [<please>]")
    return Phrases(start, language, prompts_for(answers, language), meaning_of)


def may_go_on(entry: str) -> bool:
    """A card without its points, or totals without their tepees, is often still being read off."""
    return bool(re.search(r"[RM]$|wary$|friendly$|^(end|his|missing) (?!.* t\d)", entry))


def starts_another(old: str, new: str) -> bool:
    """One card has become a row, or a row has grown."""
    return new.count(",") > old.count(",") and bool(re.match("[RM]|wary|friendly", new))


def _either(topics: Iterable[Topic]) -> str:
    return " | ".join(_RULES[topic] for topic in sorted(topics))
