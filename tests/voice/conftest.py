import shutil

import pytest

from mackenzie_voice import install
from mackenzie_voice.matching import Matcher

MODEL = install.folder()
"""Looked up before each test gets a data folder of its own."""


@pytest.fixture(scope="session")
def installed():
    if not all((MODEL / part.name).is_file() for part in install.PARTS):
        pytest.skip("the hearing model is not installed: run `mackenzie voice install`")
    if not (shutil.which("flite") and shutil.which("espeak-ng")):
        pytest.skip("flite and espeak-ng, which make the test speech, are not installed")
    return MODEL


@pytest.fixture
def model(installed, home, monkeypatch):
    monkeypatch.setenv("MACKENZIE_HEARING_MODEL", str(installed))
    return installed


@pytest.fixture(scope="session")
def matcher(installed):
    return Matcher(installed)


@pytest.fixture(autouse=True)
def _voices_kept_apart(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MACKENZIE_VOICES", str(tmp_path_factory.getbasetemp() / "voices"))
