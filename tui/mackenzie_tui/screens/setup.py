"""Before a game: the checklist, the drawing of the table, and the question whether it was found rightly."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Checkbox, Select

from mackenzie_engine.rules import LEVELS
from mackenzie_table.conversation.forms import Form
from mackenzie_table.conversation.questions.table_found import TableFound
from mackenzie_table.conversation.replies import Chosen, NewGame
from mackenzie_table.conversation.settings import set_up_form
from mackenzie_table.running.commands import CameraMode, UseMicrophone
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import box, laying_out, sentences
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import BACK, OPEN_HERE, QUIT, Key, bindings
from mackenzie_tui.screens.form import FormScreen
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.key_bar import KeyBar
from mackenzie_tui.widgets.listening_line import ListeningLine
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.tick_box import TickBox
from mackenzie_tui.widgets.words import Words


class SetupScreen(FormScreen):
    HEADING = N_("Set-up")
    CAMERA = CameraMode.HOLD
    KEYS = (
        Key("enter", "start", N_("Go on")),
        Key("l", "next_level", N_("His level")),
        Key("1", "toggle_box('reclaim')", N_("Reclaim")),
        Key("2", "toggle_box('dice_only')", N_("Dice only")),
        Key("m", "listen", N_("Talk with him")),
        Key("b", "open('book')", N_("Teach the box")),
        Key("c", "open('camera')", N_("Camera")),
        OPEN_HERE,
        Key("?", "open('help')", N_("Help")),
    )
    TABLE_KEYS = (
        Key("enter", "start", N_("Yes")),
        Key("r", "choose('rows')", N_("Swap rows")),
        Key("s", "choose('banks')", N_("Swap banks")),
        Key("a", "choose('adjust')", N_("Adjust")),
        Key("n", "choose('no')", N_("Tray only")),
    )
    UNLISTED = Key("y", "choose('yes')", ""), Key("p", "app.show_code(True)", ""), Key("d", "open('calibrate')", "")
    BINDINGS = bindings(*KEYS, *TABLE_KEYS[1:], *UNLISTED, priority=True)
    _asked: TableFound | None = None
    """The question on show, so that Enter never answers one that the player has not seen."""

    def make_form(self, snapshot: Snapshot) -> Form:
        return set_up_form(snapshot.settings, snapshot.begun)

    def body(self) -> ComposeResult:
        yield Words(id="checklist")
        with Horizontal(id="laying-out"):
            yield Words(laying_out.drawing(), id="drawing")
            yield Preview(self.port)
        yield from super().body()
        yield Words(id="prompt")
        yield ListeningLine()
        yield Words(id="remarks")

    def follow(self, snapshot: Snapshot) -> None:
        camera, question = snapshot.camera, snapshot.question
        self._asked = asked = question if isinstance(question, TableFound) else None
        self.set_class(asked is not None, "-asking")
        self.query_one(KeyBar).show([*self.TABLE_KEYS, QUIT] if asked else [*self.KEYS, *[BACK] * snapshot.begun, QUIT])
        self.set_class(camera.name is None, "-no-camera")
        lines = laying_out.checklist(camera.name is not None)
        self.query_one("#checklist", Words).update("\n".join(f"{place}. {line}" for place, line in enumerate(lines, 1)))
        self.put("#problem", camera.complaint or camera.overlay.missing)
        self.put("#remarks", "" if asked else "\n".join(_remarks(snapshot)))
        self.query_one(ListeningLine).show(snapshot.hearing)
        replaces = _("Press Enter to start a new game in place of the one that is going on. Esc goes back to it.")
        start = replaces if snapshot.begun and not snapshot.game.ended else _("Press Enter to start.")
        self.put("#prompt", asked.words() if asked else start)
        super().follow(snapshot)

    @on(Checkbox.Changed)
    @on(Select.Changed)
    def _send_changes(self) -> None:
        if not self.port.snapshot.begun and self.command().changes:
            self.port.send(self.command())

    def action_next_level(self) -> None:
        chosen, levels = self.query_one("#level", Select), list(LEVELS)
        chosen.value = levels[(levels.index(str(chosen.value)) + 1) % len(levels)]

    def action_toggle_box(self, name: str) -> None:
        self.query_one(f"#{name}", TickBox).toggle()

    def action_choose(self, name: str) -> None:
        if self._asked:
            self.port.send(Chosen(name), self._asked.number)

    def action_listen(self) -> None:
        """The system's microphone, at once. A second press offers the others."""
        hearing = self.port.snapshot.hearing
        if hearing.microphone or self._asked:  # The size of the download is not on show during that question.
            self.action_open("listening")
        else:
            self.request(UseMicrophone("default", may_download=bool(hearing.megabytes_to_fetch)))

    def action_back(self) -> None:
        """Back to the game that is going on, if there is one."""
        if self.port.snapshot.begun:
            self.close()
        else:
            self._start()

    def action_start(self) -> None:
        self.action_choose("yes") if self._asked else self._start()

    def _start(self) -> None:
        self.port.send(NewGame(self.command().changes))
        while isinstance(self.app.screen, SideScreen):  # Also the last game's score.
            self.app.pop_screen()


def _remarks(snapshot: Snapshot) -> list[str]:
    camera, size = snapshot.camera, snapshot.hearing.megabytes_to_fetch
    talking = _("Press M to answer him aloud, and play without keys.")
    if size:
        talking = _("Press M to answer him aloud. That downloads {size} MB, once.", size=size)
    return [
        *snapshot.area_news,
        *([f"B: {box.offer()}"] if camera.name else []),
        *([] if snapshot.hearing.microphone else [talking]),
        *map(sentences.of_note, snapshot.advice),
        *([laying_out.fallback()] if camera.name and not camera.overlay.has_rows else []),
    ]
