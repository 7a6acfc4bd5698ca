"""Typing a roll, and correcting a die, a key for each choice."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widgets import Static

from mackenzie_engine.dice import Colour, Dice, Die, Face
from mackenzie_table.commands import TypedDice
from mackenzie_table.entries import Correct
from mackenzie_table.language import _
from mackenzie_table.session import Session
from mackenzie_table.words.names import dice_names, name
from mackenzie_tui.paints import paint


class _Choices(ModalScreen[None]):
    """Each option answers to its number and to its first letter."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def compose(self) -> ComposeResult:
        yield Static(id="dialog")

    def on_mount(self) -> None:
        self._show()

    def question(self) -> tuple[Text, list[str], str]:
        """What is asked, the options, and further keys."""
        raise NotImplementedError

    def chosen(self, option: str | None) -> None:
        """None stands for the space bar."""
        raise NotImplementedError

    def on_key(self, event: events.Key) -> None:
        options, key = self.question()[1], (event.character or "").lower()
        picked = [each for number, each in enumerate(options, 1) if key in (str(number), name(each)[0].lower())]
        if event.key == "escape":
            self.dismiss()
        elif picked or event.key == "space":
            self.chosen(picked[0] if picked else None)
            if self.is_current:
                self._show()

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
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._colours = session.game.standing.rollable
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
        self.dismiss()
        self.session.runner.send(TypedDice(self._dice))


class CorrectScreen(_Choices):
    _colour: Colour | None = None

    def question(self) -> tuple[Text, list[str], str]:
        last = self.session.game.last
        if self._colour or last is None:
            return _which_face(self._colour or Colour.RED), list(Face), ""
        return (
            Text(_("Which die is wrong?") + "\n" + dice_names(last.roll.dice)),
            list(last.before.standing.rollable),
            "",
        )

    def chosen(self, option: str | None) -> None:
        if option and self._colour:
            self.dismiss()
            self.session.runner.send(Correct((Die(self._colour, Face(option)),)))
        elif option:
            self._colour = Colour(option)
