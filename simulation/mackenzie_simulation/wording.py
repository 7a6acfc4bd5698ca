"""How a player might put a card, a roll or a result into words."""

import random
from collections import Counter
from itertools import groupby

from mackenzie_engine.cards import Card, Discovery, Tribe
from mackenzie_engine.dice import Die
from mackenzie_engine.score import Totals

_SINGULAR_AND_PLURAL = {
    "en": {
        "R": ("one river|a river", "rivers"),
        "M": ("one mountain|a mountain", "mountains"),
        "points": ("one point", "points"),
        "tepees": ("one tepee|a tepee|one tent", "tepees|tents"),
        "fish": ("a fish|one fish", "fish"),
        "bird": ("a bird|one bird", "birds"),
        "mammal": ("a mammal|one mammal", "mammals"),
        "plant": ("a plant|one plant", "plants"),
    },
    "de": {
        "R": ("ein Fluss", "Flüsse"),
        "M": ("ein Berg", "Berge"),
        "points": ("ein Punkt", "Punkte"),
        "tepees": ("ein Zelt|ein Tipi", "Zelte|Tipis"),
        "fish": ("ein Fisch", "Fische"),
        "bird": ("ein Vogel", "Vögel"),
        "mammal": ("ein Säugetier", "Säugetiere"),
        "plant": ("eine Pflanze", "Pflanzen"),
    },
}
_GERMAN = {
    "fish": "Fisch", "bird": "Vogel", "mammal": "Säugetier", "plant": "Pflanze",
    "wary": "misstrauisch", "friendly": "wohlgesonnen", "red": "rot", "blue": "blau", "grey": "grau",
    "footprints": "Fußspuren", "horseshoe": "Hufeisen", "journal": "Tagebuch", "native": "Ureinwohner",
    "or": "oder", "and": "und", "with": "mit", "is": "ist", "none": "keine", "yes": "ja", "no": "nein",
    "unfinished": "unfertig",
    "MacKenzie": "Mäckensi",  # Spelled so that a German voice pronounces it.
}  # fmt: skip
COMMANDS = {
    "en": {"lost": "I took your tribe", "end": "the end|end the game", "start": "start"},
    "de": {"lost": "ich habe deinen Stamm genommen", "end": "das Spiel ist aus", "start": "Start"},
}


class Wording:
    def __init__(self, language: str, seed: str) -> None:
        self.language, self.chance = language, random.Random(seed)

    def word(self, english: str) -> str:
        return _GERMAN[english] if self.language == "de" else english

    def to_him(self, words: str) -> str:
        return f"{self.word('MacKenzie')}, {words}"

    def command(self, alternatives: str) -> str:
        return self.to_him(self.chance.choice(alternatives.split("|")))

    def card(self, card: Card) -> str:
        return self._tribe(card) if isinstance(card, Tribe) else self._discovery(card)

    def dice(self, *dice: Die) -> str:
        return ", ".join(f"{self.word(die.colour)} {self.word(die.face)}" for die in dice)

    def totals(self, totals: Totals) -> str:
        species = (self._counted(count, kind) for kind, count in Counter(totals.species).items())
        tepees = [self._counted(totals.tepees, "tepees")] if totals.tepees else []
        return ", ".join([self._counted(totals.points, "points"), *species, *tepees])

    def _counted(self, count: int, thing: str) -> str:
        one, several = (self.chance.choice(words.split("|")) for words in _SINGULAR_AND_PLURAL[self.language][thing])
        return one if count == 1 else f"{count} {several}"

    def _discovery(self, card: Discovery) -> str:
        joint = self.chance.choice([", ", f" {self.word('and')} "])
        routes = (
            joint.join(self._counted(len(list(stretch)), space) for space, stretch in groupby(route))
            for route in card.routes
        )
        parts = [f", {self.word('or')} ".join(routes)]
        if card.points or (card.complete and not card.species):
            parts.append(self._counted(card.points or 0, "points"))
        parts += [self.word(card.species)] if card.species else []
        parts += [self._counted(card.tepees, "tepees")] if card.tepees else []
        return ", ".join(parts)

    def _tribe(self, card: Tribe) -> str:
        joint = self.chance.choice([", ", f" {self.word('with')} "])
        tepees = "" if card.tepees is None else joint + self._counted(card.tepees, "tepees")
        return self.word("wary" if card.wary else "friendly") + tepees
