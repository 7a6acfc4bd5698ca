"""Things that a player might say, each with the entry that it stands for."""

from collections.abc import Callable
from dataclasses import dataclass

from mackenzie_engine.cards import Discovery, Species, Tribe
from mackenzie_engine.dice import HIS_DICE, Die, Face
from mackenzie_simulation.wording import Wording

COMMANDS = {
    "en": {
        "undo": "undo",
        "roll": "roll for him",
        "lost": "I took your tribe",
        "repeat": "repeat|say that again",
        "explain": "explain",
        "end": "the end|end the game",
    },
    "de": {
        "undo": "zurück",
        "roll": "würfle für ihn",
        "lost": "ich habe deinen Stamm genommen",
        "repeat": "noch einmal",
        "explain": "erkläre das",
        "end": "das Spiel ist aus",
    },
}


@dataclass(frozen=True)
class Case:
    text: str
    about: str
    entry: str | None
    in_own_words: bool = False

    @property
    def sentence(self) -> str:
        return self.text + "." * self.text[-1].isalnum()


def card(wording: Wording) -> Case:
    """Three in four are discoveries, and a third of those have two routes."""
    chance = wording.chance
    if chance.random() < 0.25:
        tribe = Tribe(chance.random() < 0.5, chance.choice([None, 1, 2, 3]))
        return Case(wording.card(tribe), "tribe", str(tribe))
    routes = tuple(_route(wording) for _ in range(chance.choice([1, 1, 2])))
    tepees = chance.choice([0, 0, 1, 2])
    with_species = Discovery(routes, 0, chance.choice(list(Species)), tepees)
    with_points = Discovery(routes, chance.randint(2, 10), None, tepees)
    discovery = chance.choice([Discovery(routes), with_species, with_points, with_points])
    return Case(wording.card(discovery), "discovery", str(discovery))


def other(wording: Wording) -> Case:
    """A roll, a correction, a command, an answer about a die, or a number."""
    chance = wording.chance
    roll = [Die(colour, chance.choice(list(Face))) for colour in HIS_DICE]
    die, number = chance.choice(roll), chance.randint(0, 70)
    command, short = chance.choice(list(COMMANDS[wording.language])), chance.choice(["yes", "no", die.face])
    correction = " ".join(map(wording.word, (die.colour, "is", die.face)))
    return chance.choice(
        [
            Case(wording.to_him(wording.dice(*roll)), "nothing", ", ".join(map(str, roll))),
            Case(wording.to_him(correction), "nothing", f"correct {die}"),
            *2 * [Case(wording.command(COMMANDS[wording.language][command]), "nothing", command)],
            Case(wording.word(short), "die", str(short)),
            Case(str(number), "number", str(number)),
        ]
    )


def _route(wording: Wording) -> str:
    rivers = wording.chance.randint(0, 4)
    parts = ["R" * rivers, "M" * wording.chance.randint(0 if rivers else 1, 3)]
    return "".join(parts if wording.chance.random() < 0.8 else parts[::-1])


def seeded(kind: Callable[[Wording], Case], language: str, voice: str, count: int) -> list[Case]:
    wording = Wording(language, f"{kind.__name__} {voice}")
    return [kind(wording) for _ in range(count)]
