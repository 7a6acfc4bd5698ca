"""Keeps the computer awake while nobody touches it."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def keeping_awake() -> Iterator[None]:
    """Keeps the screen on, where the system allows that. Over SSH it does nothing."""
    with ExitStack() as stack:
        with suppress(Exception):
            from wakepy import keep

            warnings.filterwarnings("ignore", module="wakepy")
            stack.enter_context(keep.presenting(on_fail="pass"))
        yield
