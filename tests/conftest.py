import logging
import os
import re

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

from mackenzie_table.telling import language
from tests.support import SHARED, InProcess


def pytest_addoption(parser):
    parser.addoption("--expected-skips", metavar="REGEX", help="Fail each test that is skipped for any other reason.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_unexpectedly_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_unexpectedly_skipped((yield), collector.config)


def _fail_if_unexpectedly_skipped(report, config):
    expected = config.getoption("--expected-skips")
    if expected and report.skipped and not hasattr(report, "wasxfail"):
        _path, _line, reason = report.longrepr
        if not re.search(expected, reason):
            report.outcome, report.longrepr = "failed", f"This skip is not expected. {reason}"
    return report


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
