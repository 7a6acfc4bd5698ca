"""What a double-click needs. The built program itself is tried by `scripts/try_app.py`."""

import os
import sys

import pytest

from mackenzie_cli import built
from tests.web.served import eventually


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems open a terminal by themselves")
def test_a_start_from_a_file_manager_opens_a_terminal_and_a_start_without_a_desktop_does_not(tmp_path, monkeypatch):
    terminal, told = tmp_path / "konsole", tmp_path / "told"
    terminal.write_text(f'#!/bin/sh\necho "$@" $PYINSTALLER_RESET_ENVIRONMENT > "{told}"\n')
    terminal.chmod(0o755)
    monkeypatch.setattr(os, "isatty", lambda descriptor: False)
    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path)})
    assert not built.reopen_in_a_terminal()
    os.environ["WAYLAND_DISPLAY"] = "wayland-0"
    monkeypatch.setattr(built.shutil, "which", lambda name: name == "konsole")
    assert built.reopen_in_a_terminal()
    assert eventually(lambda: told.exists() and told.read_text()) == f"-e {sys.executable} 1\n"


@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_other_programs_get_the_users_own_library_path(monkeypatch, own):
    saved = {f"{name}_ORIG": value for name, value in own.items()}
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/game/_internal", **saved})
    built.keep_libraries_private()
    assert os.environ == own
