"""Marks the areas of the table."""

from dataclasses import replace

from textual.app import ComposeResult

from mackenzie_calibration.marking import Marking
from mackenzie_table.language import N_, _
from mackenzie_table.session import Session
from mackenzie_table.words.names import name
from mackenzie_tui.actions import Action, bindings
from mackenzie_tui.screens.page import Page
from mackenzie_tui.widgets.preview import Mark, Preview
from mackenzie_tui.widgets.words import Words


class AreasScreen(Page):
    HEADING = N_("Mark the table's areas")
    KEYS = (Action("s", "skip", N_("Skip this area")), Action("enter", "save", N_("Save")))
    BINDINGS = bindings(*KEYS)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.marking = Marking(self.runner.memory.profile.reference)

    def body(self) -> ComposeResult:
        yield Words(id="task")
        yield Preview(self.runner, self._marks, lambda: list(self.marking.outlines.values()))

    def on_mount(self) -> None:
        self.runner.divert(self.marking.see)
        self._timer = self.set_interval(0.2, self._show)
        self._show()

    def on_preview_pointed(self, event: Preview.Pointed) -> None:
        self.marking.point(event.at)

    def action_skip(self) -> None:
        self.marking.skip()

    def action_save(self) -> None:
        self._timer.stop()
        with self.refusals_shown():
            areas = self.marking.areas()
            self.runner.memory.change_profile(lambda profile: replace(profile, areas=areas))
            self.action_back()

    def action_back(self) -> None:
        self.runner.divert(None)
        self.dismiss()

    def _marks(self) -> list[Mark]:
        labels = [
            Mark(tuple(corners.mean(axis=0)), name(area).split(maxsplit=1)[-1])
            for area, corners in list(self.marking.outlines.items())
        ]
        return labels + [Mark(tuple(corner), "+") for corner in self.marking.corners]

    def _show(self) -> None:
        if self.marking.area is None:
            self.action_save()
            return
        task = _(
            "Mark {area}: click two opposite corners, or lay a die on each. Every area is optional.",
            area=name(self.marking.area),
        )
        self.put("#task", task)
