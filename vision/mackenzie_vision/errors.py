"""What can be wrong with a picture or a source. Each message names the cause."""

from mackenzie_storage.wording import WordedError


class VisionError(WordedError): ...


class PictureError(VisionError): ...


class SourceError(VisionError): ...
