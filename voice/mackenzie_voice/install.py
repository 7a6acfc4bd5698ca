"""Installs the hearing model. A file is moved into place only when it is whole and has the right checksum."""

import hashlib
import logging
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
        for left_by_a_kill in folder().glob(".drafts-*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        if shutil.disk_usage(folder()).free < sum(part.size for part in missing):
            raise VoiceError("{path} has less than {size} MB free", path=folder(), size=MEGABYTES)
        with tempfile.TemporaryDirectory(prefix=".drafts-", dir=folder(), ignore_cleanup_errors=True) as staging:
            for part in missing:
                if source:
                    shutil.copyfile(originals[part], Path(staging, part.name))
                else:
                    _download(part, Path(staging), progress)
                part.check(Path(staging, part.name))
            for part in missing:
                Path(staging, part.name).replace(folder() / part.name)
    progress(1)


def _find(part: Part, source: Path) -> Path:
    """Finds the file in `source` or below it, as in a copy of the data folder or of Hugging Face's cache."""
    if not source.is_dir():
        raise VoiceError("there is no folder {path}", path=source)
    paths = [path for depth in range(4) for path in source.glob("*/" * depth + part.name) if path.is_file()]
    if not paths:
        raise VoiceError("{path} has no {name} of {model}", path=source, name=part.name, model=REPOSITORY)
    return part.check(next((path for path in paths if path.stat().st_size == part.size), paths[0]))


def _download(part: Part, staging: Path, progress: Progress) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # It would keep a second copy, and cannot be cancelled.
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)
            self._done = 0

        def update(self, count: int = 1) -> None:
            self._done += count
            progress(min(self._done / SIZE, 1))

    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    try:
        hf_hub_download(REPOSITORY, part.name, revision=REVISION, local_dir=staging, token=False, tqdm_class=Bar)
    except VoiceError:
        raise
    except Exception as error:  # The client raises the errors of its HTTP library, which differs by version.
        cause = " ".join(str(error.__cause__ or error).split())[:200] or type(error).__name__
        raise VoiceError(
            "the hearing model could not be downloaded ({cause}): try again, or use voice install --from FOLDER",
            cause=cause,
        ) from error
