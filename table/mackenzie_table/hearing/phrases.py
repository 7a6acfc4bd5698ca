"""The phrases to listen for: bare answers to what is asked, and commands that start with his name."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from mackenzie_table.game.hearing import Sayable, Topic
from mackenzie_table.hearing import numbers
from mackenzie_table.hearing.meanings import meaning_of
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

# Whisper is shown these as if they had just been said. Whole phrases help it far more than a list of words.
_CARDS = {
    "en": "Two rivers, a mountain, or three mountains, four points, one tepee. One river and two mountains, mammal, "
    "two tepees. Four rivers, plant, a tepee. Fish, bird.",
    "de": "Zwei Flüsse, ein Berg, oder drei Berge, vier Punkte, ein Zelt. Ein Fluss und zwei Berge, Säugetier, "
    "zwei Zelte. Drei Flüsse, Pflanze, ein Tipi. Fisch, Vogel.",
}
_TRIBES = {
    "en": "Friendly, two tepees. Wary, one tepee. None. Wary with three tents. Friendly, a tepee.",
    "de": "Wohlgesonnen, zwei Zelte. Misstrauisch, ein Zelt. Keine. Misstrauisch mit drei Tipis.",
}
_SUMS = {
    "en": "23 points, a fish, two birds, four tepees. Five points, one mammal, a plant, one tepee.",
    "de": "23 Punkte, ein Fisch, zwei Vögel, vier Zelte. Fünf Punkte, ein Säugetier, eine Pflanze, ein Zelt.",
}
_DIE = {
    "en": "Yes. Red journal. No. Horseshoe. Grey native. Blue footprints.",
    "de": "Ja. Rot Tagebuch. Nein. Hufeisen. Grau Ureinwohner. Blau Fußspuren.",
}
_NUMBERS = {"en": "Seven. Zero. Twelve. Eight. Two.", "de": "Sieben. Null. Zwölf. Acht. Zwei."}
_DICE = {
    "en": "MacKenzie, red footprints, blue journal, grey native. MacKenzie, grey is a horseshoe. "
    "MacKenzie, I took his tribe. MacKenzie, end the game.",
    "de": "MacKenzie, rot Fußspuren, blau Tagebuch, grau Ureinwohner. MacKenzie, grau ist ein Hufeisen. "
    "MacKenzie, ich habe seinen Stamm genommen. MacKenzie, Ende.",
}
_COMMANDS = {"en": "MacKenzie, undo. MacKenzie, roll for him.", "de": "MacKenzie, zurück. MacKenzie, würfle für ihn."}
_PROMPTS = {
    Topic.DISCOVERY: _CARDS,
    Topic.TRIBE: _TRIBES,
    Topic.DIE: _DIE,
    Topic.LACKING_DICE: _DIE,
    Topic.NUMBER: _NUMBERS,
    **dict.fromkeys((Topic.DISCOVERY_DETAILS, Topic.TRIBE_DETAILS, Topic.MY_TOTALS, Topic.HIS_TOTALS), _SUMS),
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
    words = next((prompt for topic, prompt in _PROMPTS.items() if topic in answers), _DICE)
    return Phrases(start, language, f"{_COMMANDS[language]} {words[language]}", meaning_of)


def may_go_on(entry: str) -> bool:
    """A card without its points, or totals without their tepees, is often still being read off."""
    return bool(re.search(r"[RM]$|wary$|friendly$|^(end|his|missing) (?!.* t\d)", entry))


def _either(topics: Iterable[Topic]) -> str:
    return " | ".join(_RULES[topic] for topic in sorted(topics))
