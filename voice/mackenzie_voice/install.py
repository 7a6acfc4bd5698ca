"""Installs the hearing model. A file is moved into place only when it is whole and has the right checksum."""

import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mackenzie_storage.files import locked, writing
from mackenzie_storage.places import home
from mackenzie_voice.errors import NoModelError, VoiceError

REPOSITORY, REVISION = "openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb"
WEIGHTS, VOCABULARY = "model.safetensors", "vocab.json"


@dataclass(frozen=True)
class Part:
    name: str
    size: int
    sha256: str

    @property
    def draft(self) -> Path:
        """What has come so far. It outlasts a break, so that the next try goes on from there."""
        return folder() / f".{self.name}.draft"

    def is_at(self, path: Path) -> bool:
        with suppress(OSError), path.open("rb") as file:
            return path.stat().st_size == self.size and hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        return False

    def check(self, path: Path) -> Path:
        if not self.is_at(path):
            raise VoiceError("the file {name} is not that of {model}", name=self.name, model=REPOSITORY)
        return path


PARTS = (
    Part(VOCABULARY, 835_550, "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9"),
    Part(WEIGHTS, 290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
)
SIZE = sum(part.size for part in PARTS)
MEGABYTES = round(SIZE / 1e6)

Progress = Callable[[float], None]
"""Is called with the fraction that is done. It may raise a VoiceError, to cancel."""


def folder() -> Path:
    return Path(os.environ.get("MACKENZIE_HEARING_MODEL") or home() / "hearing").expanduser()


def is_installed() -> bool:
    """Whether the model's files exist. Their checksums are not tested."""
    return all(os.path.isfile(folder() / part.name) for part in PARTS)


def checked_folder() -> Path:
    if not is_installed():
        raise NoModelError("listening needs the hearing model: get it with mackenzie voice install")
    if not all(part.is_at(folder() / part.name) for part in PARTS):
        raise NoModelError("the hearing model is damaged: get it again with mackenzie voice install")
    return folder()


def install(source: Path | None = None, progress: Progress = lambda share: None) -> None:
    """Copies the model from the folder `source`, or else downloads it. Files that are already right are kept."""
    originals = {part: _find(part, source) for part in PARTS} if source else {}
    missing = [part for part in PARTS if not part.is_at(folder() / part.name)]
    if not missing:
        return
    with locked(folder() / WEIGHTS, wait=1), writing(folder() / WEIGHTS):
        for of_an_earlier_version in folder().glob(".drafts-*"):
            shutil.rmtree(of_an_earlier_version, ignore_errors=True)
        fetched = sum(part.draft.stat().st_size for part in missing if part.draft.exists())
        if shutil.disk_usage(folder()).free < sum(part.size for part in missing) - fetched:
            raise VoiceError("{path} has less than {size} MB free", path=folder(), size=MEGABYTES)
        for part in missing:
            if source:
                shutil.copyfile(originals[part], part.draft)
            else:
                _download(part, progress)
            try:
                part.check(part.draft)
            except VoiceError:
                part.draft.unlink()
                raise
        for part in missing:
            part.draft.replace(folder() / part.name)
    progress(1)


def _find(part: Part, source: Path) -> Path:
    """Finds the file in `source` or below it, as in a copy of the data folder or of Hugging Face's cache."""
    if not source.is_dir():
        raise VoiceError("there is no folder {path}", path=source)
    paths = [path for depth in range(4) for path in source.glob("*/" * depth + part.name) if path.is_file()]
    if not paths:
        raise VoiceError("{path} has no {name} of {model}", path=source, name=part.name, model=REPOSITORY)
    return part.check(next((path for path in paths if path.stat().st_size == part.size), paths[0]))


def _download(part: Part, progress: Progress) -> None:
    from mackenzie_voice.download import download

    before = sum(each.size for each in PARTS[: PARTS.index(part)])
    path = f"{REPOSITORY}/resolve/{REVISION}/{part.name}"
    download(path, part.size, part.draft, lambda done: progress((before + done) / SIZE))
