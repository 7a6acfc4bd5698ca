"""Chooses what of the table's events is said aloud."""

from mackenzie_table.events import Ask, Event, Move, Note, Refusal, Rewound, Rolled, Scored
from mackenzie_table.speech import Sound, Speaker
from mackenzie_table.words import status
from mackenzie_table.words.names import dice_names, sentence


class Announcer:
    def __init__(self, speaker: Speaker, on: bool) -> None:
        self.speaker, self.on = speaker, on
        self._turn: list[str] = []
        self._question = ""

    def hear(self, events: list[Event]) -> None:
        said: list[str] = []
        sound = None
        for event in events:
            match event:
                case Rolled(dice):
                    self.speaker.hush()
                    said, sound = [sentence(dice_names(dice)) + "."], Sound.TAKEN
                    self._turn, self._question = list(said), ""
                case Rewound():
                    self.speaker.hush()
                    self._turn, self._question = [], ""
                case Move(_, spoken):
                    said.append(spoken)
                    self._turn, self._question = [*self._turn, spoken], ""
                case Ask(_, text):
                    self._question = text
                    said.append(text[: text.find("?") + 1] or text)  # The rule after the question is on the screen.
                case Note(text, True) | Refusal(text):
                    said, sound = [*said, text], sound or Sound.HELP
                case Note(text):
                    said.append(text)
                case Scored(game):
                    said.append(status.verdict(*(score.total for score in game.scores())))
        if sound is None and any(isinstance(event, Ask) and event.about == "die" for event in events):
            sound = Sound.HELP
        self._speak(" ".join(said), sound)

    def say(self, text: str, sound: Sound) -> None:
        """In place of whatever is being said."""
        self.speaker.hush()
        self._speak(text, sound)

    def _speak(self, text: str, sound: Sound | None) -> None:
        for what in sound, text:
            if what and self.on:
                self.speaker.say(what)

    def repeat(self) -> None:
        self.speaker.hush()
        self.speaker.say(" ".join([*self._turn, self._question]))
