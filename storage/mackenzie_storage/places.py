"""Where the player's data lives."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from mackenzie_storage.errors import StorageError

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # Devices, on Windows.
_USUAL_PLACES = "games/*.game", "profiles/*.profile", "books/*.book", "results.jsonl", "certificates.jsonl"


def home() -> Path:
    folder = os.environ.get("MACKENZIE_HOME") or platformdirs.user_data_dir("mackenzie", appauthor=False)
    return Path(folder).expanduser()


def is_usual_place(path: Path) -> bool:
    """Whether the program keeps one of its own files at this path. Such a file is ours, however damaged."""
    real = path.resolve()  # A link in the data folder may lead to a file that is not ours.
    places = (home() / pattern for pattern in _USUAL_PLACES)
    return any(real.parent == place.parent.resolve() and real.match(place.name) for place in places)


@dataclass(frozen=True)
class DataFolder:
    """A folder of files that the player knows by name."""

    folder: str
    suffix: str

    def named(self, name: str) -> Path:
        name = unicodedata.normalize("NFC", name.strip())
        if not re.fullmatch(r"\w[^\x00-\x1f<>:\"/\\|?*]{0,59}", name) or _RESERVED.fullmatch(name):
            raise StorageError(
                "{name} cannot be a name: start with a letter or digit, keep to 60 characters, and leave out {signs}",
                name=repr(name[:70]),
                signs='< > : " / \\ | ? *',
            )
        return home() / self.folder / (name + self.suffix)

    def locate(self, name_or_path: str) -> Path:
        """The file for a path or a name. A path is what has a folder in it, or ends in this folder's suffix."""
        is_path = os.sep in name_or_path or "/" in name_or_path or name_or_path.endswith(self.suffix)
        return Path(name_or_path).expanduser() if is_path else self.named(name_or_path)

    def names(self) -> list[str]:
        return sorted(path.stem for path in (home() / self.folder).glob("*" + self.suffix))
