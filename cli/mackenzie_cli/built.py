"""What only the built program needs, since it is started by a double-click."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

_TERMINALS = {
    "xdg-terminal-exec": (),
    "x-terminal-emulator": ("-e",),
    "ptyxis": ("--",),
    "gnome-terminal": ("--",),
    "konsole": ("-e",),
    "xfce4-terminal": ("-x",),
    "xterm": ("-e",),
}
"""Each with what comes before the program to run. The first two open the user's own choice."""


def is_built() -> bool:
    return getattr(sys, "frozen", False)


def keep_libraries_private() -> None:
    """The system's voice and browser would otherwise load the bundled libraries in place of their own."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original


def reopen_in_a_terminal() -> bool:
    """Returns whether it did. Windows and macOS open one by themselves, but a Linux file manager does not."""
    has_desktop = {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    terminal = next(filter(shutil.which, _TERMINALS), None)
    if sys.platform != "linux" or any(map(os.isatty, (0, 1))) or not (has_desktop and terminal):
        return False
    anew = os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}
    subprocess.Popen([terminal, *_TERMINALS[terminal], sys.executable], env=anew, start_new_session=True)
    return True


def keep_window_open() -> None:
    """A window that was opened for the program closes with it, before an error can be read."""
    from mackenzie_table.telling.language import _

    if os.isatty(0):
        with suppress(EOFError, KeyboardInterrupt):
            input(_("Press Enter to close."))
