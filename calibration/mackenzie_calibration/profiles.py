"""Profiles on disk. They keep the taught crops, so that they outlive a change of model."""

import base64
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from mackenzie_calibration.areas import Areas
from mackenzie_calibration.errors import CalibrationError
from mackenzie_calibration.packing import pack_picture, unpack_numbers, unpack_picture
from mackenzie_models import networks
from mackenzie_storage.files import locked, set_aside
from mackenzie_storage.places import DataFolder
from mackenzie_storage.records import Format, Record
from mackenzie_vision.crops import CROP_SIDE
from mackenzie_vision.dice import reference
from mackenzie_vision.dice.faces import ANGLES
from mackenzie_vision.dice.reference import TAUGHT, Reference, Sample, with_examples

FORMAT, SHELF = Format("profile", 2), DataFolder("profiles", ".profile")
DEFAULT_NAME = "default"
BUILT_IN = Path(__file__).with_name("built-in.profile")


@dataclass(frozen=True)
class Profile:
    samples: list[Sample]
    areas: Areas = field(default_factory=Areas)

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.samples)

    @property
    def calibrated(self) -> bool:
        """Corrections and lights on top of the built-in dice do not make it so."""
        return any(each.origin == TAUGHT for each in self.samples)

    def with_examples(self, samples: Sequence[Sample]) -> "Profile":
        return replace(self, samples=with_examples(self.samples, samples))

    def without(self, marks: set[str]) -> "Profile":
        return replace(self, samples=[each for each in self.samples if each.origin not in marks])


def load(path: Path) -> Profile:
    if not path.exists():
        raise CalibrationError(
            "there is no profile {name} ({path}): make it with `mackenzie calibrate`", name=repr(path.stem), path=path
        )
    records = FORMAT.load(path, _read_record)
    samples = [record for record in records if isinstance(record, Sample)]
    if not any(sample.face and sample.origin in (TAUGHT, reference.BUILT_IN) for sample in samples):
        raise CalibrationError(
            "the profile {path} has no readable dice: make it again with `mackenzie calibrate`", path=path
        )
    return Profile(samples, _areas_in(records))


def replace_dice(path: Path, samples: list[Sample]) -> Profile:
    """Stores a new calibration. Areas that were marked under that name stay."""
    with locked(path):
        records = FORMAT.load(path, _read_record) if path.exists() else []
        profile = Profile(samples, _areas_in(records))
        _write(path, profile)
    return profile


def remove(name: str) -> Path:
    path = SHELF.named(name)
    if not path.exists():
        raise CalibrationError("there is no profile {name}", name=repr(name))
    with locked(path):
        return set_aside(path, "removed")


def change(path: Path, edit: Callable[[Profile], Profile]) -> Profile:
    """Edits what is on disk now, so that two copies of the program lose none of each other's changes.

    A profile that does not exist yet starts as the built-in one.
    """
    with locked(path):
        profile = edit(load(path if path.exists() else BUILT_IN))
        _write(path, profile)
    return profile


def _areas_in(records: list[Sample | Areas]) -> Areas:
    return next((record for record in records if isinstance(record, Areas)), Areas())


def _write(path: Path, profile: Profile) -> None:
    records = [_sample_record(sample) for sample in profile.reference.samples]
    FORMAT.save(path, records + ([profile.areas.as_record()] if profile.areas or profile.areas.declined else []))


def _sample_record(sample: Sample) -> Record:
    record: Record = {"colour": sample.colour, "face": sample.face, "origin": sample.origin, "size": sample.size}
    record |= {name: np.round(getattr(sample, name), 4).tolist() for name in ("place", "ground")}
    record["crop"] = pack_picture(sample.crop)
    if sample.vectors is not None:
        vectors = base64.b64encode(sample.vectors.astype("<f2").tobytes()).decode()
        record |= {"models": networks.fingerprint(), "vectors": vectors}
    return record


def _read_record(record: Record) -> Sample | Areas:
    if "areas" in record:
        return Areas.from_record(record)
    crop, ground = unpack_picture(record["crop"]), unpack_numbers(record["ground"], 3)
    (size,) = unpack_numbers([record["size"]], 1).tolist()
    if crop.shape[:2] != (CROP_SIDE, CROP_SIDE) or not 0 < size < 2 or ground.min() <= 0:
        raise ValueError("not a die")
    colour, face = (None if record[name] is None else str(record[name]) for name in ("colour", "face"))
    vectors = None
    if record.get("models") == networks.fingerprint():
        with suppress(ValueError, KeyError):
            stored = (
                np.frombuffer(base64.b64decode(record["vectors"]), "<f2").astype(np.float32).reshape(len(ANGLES), -1)
            )
            vectors = stored if np.allclose(np.linalg.norm(stored, axis=1), 1, atol=0.01) else None
    origin = reference.BUILT_IN if _measures(record) in _built_in_measures() else str(record["origin"])
    return Sample(crop, ground, unpack_numbers(record["place"], 2), size, colour, face, origin, vectors)


def _measures(record: Record) -> str:
    return json.dumps([record.get(name) for name in ("size", "place", "ground")])


@cache
def _built_in_measures() -> set[str]:
    """Version 1 called its copies of the built-in dice taught. These numbers tell them from the player's own."""
    return set(FORMAT.load(BUILT_IN, _measures))
