"""On Windows a file cannot be opened, replaced or renamed while a virus scanner or a backup is looking at it."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7)
"""Seconds. A refusal that outlasts them all is a real one."""
_T = TypeVar("_T")


def patiently(attempt: Callable[[], _T]) -> _T:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()
