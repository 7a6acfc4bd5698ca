"""What can be wrong with what is taught. Each message names the cause."""

from mackenzie_storage.wording import WordedError


class CalibrationError(WordedError): ...


class SheetError(CalibrationError): ...


class RelightError(CalibrationError): ...


class TableError(CalibrationError):
    """A part of the table is missing from the picture."""


class NoTableError(TableError):
    """Nothing of the table is in the picture."""
