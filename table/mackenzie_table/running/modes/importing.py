"""A friend's book comes in, and each card that has two names is asked about."""

from functools import partial
from pathlib import Path

import numpy as np

from mackenzie_calibration import merging, sharing
from mackenzie_table.conversation.passing_books import ImportBook
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.box import LeaveBook
from mackenzie_table.conversation.questions.two_names import ChooseName, TwoNames
from mackenzie_table.files.taught import card_name_in_book
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.running.commands import CameraMode, ModeCommand
from mackenzie_table.running.learning import Learning
from mackenzie_table.running.modes.base import Mode
from mackenzie_table.running.table import Outcome, Table
from mackenzie_table.telling import box
from mackenzie_vision.arrays import Picture


class Importing(Mode):
    kind = CameraMode.CARD_BOOK

    def __init__(self, table: Table, learning: Learning, file: ImportBook) -> None:
        """Adds all that needs no question at once."""
        self._table, self._memory = table, learning.memory
        theirs = sharing.unpacked(file.content, Path(file.file_name), card_name_in_book)
        merge = learning.cards.call(partial(merging.compare, self._memory.book, theirs))
        if merge.new:
            self._memory.change_book(merge.add_to)
        self._clashes = merge.clashes
        self.report = Note(Remark.EXPLANATION, {"text": box.imported(len(merge.new), len(theirs), len(merge.clashes))})

    @property
    def done(self) -> bool:
        return not self._clashes

    @property
    def question(self) -> Question | None:
        if self.done:
            return None
        return TwoNames(self._table.game, self._clashes[0].my_name, self._clashes[0].their_name, len(self._clashes))

    @property
    def close_up(self) -> Picture | None:
        """The owner's picture beside the friend's."""
        clash = self._clashes[0]
        return np.hstack([clash.mine[0].card.face, clash.offered[0].card.face])

    def handle(self, command: ModeCommand) -> list[Outcome]:
        if isinstance(command, LeaveBook):
            self._clashes = []
        elif isinstance(command, ChooseName) and self._clashes:
            clash = self._clashes.pop(0)
            if not command.keeps_mine:
                self._memory.change_book(clash.renamed_in)
        return []
