"""The player marks the table's areas by hand, or drags them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.replies import ForCamera, Reply
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.entries import Undo
from mackenzie_table.telling import laying_out
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import name


class MarkingStep(StrEnum):
    SAVE = auto()
    SKIP = auto()
    BACK = auto()
    REMOVE = auto()
    FIND = auto()
    DRAG = auto()
    DRAW = auto()
    CANCEL = auto()


LABELS = {
    MarkingStep.SAVE: N_("Save"),
    MarkingStep.SKIP: N_("Skip this area"),
    MarkingStep.BACK: N_("Step back"),
    MarkingStep.REMOVE: N_("Remove this area"),
    MarkingStep.FIND: N_("Find them for me"),
    MarkingStep.DRAG: N_("Drag an area"),
    MarkingStep.DRAW: N_("Mark one by one"),
    MarkingStep.CANCEL: N_("Cancel"),
}


@dataclass(frozen=True)
class OnMarking(ForCamera):
    step: MarkingStep


@dataclass(frozen=True)
class WhichArea(Question):
    area: str | None
    """The one to mark now. With None, any can be dragged."""
    overlaps: tuple[tuple[str, str], ...]
    steps: tuple[MarkingStep, ...]
    """Those that can be taken."""
    from_camera = True

    def words(self) -> str:
        if self.area is None:
            return _("Drag an area by its middle or by a corner, and then save.")
        return _("Mark {area}: point at two opposite corners, or lay a die on each.", area=name(self.area))

    def brief(self) -> str:
        return self.words() if self.area is None else _("Now {area}.", area=name(self.area))

    def rule(self) -> str:
        return laying_out.overlapping(self.overlaps)

    def options(self) -> Options:
        return {Option(step, _(LABELS[step])): OnMarking(step) for step in self.steps}

    def topics(self) -> tuple[Topic, ...]:
        spoken = [step for step in self.steps if step is not MarkingStep.DRAG]
        return tuple(Topic(f"<{step} areas> {{{step}}}", LABELS[step]) for step in spoken)

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return (topics.REQUEST,)

    def answer(self, reply: Reply) -> Effects | None:
        """An undo is meant for the marking here, and must not reach the game."""
        return [OnMarking(MarkingStep.BACK)] if isinstance(reply, Undo) else None
