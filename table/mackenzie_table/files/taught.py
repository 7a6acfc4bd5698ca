"""Finds the profile and the card book that are meant."""

import logging
from pathlib import Path

from mackenzie_calibration import profiles
from mackenzie_calibration.errors import CalibrationError
from mackenzie_calibration.profiles import Profile
from mackenzie_engine.notation import read_card
from mackenzie_table.game.records import Settings

log = logging.getLogger("mackenzie")


def profile_path(written: str | None, chosen: Settings) -> Path:
    return profiles.SHELF.locate(written or chosen.profile)


def book_path(written: str | None, chosen: Settings) -> Path:
    from mackenzie_calibration import books  # Brings in the card reader, which reading dice does not need.

    return books.SHELF.locate(written or chosen.book)


def card_name_in_book(written: str) -> str:
    """The one spelling that a book has for a card. Raises a RuleError if it is none."""
    return str(read_card(written))


def load_profile(written: str | None, chosen: Settings) -> Profile:
    """One that is asked for must exist. The usual one falls back on the built-in profile."""
    path = profile_path(written, chosen)
    if written and (path.exists() or written not in (profiles.DEFAULT_NAME, profiles.BUILT_IN.stem)):
        return profiles.load(path)
    try:
        return profiles.load(path if path.exists() else profiles.BUILT_IN)
    except CalibrationError as error:
        log.warning("%s", error)
        return profiles.load(profiles.BUILT_IN)
