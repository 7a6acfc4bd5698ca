"""The camera watches the game."""

from collections.abc import Iterable

from mackenzie_calibration.areas import BANKS
from mackenzie_calibration.profiles import Profile
from mackenzie_table.conversation.events import Ask
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.other_bank import OtherBank
from mackenzie_table.conversation.questions.table_found import LayoutChoice, OnLayout, TableFound
from mackenzie_table.conversation.transaction import ask_again
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.state import Game
from mackenzie_table.running.bank_watch import BankWatch
from mackenzie_table.running.commands import CameraMode, ModeCommand
from mackenzie_table.running.modes.base import OverTheTable
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.running.table_search import store
from mackenzie_table.seeing.own_symbols import OwnSymbols
from mackenzie_table.seeing.sights import DiceSight, Sight
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_table.telling.language import _
from mackenzie_vision.cards.recognition import SeenCard
from mackenzie_vision.sources import Frame

_OWN = TableFound, OtherBank


class Playing(OverTheTable):
    """Its questions lapse when the player plays on without an answer, and are then not asked again."""

    kind = CameraMode.PLAY

    def __init__(self, table: Table, memory: Memory) -> None:
        super().__init__(memory, at_set_up=False)
        self._table = table
        self._profile: Profile | None = None
        self._banks: BankWatch | None = BankWatch()
        self._asked_in: Game | None = None
        self._is_attended = True
        self._forget_cards()

    @property
    def holds_video(self) -> bool:
        return self._table.waits_for_player or (self._is_attended and self.question is not None)

    @property
    def question(self) -> Question | None:
        if self._has_lapsed:
            return None
        offers_swap = self._banks and self._banks.are_swapped and self._table.observer.question is None
        return super().question or (OtherBank(self._asked_in or self._game) if offers_swap else None)

    def see(self, frame: Frame) -> list[Outcome]:
        if self._has_lapsed:
            self._pass_by()
        outcomes = super().see(frame)
        if not self._has_lapsed:
            self._asked_in = (self._asked_in or self._game) if self.question else None
        return outcomes

    def finish(self) -> list[Outcome]:
        outcomes = self._play(self.camera.finish() if self.camera and not self._search.proposal else [])
        self._table.observer.stirring = False
        return outcomes

    def handle(self, command: ModeCommand) -> list[Outcome]:
        if command == OnLayout(LayoutChoice.UNATTENDED):
            self._is_attended, self._asked_in = False, None
            proposal = self._search.proposal
            self._search.pass_by()
            return self._look_afresh() if proposal else []
        if not isinstance(command, OnLayout) or self.question is None:
            return []
        self._asked_in = None
        outcomes = super().handle(command) if self._search.proposal else self._answer_offer(command.choice)
        self._asked_in = self._game if self.question else None
        return outcomes + (ask_again(self._table.conversation) if command.choice is LayoutChoice.DECLINE else [])

    @property
    def _game(self) -> Game:
        return self._table.game

    @property
    def _is_dice_only(self) -> bool:
        return self._game.dice_only

    @property
    def _cards_in_view(self) -> Iterable[SeenCard]:
        return self._table.observer.cards.in_view(self.camera.still if self.camera else None)

    @property
    def _has_lapsed(self) -> bool:
        asked_in, game = self._asked_in, self._game
        return asked_in is not None and (asked_in.turn_number, asked_in.question) != (game.turn_number, game.question)

    def _pass_by(self) -> None:
        if self._search.proposal:
            self._search.pass_by()
            self._forget_cards()
            self.camera = None
        else:
            self._banks = None
        self._asked_in = None

    def _answer_offer(self, choice: LayoutChoice) -> list[Outcome]:
        if choice is not LayoutChoice.SWAP_BANKS:
            self._banks = None
            return []
        self._banks = BankWatch()
        swapped = self._memory.profile.areas.swapped(*BANKS)
        return [*store(self._memory, swapped, _("The banks are swapped.")), *self._look_afresh()]

    def _prepare(self, camera: TableCamera) -> None:
        profile = self._memory.profile
        if profile is not self._profile:
            self._profile = profile
            camera.tracker.reader.reference = profile.reference
            is_untaught = self._memory.stores and not profile.calibrated
            self._table.observer.tray.own_symbols = OwnSymbols(profile) if is_untaught else None
        camera.tracker.expected = self._game.standing.rollable

    def _play(self, sights: list[Sight]) -> list[Outcome]:
        self._table.observer.stirring = bool(self.camera and self.camera.tracker.stirring)
        outcomes = []
        for sight in sights:
            if self._banks and isinstance(sight, DiceSight):
                self._banks.see(sight.supply.camp, self._game.tally.banked)
            outcomes += self._table.see(sight)
        # Each change of the game opens the mode's last question again, which may have been answered meanwhile.
        return [each for each in outcomes if not (isinstance(each, Ask) and isinstance(each.question, _OWN))]

    def _look_afresh(self) -> list[Outcome]:
        self._forget_cards()
        return super()._look_afresh()

    def _forget_cards(self) -> None:
        self._table.observer.cards.shown.look_afresh(opening=not self._table.log.can_undo)
