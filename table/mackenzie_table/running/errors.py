"""What bad input can raise."""

from mackenzie_calibration.errors import CalibrationError
from mackenzie_engine.errors import RuleError
from mackenzie_storage.errors import StorageError
from mackenzie_storage.wording import WordedError
from mackenzie_table.game.refusals import NotNowError
from mackenzie_vision.errors import VisionError
from mackenzie_voice.errors import VoiceError


class PhoneError(WordedError):
    """The page cannot be served."""


REFUSALS = CalibrationError, NotNowError, PhoneError, RuleError, StorageError, VisionError, VoiceError
