"""The calibration wizard. It needs no key from the first picture to the verdict."""

from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from mackenzie_calibration.wizard import FACES, Wizard
from mackenzie_table.language import N_, _
from mackenzie_table.session import Session
from mackenzie_table.speech import Sound
from mackenzie_table.words import teaching
from mackenzie_table.words.names import name
from mackenzie_tui.actions import Action, bindings
from mackenzie_tui.screens.camera import CameraScreen, mounting
from mackenzie_tui.screens.page import Page
from mackenzie_tui.widgets.preview import Mark, Preview, dice_marks
from mackenzie_tui.widgets.words import Words
from mackenzie_vision.sources import list_cameras

VERDICT_SECONDS = 6.0


class WizardScreen(Page):
    HEADING = N_("Calibrate")
    KEYS = (Action("c", "camera", N_("Choose camera")), Action("b", "again", N_("Last picture again")))
    BINDINGS = bindings(*KEYS)

    def __init__(self, session: Session, path: Path | None = None) -> None:
        super().__init__(session)
        self.wizard, self._path = Wizard(), path or self.runner.memory.profile_path
        self._said, self._saved = "", False

    def body(self) -> ComposeResult:
        yield Words(id="steps")
        with Horizontal(classes="beside fill"):
            with Vertical(classes="text"):
                yield Words(id="task")
                yield Words(id="detail")
            yield Preview(self.runner, self._marks)

    def on_mount(self) -> None:
        self.set_interval(0.2, self._show)
        self._show()
        if self.runner.source is None or (self.session.settings.camera is None and len(list_cameras()) > 1):
            self.action_camera()

    def on_screen_resume(self) -> None:
        self.runner.divert(self.wizard.see)

    def action_back(self) -> None:
        if self.is_current:
            self.runner.divert(None) if self.session.begun else self.runner.hold()
            self.dismiss()

    def action_camera(self) -> None:
        self.wizard = Wizard()
        self.runner.hold()
        self.app.push_screen(CameraScreen(self.session))

    def action_again(self) -> None:
        if not self._saved:
            self.wizard.back()

    def _marks(self) -> list[Mark]:
        wizard = self.wizard
        if wizard.throws:
            return dice_marks(wizard.throws[-1])
        return [Mark((find.centre[0], find.centre[1]), "◆") for find in wizard.found] if wizard.face else []

    def _show(self) -> None:
        wizard, stages = self.wizard, [*map(name, FACES), _("free throws")]
        face, verdict = wizard.face, wizard.verdict
        now = FACES.index(face) if face else len(FACES) + (verdict is not None)
        steps = (
            Text(f"{'✓' if place < now else '▸' if place == now else '·'} {stage}", "bold" if place == now else "dim")
            for place, stage in enumerate(stages)
        )
        self.put("#steps", Text("  ").join(steps))
        task, problems = teaching.task(wizard), teaching.problems(wizard)
        self.put("#task", task)
        self.put("#detail", mounting() if now == 0 else "\n".join(teaching.details(wizard)))
        if self._saved:
            return
        self.put("#problem", self.runner.table.lookout.news or " ".join(problems))
        spoken = problems[0] if problems else task
        if spoken != self._said and self.is_current:
            self._said = spoken
            self.runner.announcer.say(spoken, Sound.HELP if problems else Sound.TAKEN)
        if verdict and verdict.passed and wizard.reference and self._path:
            self._saved = True
            with self.refusals_shown():
                self.session.adopt(wizard.reference.samples, self._path)
                self.set_timer(VERDICT_SECONDS, self.action_back)
