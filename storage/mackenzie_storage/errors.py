"""What can be wrong with a file. Each message names the file and the cause."""

from mackenzie_storage.wording import WordedError


class StorageError(WordedError): ...


class NewerVersionError(StorageError): ...


class WrongFormatError(StorageError):
    """The file is something else, and is left alone."""


class InUseError(StorageError): ...


class UnwritableError(StorageError): ...
