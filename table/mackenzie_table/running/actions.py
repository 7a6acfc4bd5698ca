"""The one table of what a player can do unasked. The keys, the menu, the help and the page's buttons come from it."""

from dataclasses import dataclass

from mackenzie_table.conversation.replies import Inquiry, NameAhead, Request, RollForHim, WrongCard
from mackenzie_table.game.entries import Correct, End, Lost, Match, Roll, SoFar, Undo
from mackenzie_table.running.commands import Command
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_


@dataclass(frozen=True)
class Action:
    name: str
    key: str
    label: str
    command: Command | None = None
    """Without one, each view opens its own form or screen for the action's name."""
    needs: type | None = None
    """The kind of reply that the conversation must allow."""
    needs_camera: bool = False
    prominent: bool = False

    def is_allowed(self, snapshot: Snapshot) -> bool:
        has_camera = snapshot.camera.name is not None
        return self.needs in (None, *snapshot.conversation.allowed) and (has_camera or not self.needs_camera)


ACTIONS = (
    Action("lost", "l", N_("I took that tribe"), Lost(), Lost, prominent=True),
    Action("give roll", "t", N_("Give his roll"), needs=Roll, prominent=True),
    Action("roll", "r", N_("Roll for him"), RollForHim(), Roll, prominent=True),
    Action("correct", "c", N_("Correct die"), needs=Correct, prominent=True),
    Action("undo", "u", N_("Undo"), Undo(), Undo, prominent=True),
    Action("wrong", "w", N_("Wrong card"), WrongCard(), WrongCard, prominent=True),
    Action("match", "x", N_("Match table"), needs=Match, prominent=True),
    Action("end", "e", N_("End"), needs=End, prominent=True),
    Action("why", "y", N_("Why?"), Inquiry.WHY, prominent=True),
    Action("more", "o", N_("More"), prominent=True),
    Action("help", "?", N_("Help"), prominent=True),
    Action("name", "n", N_("Name the new cards"), NameAhead(), NameAhead),
    Action("score", "=", N_("Tell the score"), Inquiry.SCORE),
    Action("so far", "+", N_("Enter my score so far"), needs=SoFar),
    Action("large view", "v", N_("Large view on or off"), Request.LARGE_VIEW),
    Action("repeat", "a", N_("Say it again"), Request.REPEAT),
    Action("explain", "f1", N_("Explain his moves"), Request.EXPLAIN),
    Action("mute", "s", N_("Speech on or off"), Request.MUTE),
    Action("relight", "i", N_("Relight: adapt to new light"), Request.RELIGHT, needs_camera=True),
    Action("calibrate", "d", N_("Calibrate: teach your dice")),
    Action("profiles", "p", N_("Profiles")),
    Action("book", "f2", N_("Card book")),
    Action("areas", "f3", N_("Mark the table's areas"), needs_camera=True),
    Action("results", "f4", N_("Past results")),
    Action("settings", "f5", N_("Settings")),
    Action("new game", "f6", N_("New game")),
    Action("camera", "f7", N_("Camera")),
    Action("phone", "f8", N_("The page, on a phone or in the browser")),
    Action("listening", "f9", N_("Listening")),
    Action("report", "f12", N_("Save the last 20 seconds for a bug report"), Request.REPORT, needs_camera=True),
    Action("quit", "ctrl+q", N_("Quit"), Request.QUIT, prominent=True),
)


def allowed_actions(snapshot: Snapshot) -> list[Action]:
    return [action for action in ACTIONS if action.is_allowed(snapshot)]
