"""What can be wrong with a file. Each message names the file and the cause."""


class StorageError(Exception): ...


class NewerVersionError(StorageError): ...


class WrongFormatError(StorageError):
    """The file is something else, and is left alone."""


class InUseError(StorageError): ...


class UnwritableError(StorageError): ...


def cause(error: OSError) -> str:
    return error.strerror or str(error)
