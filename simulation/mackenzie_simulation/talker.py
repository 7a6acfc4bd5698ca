"""A simulated player who talks instead of typing. They wait for him to finish, and correct a wrong read-back."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from typing import Protocol

from mackenzie_engine.dice import Dice
from mackenzie_engine.notation import read_card, read_dice
from mackenzie_engine.score import Totals
from mackenzie_simulation.gestures import Film, rest
from mackenzie_simulation.player import Player, Scenario
from mackenzie_simulation.room import Room, rattle
from mackenzie_simulation.wording import COMMANDS, Wording
from mackenzie_vision.arrays import Array
from mackenzie_voice.sounds import Samples

HIM, PLAYER, OTHERS = "him", "player", "others"
_MAX_TRIES = 10
_LONGEST_SPEECH, _WAIT_FOR_A_REPLY = 90, 3.0
_TALK_CHANCE = 0.2


class Listener(Protocol):
    """What the player can hear of the program."""

    def is_speaking_or_about_to(self) -> bool: ...

    def take_reply(self) -> tuple[str, bool] | None:
        """The entry that he has just read back, and whether he was sure of it."""


class Talker(Player):
    def __init__(
        self,
        scenario: Scenario,
        room: Room,
        voice: Callable[[str], Samples],
        language: str,
        talk: Sequence[Samples] = (),
    ) -> None:
        """`talk` is what other people in the room say now and then."""
        super().__init__(scenario)
        self.listener: Listener
        self.answers = self.phrases = self.replies = self.misheard = 0
        self._room, self._voice, self._talk = room, voice, talk
        self._wording = Wording(language, str(scenario.seed))

    def _own_turn(self) -> Film:
        if self._talk and self._wording.chance.random() < _TALK_CHANCE:
            yield from self._let_him_finish()
            self._room.play(OTHERS, self._wording.chance.choice(self._talk))
        yield from super()._own_turn()

    def _throw(self, dice: Dice) -> Film:
        self._room.play("dice", rattle(self._rng, 0.5))
        yield from super()._throw(dice)

    def _end(self) -> Film:
        totals = replace(self.totals, species=tuple(sorted(self.totals.species)))
        line = f"end {totals}".removesuffix(" t0")
        if not ((yield from self._tell("end")) and (yield from self._tell(line, totals))):
            yield from super()._enter(line)
        yield from self._let_him_finish()

    def _enter(self, line: str) -> Film:
        if not (yield from self._tell(line)):
            yield from super()._enter(line)

    def _tell(self, line: str, totals: Totals | None = None) -> Generator[Array, None, bool]:
        """Says an entry until he has understood it. False if the player has to give up."""
        self.answers += 1
        reply = None
        for _ in range(_MAX_TRIES):
            words = self._words(line, totals) if reply is None else self._wording.word(reply)
            if reply == "no" and self._wording.chance.random() < 0.5:
                words = self._wording.to_him(words)
            match (yield from self._say(words)):
                case entry, True if entry == line:
                    return True
                case "no" | "repeat" | "explain" | "help", True:  # Nothing is left to take back.
                    reply = None
                case entry, sure:
                    reply = "yes" if entry == line else "no"
                    self.misheard += sure
        return False

    def _words(self, line: str, totals: Totals | None) -> str:
        wording = self._wording
        if totals:
            return wording.totals(totals)
        if line in COMMANDS[wording.language]:
            return wording.command(line)
        if line.startswith(("red", "blue", "grey")):
            return wording.to_him(wording.dice(*read_dice(line)))
        return wording.word(line) if line == "none" else wording.card(read_card(line))

    def _say(self, words: str) -> Generator[Array, None, tuple[str, bool] | None]:
        yield from self._let_him_finish()
        self.phrases += 1
        self.listener.take_reply()
        self._room.play(PLAYER, self._voice(f"{words}."))
        yield from self._wait_while(lambda: self._room.is_sounding(PLAYER), _LONGEST_SPEECH)
        yield from self._wait_while(lambda: not self.listener.is_speaking_or_about_to(), _WAIT_FOR_A_REPLY)
        reply = self.listener.take_reply()
        self.replies += reply is not None
        return reply

    def _let_him_finish(self) -> Film:
        if self._room.is_sounding(OTHERS):
            yield from self._wait_while(lambda: self._room.is_sounding(OTHERS), _LONGEST_SPEECH)
            yield from rest(self.scene, 1)
        yield from self._wait_while(self.listener.is_speaking_or_about_to, _LONGEST_SPEECH)
        yield from rest(self.scene, self._wording.chance.uniform(0.4, 0.9))
