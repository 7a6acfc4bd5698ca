"""Writing so that a kill, a full disk or a second copy of the program spoils nothing."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from mackenzie_storage.errors import InUseError, UnwritableError
from mackenzie_storage.places import home

_RETRY_PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7  # Seconds.
_DRAFT = re.compile(r"\.(.+)\.\d+\.part")
_DRAFT_ABANDONED = 600
"""Seconds. A younger draft may belong to another copy of the program, which is still writing it."""
_T = TypeVar("_T")


def retry_if_held(access: Callable[[], _T]) -> _T:
    """Windows denies access to a file while a virus scanner or a backup holds it, so this tries for a while."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return access()
        time.sleep(pause)
    return access()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Makes the file's folder, and turns an OSError in the block into an UnwritableError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise UnwritableError("cannot write {path}: {cause}", path=path, cause=error) from error


def write_atomically(path: Path, content: bytes, private: bool = False) -> None:
    """Afterwards the file has all of the old content or all of the new."""
    with writing(path):
        path = path.resolve()
        if path.exists() and not path.is_file():  # Such as /dev/stdout, which must not be replaced.
            path.write_bytes(content)
            return
        _remove_abandoned_drafts(path)
        temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
        try:
            temporary.touch(0o600 if private else 0o666)
            with retry_if_held(lambda: temporary.open("wb")) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            retry_if_held(lambda: temporary.replace(path))
        finally:
            retry_if_held(lambda: temporary.unlink(missing_ok=True))
        with suppress(OSError):  # Windows cannot open a folder, and needs no such step.
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _remove_abandoned_drafts(path: Path) -> None:
    """Removes what a kill has left beside the file. Outside the data folder, only this file's drafts are ours."""
    all_are_ours = path.is_relative_to(home().resolve())
    for each in path.parent.glob(".*.part"):
        draft = _DRAFT.fullmatch(each.name)
        with suppress(OSError):
            if (
                draft
                and (all_are_ours or draft[1] == path.name)
                and time.time() - each.stat().st_mtime > _DRAFT_ABANDONED
            ):
                each.unlink()


def free_name(path: Path, label: str) -> Path:
    """A name beside `path` that no file has yet."""
    stem = f"{path.name}.{label}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.with_name(f"{stem}-{number}" if number else stem) for number in count())
    return next(name for name in names if not name.exists())


def set_aside(path: Path, label: str) -> Path:
    with writing(path):
        return retry_if_held(lambda: path.rename(free_name(path, label)))


@contextmanager
def locked(path: Path, wait: float = 10) -> Iterator[None]:
    """Keeps other copies of the program from the file. The lock ends with the process, even if that is killed."""
    import filelock  # Slow to import, and reading needs no lock.

    with writing(path):
        path = path.resolve()
        lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
        try:
            lock.acquire(wait)
        except filelock.Timeout:
            raise InUseError("{path} is in use by another copy of MacKenzie", path=path) from None
    try:
        yield
    finally:
        lock.release()
