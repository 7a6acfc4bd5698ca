"""Things that a player might say, each with the entry that it stands for."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from mackenzie_engine.cards import Discovery, Species, Tribe
from mackenzie_engine.dice import HIS_DICE, Die, Face

_WORDS = {
    "en": {
        "R": ("one river|a river", "rivers"),
        "M": ("one mountain|a mountain", "mountains"),
        "points": ("one point", "points"),
        "tepees": ("one tepee|a tepee|one tent", "tepees|tents"),
    },
    "de": {
        "R": ("ein Fluss", "Flüsse"),
        "M": ("ein Berg", "Berge"),
        "points": ("ein Punkt", "Punkte"),
        "tepees": ("ein Zelt|ein Tipi", "Zelte|Tipis"),
    },
}
_GERMAN = {
    "fish": "Fisch", "bird": "Vogel", "mammal": "Säugetier", "plant": "Pflanze", "wary": "misstrauisch",
    "friendly": "wohlgesonnen", "or": "oder", "and": "und", "with": "mit", "red": "rot", "blue": "blau", "grey": "grau",
    "footprints": "Fußspuren", "horseshoe": "Hufeisen", "journal": "Tagebuch", "native": "Ureinwohner", "is": "ist",
    "none": "keine", "yes": "ja", "no": "nein", "MacKenzie": "Mäckensi",
}  # fmt: skip
_COMMANDS = {
    "en": {"undo": "undo", "roll for him": "roll", "I took his tribe": "lost", "say that again": "repeat",
           "repeat": "repeat", "explain": "explain", "the end": "end", "end the game": "end"},
    "de": {"zurück": "undo", "würfle für ihn": "roll", "ich habe seinen Stamm genommen": "lost", "noch einmal": "repeat",
           "erkläre das": "explain", "das Spiel ist aus": "end"},
}  # fmt: skip


@dataclass(frozen=True)
class Case:
    text: str
    about: str
    entry: str


class Wording:
    def __init__(self, language: str, seed: str) -> None:
        self._language, self._random = language, random.Random(seed)

    def word(self, english: str) -> str:
        return _GERMAN[english] if self._language == "de" else english

    def counted(self, count: int, thing: str) -> str:
        one, several = (self._random.choice(words.split("|")) for words in _WORDS[self._language][thing])
        return one if count == 1 else f"{count} {several}"

    def of_discovery(self, card: Discovery) -> str:
        joint = self._random.choice([", ", f" {self.word('and')} "])
        routes = [
            joint.join(self.counted(route.count(space), space) for space in dict.fromkeys(route))
            for route in card.routes
        ]
        parts = [f", {self.word('or')} ".join(routes)]
        parts += [self.counted(card.points, "points")] if card.points else []
        parts += [self.word(card.species)] if card.species else []
        parts += [self.counted(card.tepees, "tepees")] if card.tepees else []
        return ", ".join(parts)

    def of_tribe(self, card: Tribe) -> str:
        joint = self._random.choice([", ", f" {self.word('with')} "])
        tepees = joint + self.counted(card.tepees, "tepees") if card.tepees else ""
        return self.word("wary" if card.wary else "friendly") + tepees

    def of_dice(self, *dice: Die) -> str:
        return ", ".join(f"{self.word(die.colour)} {self.word(die.face)}" for die in dice)

    def card(self) -> Case:
        """Three in four are discoveries."""
        chance = self._random
        if chance.random() < 0.25:
            tribe = Tribe(chance.random() < 0.5, chance.choice([None, 1, 2, 3]))
            return Case(self.of_tribe(tribe), "tribe", str(tribe))
        routes = tuple(self._route() for _ in range(chance.choice([1, 1, 2])))
        tepees = chance.choice([0, 0, 1, 2])
        card = chance.choice(
            [
                Discovery(routes),
                Discovery(routes, 0, chance.choice(list(Species)), tepees),
                *2 * [Discovery(routes, chance.randint(2, 10), None, tepees)],
            ]
        )
        return Case(self.of_discovery(card), "discovery", str(card))

    def other(self) -> Case:
        """A roll, a correction, a command, a die, or a number."""
        chance, name = self._random, self.word("MacKenzie")
        roll = [Die(colour, chance.choice(list(Face))) for colour in HIS_DICE]
        die, number = chance.choice(roll), chance.randint(0, 70)
        command, entry = chance.choice(list(_COMMANDS[self._language].items()))
        correction = " ".join(map(self.word, (die.colour, "is", die.face)))
        short = chance.choice(["yes", "no", die.face])
        return chance.choice(
            [
                Case(f"{name}, {self.of_dice(*roll)}", "nothing", ", ".join(map(str, roll))),
                Case(f"{name}, {correction}", "nothing", f"correct {die}"),
                *2 * [Case(f"{name}, {command}", "nothing", entry)],
                Case(self.word(short), "die", str(short)),
                Case(str(number), "number", str(number)),
            ]
        )

    def _route(self) -> str:
        rivers = self._random.randint(0, 4)
        parts = ["R" * rivers, "M" * self._random.randint(0 if rivers else 1, 3)]
        return "".join(parts if self._random.random() < 0.8 else parts[::-1])


def cases(kind: Callable[[Wording], Case], language: str, voice: str, count: int) -> list[Case]:
    wording = Wording(language, f"{kind.__name__} {voice}")
    return [kind(wording) for _ in range(count)]
