import logging
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

from mackenzie_table.telling import language
from tests.support import SHARED, InProcess


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, and speaks English."""
    monkeypatch.setenv("MACKENZIE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("MACKENZIE_HEARING_MODEL", raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(logging.getLogger("mackenzie"), "handlers", [])
    language.use("en")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def data():
    if not (SHARED / "data").is_dir():
        pytest.skip("the test pictures in ../shared/data are not here")
    return SHARED / "data"


@pytest.fixture
def run(capsys, monkeypatch):
    """The command line, in this process."""
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    return InProcess(capsys)
