"""Typing a roll, and correcting a die, a key for each choice."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from mackenzie_engine.dice import Colour, Dice, Die, Face
from mackenzie_table.conversation.replies import GivenDice
from mackenzie_table.game.entries import Correct
from mackenzie_table.running.commands import Command
from mackenzie_table.running.port import Port, Snapshot
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import dice_names, name
from mackenzie_tui.paints import paint
from mackenzie_tui.screens.base import PortScreen


class _Choices(PortScreen):
    """Each option answers to its number and to its first letter."""

    def __init__(self, port: Port) -> None:
        super().__init__(port)
        self.game = port.snapshot.game
        self._question = port.snapshot.question.number

    def send(self, command: Command) -> None:
        """If the camera has played a throw meanwhile, these dice are refused."""
        self.port.send(command, self._question)
        self.close()

    def compose(self) -> ComposeResult:
        yield Static(id="dialog")

    def follow(self, snapshot: Snapshot) -> None:
        self._show()

    def question(self) -> tuple[Text, list[str], str]:
        """What is asked, the options, and further keys."""
        raise NotImplementedError

    def chosen(self, option: str | None) -> None:
        """Called with the option that was picked, or with None for the space bar."""
        raise NotImplementedError

    def take_key(self, event: events.Key) -> bool:
        options, key = self.question()[1], (event.character or "").lower()
        picked = [each for number, each in enumerate(options, 1) if key in (str(number), name(each)[0].lower())]
        if event.key == "escape":
            self.close()
        elif picked or event.key == "space":
            self.chosen(picked[0] if picked else None)
            if self.on_top:
                self._show()
        return event.is_printable or event.key == "escape"

    def _show(self) -> None:
        asked, options, more = self.question()
        listed = [
            Text.assemble((f" {number} ", "bold"), (name(each)[0], "underline"), name(each)[1:])
            for number, each in enumerate(options, 1)
        ]
        self.query_one(Static).update(
            Text("\n").join([asked, Text(), *listed, Text(), Text(more + _("Esc: back"), "dim")])
        )


def _which_face(colour: Colour) -> Text:
    return Text.assemble((f" {name(colour).upper()} ", paint(colour)), " ", _("shows which face?"))


class TypeRollScreen(_Choices):
    def __init__(self, port: Port) -> None:
        super().__init__(port)
        self._colours = self.game.standing.rollable
        self._dice: Dice = ()

    def question(self) -> tuple[Text, list[str], str]:
        return (
            Text(dice_names(self._dice) + "\n") + _which_face(self._colours[0]),
            list(Face),
            _("Space: he has no such die") + "   ",
        )

    def chosen(self, option: str | None) -> None:
        self._dice += (Die(self._colours[0], Face(option)),) if option else ()
        if len(self._colours) > 1:
            self._colours = self._colours[1:]
            return
        self.send(GivenDice(self._dice))


class CorrectScreen(_Choices):
    _colour: Colour | None = None

    def question(self) -> tuple[Text, list[str], str]:
        roll = self.game.roll
        if self._colour or roll is None:
            return _which_face(self._colour or Colour.RED), list(Face), ""
        return Text(_("Which die is wrong?") + "\n" + dice_names(roll.dice)), list(self.game.correctable), ""

    def chosen(self, option: str | None) -> None:
        if option and self._colour:
            self.send(Correct((Die(self._colour, Face(option)),)))
        elif option:
            self._colour = Colour(option)
