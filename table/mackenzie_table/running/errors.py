"""What bad input can raise."""

from mackenzie_calibration.errors import CalibrationError
from mackenzie_engine.errors import RuleError
from mackenzie_storage.errors import StorageError
from mackenzie_table.game.refusals import NotNowError
from mackenzie_table.running.page_control import PhoneError
from mackenzie_vision.errors import VisionError
from mackenzie_voice.errors import VoiceError

REFUSALS = CalibrationError, NotNowError, PhoneError, RuleError, StorageError, VisionError, VoiceError
