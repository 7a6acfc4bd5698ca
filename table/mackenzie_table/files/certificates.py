"""The certificates of cameras that the player has chosen to trust, each for one host and port."""

from pathlib import Path

from mackenzie_storage.files import locked
from mackenzie_storage.places import home
from mackenzie_storage.records import Format
from mackenzie_vision.sources import Certificate

FORMAT = Format("certificates", 1)


def path() -> Path:
    return home() / "certificates.jsonl"


def load() -> list[Certificate]:
    if not path().is_file():
        return []
    return FORMAT.load(path(), lambda record: Certificate(str(record["host"]), str(record["sha256"])))


def is_trusted(certificate: Certificate) -> bool:
    return certificate in load()


def trust(certificate: Certificate) -> None:
    """It takes the place of that host's earlier one."""
    with locked(path()):
        others = [each for each in load() if each.host != certificate.host]
        FORMAT.save(path(), (each._asdict() for each in [*others, certificate]))
