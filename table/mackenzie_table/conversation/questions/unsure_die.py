"""The camera is not sure of a die in his throw."""

from dataclasses import dataclass

from mackenzie_engine.dice import Colour, Dice, Die, Face
from mackenzie_engine.notation import FACE_WORDS, fold
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.replies import GivenDice, GivenFace, No, Reply, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.conversation.typed import some_dice
from mackenzie_table.game.entries import Correct, Roll, with_dice
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.state import About
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import dice_names, name

DIE = Topic("<die answer>", N_("red is a journal"), prompt="die")


def face_options(colour: Colour) -> Options:
    return {Option(face, name(face), Die(colour, face)): GivenFace(face) for face in Face}


@dataclass(frozen=True)
class UnsureDie(Question):
    roll: Roll

    def about(self) -> About:
        return About.DIE

    def is_urgent(self) -> bool:
        return True

    def words(self) -> str:
        die = self.roll.asked_about
        return _("I am not sure of {colour}. Is it {die}?", colour=name(die.colour), die=dice_names((die,)))

    def brief(self) -> str:
        die = self.roll.asked_about
        return _("Does {colour} show {face}?", colour=name(die.colour), face=name(die.face))

    def rule(self) -> str:
        return _("Nudge it, or tell me.")

    def example(self) -> str:
        return _("yes, or red journal")

    def options(self) -> Options:
        return face_options(self.roll.asked_about.colour)

    def shortcuts(self) -> Options:
        return self.options()

    def default(self) -> Reply:
        return GivenFace(self.roll.asked_about.face)

    def topics(self) -> tuple[Topic, ...]:
        return DIE, topics.YES, topics.NO

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        """A correction of a die is an answer here."""
        return tuple(topic for topic in allowed if topic is not topics.CORRECT)

    def read(self, line: str) -> Reply:
        return GivenFace(FACE_WORDS[fold(line)]) if fold(line) in FACE_WORDS else GivenDice(some_dice(line))

    def answer(self, reply: Reply) -> Effects | None:
        match reply:
            case Yes():
                return [self._settled((self.roll.asked_about,))]
            case No():
                return [Note(Remark.WHICH_THEN)]
            case GivenFace(face):
                return [self._settled((Die(self.roll.asked_about.colour, face),))]
            case GivenDice(dice) | Correct(dice):
                return [self._settled(dice)]
        return None

    def _settled(self, dice: Dice) -> Roll:
        self.game.standing.check_roll(dice)
        unsure = tuple(colour for colour in self.roll.unsure if colour not in (die.colour for die in dice))
        return Roll(with_dice(self.roll.dice, dice), self.roll.supply, unsure)
