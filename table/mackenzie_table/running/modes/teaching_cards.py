"""The player teaches cards to the book."""

from functools import partial

from mackenzie_calibration.showing import CardsShown
from mackenzie_engine.notation import read_card
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.running import overlays
from mackenzie_table.running.commands import AddCard, CameraMode, ModeCommand
from mackenzie_table.running.learning import Learning
from mackenzie_table.running.modes.base import Mode
from mackenzie_table.running.port import Mark, Overlay
from mackenzie_table.running.table import Outcome
from mackenzie_vision.sources import Frame


class TeachingCards(Mode):
    kind = CameraMode.CARD_BOOK

    def __init__(self, learning: Learning) -> None:
        self._learning = learning
        self._shown = CardsShown(learning.card_reader)

    @property
    def overlay(self) -> Overlay:
        cards, following = self._shown.cards, self._shown.next_unknown
        return Overlay(
            tuple(Mark(overlays.point(card.centre), card.name) for card in cards),
            overlays.card_outlines(cards),
            book=tuple(sorted({page.name for page in self._learning.memory.book})),
            new_card=overlays.point(following.centre) if following else None,
        )

    def see(self, frame: Frame) -> list[Outcome]:
        self._learning.cards.call(partial(self._shown.see, frame))
        return []

    def handle(self, command: ModeCommand) -> list[Outcome]:
        if not isinstance(command, AddCard):
            return []
        card, seen, picture = read_card(command.name), self._shown.next_unknown, self._shown.picture
        if seen is None or picture is None:
            raise NotNowError(Reason.NO_NEW_CARD)
        if not self._learning.add_card(card, seen, picture):
            raise NotNowError(Reason.NOT_LEARNABLE)
        self._shown.name(seen, str(card))
        return []
