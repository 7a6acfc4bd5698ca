"""Windows' shells leave `*.jpg` to the program.

Click would expand every argument, and also the `%` and `$` in a stream's password. This is for pictures' names alone.
"""

import os
from collections.abc import Iterable, Iterator


def expanded(names: Iterable[str]) -> Iterator[str]:
    """A name that fits no file stays, so that it is reported as missing."""
    for name in names:
        if os.path.exists(name):
            yield name
            continue
        import glob

        pattern = os.path.expanduser(name).replace("[", "[[]")  # On Windows, brackets are no wildcard.
        yield from sorted(glob.glob(pattern, recursive=True)) or [name]
