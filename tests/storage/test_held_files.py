"""A virus scanner on Windows holds a file for a moment, and all that touches it is refused meanwhile."""

import os
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from mackenzie_storage import files
from mackenzie_storage.errors import UnwritableError
from mackenzie_storage.files import set_aside
from mackenzie_storage.records import Format

FORMAT = Format("game", 1)
FIRST, SECOND = {"entry": 1}, {"entry": 2}


@pytest.fixture
def hold(monkeypatch):
    """Refuses one kind of access until that many seconds have been slept away."""
    slept = []
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=slept.append, strftime=time.strftime))

    def hold(owner, access, seconds):
        real = getattr(owner, access)

        def refusing(*given, **options):
            if sum(slept) < seconds:
                raise PermissionError(13, "Access is denied")
            return real(*given, **options)

        monkeypatch.setattr(owner, access, refusing)

    return hold


@pytest.fixture
def path(tmp_path):
    FORMAT.save(tmp_path / "game", [FIRST])
    return tmp_path / "game"


@pytest.mark.parametrize(("owner", "access"), [(os, "replace"), (Path, "open"), (Path, "unlink")])
def test_a_held_file_is_saved_all_the_same(path, hold, owner, access):
    hold(owner, access, 0.5)
    FORMAT.save(path, [SECOND])
    assert (FORMAT.load(path, dict), list(path.parent.iterdir())) == ([SECOND], [path])


def test_a_held_file_is_added_to_read_and_set_aside(path, hold):
    hold(Path, "open", 0.05)
    FORMAT.append(path, SECOND)
    hold(Path, "open", 0.3)
    assert FORMAT.load(path, dict) == [FIRST, SECOND]
    hold(os, "rename", 1)
    assert FORMAT.load(set_aside(path, "kept"), dict) == [FIRST, SECOND]


def test_a_file_that_stays_held_is_reported_and_stays_as_it_was(path, hold):
    hold(os, "replace", 5)
    with pytest.raises(UnwritableError, match="Access is denied"):
        FORMAT.save(path, [SECOND])
    assert (FORMAT.load(path, dict), list(path.parent.iterdir())) == ([FIRST], [path])
