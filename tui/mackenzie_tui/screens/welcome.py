"""The first start's one question, in four pictures."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from mackenzie_table.conversation.questions.where_camera import CameraKind, PlayWith, WhereCamera
from mackenzie_table.running.port import Snapshot, is_phone
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import OPEN_HERE, QUIT, Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.key_bar import KeyBar
from mackenzie_tui.widgets.words import Words

_CHOICES = (
    (
        Key("1", "app.show_code(True)", N_("My phone")),
        "┌─────┐\n│ ◉   │\n│     │\n│     │\n└──o──┘",
        N_("You scan a code. It needs no app."),
    ),
    (
        Key("2", "choose('webcam')", N_("A webcam")),
        "╭───────╮\n│  (◉)  │\n╰───┬───╯\n│\n──┴──",
        N_("On a lamp or a stand, looking down."),
    ),
    (
        Key("3", "open('camera')", N_("A stream")),
        "(( • ))\n╭───┴───╮\n│  (◉)  │\n╰───────╯\nhttp://…",
        N_("From a network camera or an app."),
    ),
    (
        Key("4", "choose('none')", N_("No camera")),
        "┌───────┐\n│ ●     │\n│   ●   │\n│     ● │\n└───────┘",
        N_("You give his rolls, or the program rolls."),
    ),
)


class WelcomeScreen(SideScreen):
    HEADING = N_("Welcome")
    KEYS = (OPEN_HERE,)
    BINDINGS = bindings(*KEYS, *(key for key, _picture, _about in _CHOICES))

    def body(self) -> ComposeResult:
        yield Words(WhereCamera(self.port.snapshot.game).words(), id="task")
        with Horizontal(id="choices"):
            for key, picture, about in _CHOICES:
                label = Text(f"{key.shown}  {_(key.label)}", "bold")
                yield Words(Text("\n\n").join([Text(picture), label, Text(_(about))]))

    def on_click(self, click: events.Click) -> None:
        for (key, _picture, _about), words in zip(_CHOICES, self.query("#choices > Words"), strict=True):
            if words.region.contains_point(click.screen_offset):
                self.app.simulate_key(key.key)

    def follow(self, snapshot: Snapshot) -> None:
        self.query_one(KeyBar).show([*self.KEYS, QUIT])
        if not isinstance(snapshot.question, WhereCamera):
            self.close()
            if is_phone(snapshot.camera.name) and snapshot.link and snapshot.link.local_url:
                self.app.simulate_key("p")  # It was chosen on this computer's page, so the phone has yet to come.

    def action_choose(self, kind: str) -> None:
        self.request(PlayWith(CameraKind(kind)))

    def action_back(self) -> None:
        """There is nothing behind the first screen."""
