"""Looks for the whole table in the camera's picture: when it has no areas, and when they may no longer fit."""

from dataclasses import replace
from math import inf

import cv2
import numpy as np

from mackenzie_calibration import books
from mackenzie_calibration.areas import BANKS, ROWS, Areas
from mackenzie_calibration.errors import NoTableError, TableError
from mackenzie_calibration.finding import find_areas
from mackenzie_engine.cards import Discovery
from mackenzie_storage.errors import StorageError
from mackenzie_table.conversation.questions.table_found import LayoutChoice
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.seeing.pairing import card_of
from mackenzie_table.telling import sentences
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import sentence
from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array, Picture, unlike_the_rest
from mackenzie_vision.sources import Frame

_GAP = 1.0
"""Seconds between two looks at whether the picture has changed."""
_A_CARD, _A_BOARD = 0.01, 0.12
"""The shares of the picture that change when these are laid down. A throw changes less than a board."""
_NO_AREAS = Areas()


def row_of(name: str | None) -> str | None:
    """The area in which a card of that name belongs."""
    card = card_of(name)
    return None if card is None else "discoveries" if isinstance(card, Discovery) else "tribes"


def search(picture: Picture, memory: Memory, earlier: Areas) -> Areas:
    return find_areas(picture, books.reader_of(memory.book), row_of, earlier)


def in_words(fault: TableError | None) -> str:
    return sentence(sentences.of_error(fault)).rstrip(".") + "." if fault else ""


def said(text: str) -> Note:
    return Note(Remark.WARNING, {"text": text})


def store(memory: Memory, areas: Areas, words: str) -> list[Note]:
    """Returns the `words` as a note. Areas that cannot be stored still hold for this evening."""
    try:
        memory.change_profile(lambda profile: replace(profile, areas=areas))
    except StorageError as error:
        return [Note(Remark.NOT_STORED, {"cause": error}, urgent=True)]
    return [Note(Remark.WARNING, {"text": words, "stored": True})]


class TableSearch:
    """A search takes a good part of a second, so it is made only of a still picture that has changed."""

    def __init__(self, memory: Memory, at_set_up: bool) -> None:
        self._at_set_up = at_set_up
        self.proposal: Areas | None = None
        """What was found, until the player has answered."""
        self.fault: TableError | None = None
        """What keeps the table from being found."""
        self.asks = True
        """False once the player has passed the question by."""
        self._memory = memory
        self._searched: Array | None = None
        self._looked_at = -inf
        self._was_lost = False
        self._is_away = False
        """The evening began without the table that was found on an earlier one, so the camera may be over a tray."""

    @property
    def areas(self) -> Areas:
        """Those to play with."""
        return _NO_AREAS if self._is_away else self._memory.profile.areas

    def see(self, frame: Frame, lost: bool, opening: bool) -> list[Note]:
        """Takes a frame in which nothing moves. The first is always searched, as the table may lie anew tonight.

        `lost` says that the areas cannot be placed in it, and `opening` that he has not rolled yet.
        """
        areas, is_first = self._memory.profile.areas, self._looked_at == -inf
        if lost != self._was_lost:
            self._was_lost, self.proposal, self.fault = lost, None, None
            self._searched = None if lost else self._searched
        may_ask = self.asks and not areas.declined and (lost or not areas.has_table)
        if not (may_ask or areas.found) or not self._is_news(frame, lost or opening or self._is_away):
            return []
        try:
            found = search(frame.picture, self._memory, self.proposal or areas)
        except TableError as error:
            if is_first and lost and areas.found and isinstance(error, NoTableError):
                self._is_away = True
                return [] if self._at_set_up else [said(_("I do not see the board, so all that I see is my tray."))]
            return [] if self.proposal or (self.areas.has_table and not lost) else self.lacks(error)
        self.fault, self._is_away = None, False
        placed = areas.placed_in(frame.picture)
        if not areas.found:
            self.proposal = found.with_stock_of(placed)
        elif not placed.agree_with(found):
            return store(self._memory, found, _("The table lies differently now, and I have found it again."))
        return []

    def answer(self, choice: LayoutChoice) -> list[Note]:
        proposal, areas = self.proposal, self._memory.profile.areas
        match choice:
            case _ if proposal is None:
                pass
            case LayoutChoice.SWAP_ROWS:  # Each bank stays with its row.
                self.proposal = proposal.swapped(*ROWS).swapped(*BANKS)
            case LayoutChoice.SWAP_BANKS:
                self.proposal = proposal.swapped(*BANKS)
            case LayoutChoice.ACCEPT:
                self.proposal = None
                return store(self._memory, proposal, _("Good. I watch the whole table."))
            case LayoutChoice.DECLINE:
                self.pass_by()
                words = _("Then I leave the table to you. To change that, mark its areas.")
                return store(self._memory, replace(areas, declined=not areas.has_table), words)
        return []

    def go_on_from(self, earlier: "TableSearch") -> None:
        """What was searched at the set-up is not searched again when the game begins."""
        if earlier._at_set_up and not (self._at_set_up or earlier.proposal or earlier._was_lost or earlier._is_away):
            self._searched, self.fault = earlier._searched, earlier.fault

    def pass_by(self) -> None:
        self.proposal, self.fault, self.asks = None, None, False

    def _is_news(self, frame: Frame, is_wanted: bool) -> bool:
        if self._searched is not None and (not is_wanted or frame.time - self._looked_at < _GAP):
            return False
        self._looked_at = frame.time
        now = np.log(cv2.resize(frame.picture[::6, ::6], (48, 48), interpolation=cv2.INTER_AREA) + 20.0)
        if self._searched is not None:
            changed = unlike_the_rest(now - self._searched) > thresholds.OTHER_COLOUR
            if changed.mean() < (_A_CARD if self.fault or self._at_set_up else _A_BOARD):
                return False
        self._searched = now
        return True

    def lacks(self, error: TableError | None) -> list[Note]:
        """Says what is missing, once. That there is no table at all is no news to a player with a tray."""
        before, self.fault = self.fault, None if isinstance(error, NoTableError) else error
        return [said(in_words(error))] if self.fault and str(before) != str(error) else []
