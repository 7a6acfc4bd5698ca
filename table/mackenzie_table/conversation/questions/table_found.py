"""The camera has found the board, both rows and the place to throw."""

from dataclasses import dataclass
from enum import Enum, auto

from mackenzie_engine.notation import fold
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.replies import ForCamera, No, Reply, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.telling.language import N_, _

_SWAP_ROWS = Topic("<swap rows> {rows}", N_("swap the rows"))
SWAP_BANKS = Topic("<swap banks> {banks}", N_("swap the banks"))
_ADJUST = Topic("<adjust areas> {adjust}")


class LayoutChoice(Enum):
    ACCEPT = auto()
    SWAP_ROWS = auto()
    SWAP_BANKS = auto()
    ADJUST = auto()
    DECLINE = auto()
    UNATTENDED = auto()
    """Nobody is there to answer, now or later. So no video may wait for it."""


@dataclass(frozen=True)
class OnLayout(ForCamera):
    choice: LayoutChoice


@dataclass(frozen=True)
class TableFound(Question):
    discoveries_are_left: bool
    banks_are_crossed: bool
    """The footprints bank lies beside the tribes."""
    at_set_up: bool = False
    from_camera = True

    def words(self) -> str:
        return f"{_('I see the table.')} {self.brief()}"

    def brief(self) -> str:
        """It does without the picture, which a player who only listens does not see."""
        rows = (
            _("Seen from the box lid, the discoveries are on the left.")
            if self.discoveries_are_left
            else _("Seen from the box lid, the discoveries are on the right.")
        )
        banks = (
            _("The footprints bank is beside the tribes. Is that so?")
            if self.banks_are_crossed
            else _("The footprints bank is beside them. Is that so?")
        )
        return f"{rows} {banks}"

    def options(self) -> Options:
        return {Option("yes", _("Yes")): Yes(), **self.shortcuts()}

    def shortcuts(self) -> Options:
        return {
            Option("rows", _("Swap rows")): OnLayout(LayoutChoice.SWAP_ROWS),
            Option("banks", _("Swap banks")): OnLayout(LayoutChoice.SWAP_BANKS),
            Option("adjust", _("Adjust")): OnLayout(LayoutChoice.ADJUST),
            Option("no", _("Tray only")): No(),
        }

    def default(self) -> Reply:
        return Yes()

    def topics(self) -> tuple[Topic, ...]:
        return topics.YES, _SWAP_ROWS, SWAP_BANKS, _ADJUST, Topic("<refusal> | <tray only> {no}", topics.NO.example)

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return (topics.START,) if self.at_set_up else allowed

    def read(self, line: str) -> Reply | None:
        return super().read(" ".join(word for word in fold(line).split() if word not in ("the", "die")))

    def answer(self, reply: Reply) -> Effects | None:
        if isinstance(reply, Yes):
            return [OnLayout(LayoutChoice.ACCEPT)]
        return [OnLayout(LayoutChoice.DECLINE)] if isinstance(reply, No) else None
