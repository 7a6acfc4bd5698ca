"""Keeps the computer awake while nobody touches it."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def keeping_awake() -> Iterator[None]:
    """Does nothing where the system offers no way, such as over SSH."""
    with ExitStack() as stack:
        with suppress(Exception):
            from wakepy import keep

            warnings.filterwarnings("ignore", module="wakepy")
            stack.enter_context(keep.presenting(on_fail="pass"))
        yield
