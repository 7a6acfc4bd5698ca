"""What can be wrong with a picture or a source. Each message names the cause."""


class VisionError(Exception): ...


class PictureError(VisionError): ...


class SourceError(VisionError): ...
