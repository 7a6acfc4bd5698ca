"""How to get what is missing, on the player's own system."""

import shutil
import sys

from mackenzie_table.telling.language import _

_COMMANDS = {
    "apt": "sudo apt install",
    "dnf": "sudo dnf install",
    "pacman": "sudo pacman -S",
    "zypper": "sudo zypper install",
}
_PACKAGES = {
    "libGL": {
        "apt": "libgl1 libglib2.0-0",
        "dnf": "mesa-libGL glib2",
        "pacman": "libglvnd glib2",
        "zypper": "Mesa-libGL1 libgthread-2_0-0",
    },
    "PortAudio": {"apt": "libportaudio2", "dnf": "portaudio", "pacman": "portaudio", "zypper": "libportaudio2"},
}
"""What is not here has the same name everywhere."""


def on_linux(need: str) -> str:
    """A sentence with the command of this system's package manager."""
    manager = next(filter(shutil.which, _COMMANDS), None)
    if manager is None:
        return _("Install {need} with your system's package manager.", need=need)
    packages = _PACKAGES.get(need, {}).get(manager, need)
    return _("Install {need} with: {command}", need=need, command=f"{_COMMANDS[manager]} {packages}")


def cannot_load(error: ImportError) -> str:
    """Says which library failed to load, and how to install it."""
    culprit = f"{error.name} {error}"
    library = "OpenCV" if "cv2" in culprit else "ONNX Runtime" if "onnx" in culprit else error.name or _("A library")
    cause = " ".join(str(error).split())
    return _("{library} cannot start ({cause}).", library=library, cause=cause) + " " + _mend(error, library)


def _mend(error: ImportError, library: str) -> str:
    if isinstance(error, ModuleNotFoundError):
        return _("Install MacKenzie again.")
    if sys.platform == "win32":
        runtime = _("Install the latest Visual C++ runtime from https://aka.ms/vs/17/release/vc_redist.x64.exe")
        media = _("On an N edition of Windows, add the Media Feature Pack under Optional features.")
        return f"{media} {runtime}" if library == "OpenCV" else runtime
    if sys.platform == "linux" and library == "OpenCV":
        return on_linux("libGL")
    return _("Install MacKenzie again.")
