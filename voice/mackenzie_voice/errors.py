"""What can go wrong with listening."""

from mackenzie_storage.wording import WordedError


class VoiceError(WordedError): ...


class NoModelError(VoiceError): ...
