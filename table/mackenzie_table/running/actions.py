"""The one table of what a player can do in a game. Keys, the menu, the help and typed words all come from it."""

from dataclasses import dataclass

from mackenzie_engine.notation import fold
from mackenzie_table.game.commands import RollForHim, WrongCard
from mackenzie_table.game.entries import Lost, Undo
from mackenzie_table.game.phases import Deed
from mackenzie_table.running.port import CameraMode, Command, Request, Snapshot
from mackenzie_table.telling.language import N_

_LONGEST_WORD = 40


@dataclass(frozen=True)
class Action:
    key: str
    label: str
    command: Command | None = None
    words: tuple[str, ...] = ()
    """Each sends the command when it is typed alone."""
    form: str | None = None
    """What a screen opens in place of the command, to ask for details."""
    mode: CameraMode | None = None
    """The camera's, if any view may set it to this work."""
    deed: Deed | None = None
    needs_camera: bool = False
    prominent: bool = False

    def is_allowed(self, snapshot: Snapshot) -> bool:
        has_camera = snapshot.camera.name is not None
        return (self.deed is None or self.deed in snapshot.allowed) and (has_camera or not self.needs_camera)


ACTIONS = (
    Action("l", N_("I took that tribe"), Lost(), ("lost", "verloren"), deed=Deed.LOST, prominent=True),
    Action("t", N_("Type roll"), form="dice_entry.TypeRollScreen", deed=Deed.ROLL, prominent=True),
    Action("r", N_("Roll for him"), RollForHim(), ("roll", "wurfeln"), deed=Deed.ROLL, prominent=True),
    Action("c", N_("Correct die"), form="dice_entry.CorrectScreen", deed=Deed.CORRECT, prominent=True),
    Action("u", N_("Undo"), Undo(), ("undo", "zuruck"), deed=Deed.UNDO, prominent=True),
    Action("w", N_("Wrong card"), WrongCard(), ("wrong", "falsch"), deed=Deed.WRONG_CARD),
    Action("x", N_("Match table"), form="match.MatchScreen", deed=Deed.MATCH, prominent=True),
    Action("e", N_("End"), form="end.EndScreen", deed=Deed.END, prominent=True),
    Action("o", N_("More"), form="menu.MenuScreen", prominent=True),
    Action("?", N_("Help"), Request.HELP, ("help", "hilfe", "?"), form="help.HelpScreen", prominent=True),
    Action("v", N_("Large view on or off"), Request.LARGE_VIEW),
    Action("a", N_("Say it again"), Request.REPEAT, ("repeat", "nochmal")),
    Action("f1", N_("Explain his moves"), Request.EXPLAIN, ("explain", "erklare", "erklaren")),
    Action("s", N_("Speech on or off"), Request.MUTE, ("mute", "stumm")),
    Action("i", N_("Relight: adapt to new light"), Request.RELIGHT, ("relight", "licht"), needs_camera=True),
    Action("d", N_("Calibrate: teach your dice"), form="wizard.WizardScreen", mode=CameraMode.WIZARD),
    Action("p", N_("Profiles"), form="profiles.ProfilesScreen"),
    Action("f2", N_("Card book"), form="book.BookScreen"),
    Action("f3", N_("Mark the table's areas"), form="areas.AreasScreen", mode=CameraMode.MARKING, needs_camera=True),
    Action("f4", N_("Past results"), form="history.HistoryScreen"),
    Action("f5", N_("Settings"), form="settings.SettingsScreen"),
    Action("f6", N_("New game"), form="setup.SetupScreen"),
    Action("f7", N_("Camera"), form="camera.CameraScreen"),
    Action("f8", N_("Use my phone"), Request.SERVE_PAGE, ("phone", "handy"), form="phone.PhoneScreen"),
    Action("f9", N_("Listening"), form="listening.ListeningScreen"),
    Action("ctrl+q", N_("Quit"), Request.QUIT, ("quit", "beenden"), prominent=True),
)


def allowed_actions(snapshot: Snapshot) -> list[Action]:
    return [action for action in ACTIONS if action.is_allowed(snapshot)]


def command_for(line: str) -> Command | None:
    word = fold(line.strip()[:_LONGEST_WORD])
    return next((action.command for action in ACTIONS if word in action.words), None)
