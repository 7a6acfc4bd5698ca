"""What differs between Windows, macOS and Linux, with stand-ins for the systems that are not here."""

import io
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from mackenzie_cli.piped_lines import read_lines
from mackenzie_table.telling import installing, language
from mackenzie_voice import system_voice
from scripts import check_wheels
from tests.films import jpeg
from tests.support import COMMAND

BROKEN_DLL = "DLL load failed while importing onnxruntime_pybind11_state: The specified module could not be found."


def on_system(monkeypatch, platform, manager=None):
    monkeypatch.setattr(installing, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(shutil, "which", lambda name: name == manager)


def after(preparation, *arguments):
    script = f"import sys\nfrom mackenzie_cli import main\n{preparation}\nmain.main()"
    return subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, encoding="utf-8")


def broken(folder, library, cause):
    (folder / f"{library}.py").write_text(f"raise ImportError({cause!r}, name={library!r})")
    return f"sys.path.insert(0, {str(folder)!r})"


@pytest.fixture
def picture(tmp_path):
    (tmp_path / "table.jpg").write_bytes(jpeg(np.full((96, 128, 3), 90, np.uint8)))
    return tmp_path / "table.jpg"


@pytest.mark.parametrize(
    ("platform", "manager", "library", "mend"),
    [
        ("win32", None, "onnxruntime_pybind11_state", "Visual C++"),
        ("win32", None, "cv2", "Media Feature Pack"),
        ("darwin", "apt", "cv2", "Install MacKenzie again"),  # Java's tools bring a program called apt.
        ("linux", "dnf", "cv2", "sudo dnf install mesa-libGL"),
        ("linux", "pacman", "cv2", "sudo pacman -S libglvnd"),
        ("linux", None, "cv2", "package manager"),
        ("linux", "apt", "onnxruntime", "Install MacKenzie again"),
        ("linux", "apt", "cv2", "sudo apt install libgl1 libglib2.0-0"),
    ],
)
def test_the_mend_for_a_library_that_cannot_load_fits_the_system(monkeypatch, platform, manager, library, mend):
    on_system(monkeypatch, platform, manager)
    error = ImportError("it failed", name=library)
    english = installing.cannot_load(error)
    assert mend in english
    assert ("apt" in english) == ("apt" in mend)
    language.use("de")
    assert "startet nicht (it failed)" in installing.cannot_load(error)


def test_opencv_that_cannot_load_is_one_line(tmp_path):
    result = after(broken(tmp_path, "cv2", "libGL.so.1: cannot open shared object file"), "doctor")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "OpenCV cannot start (libGL.so.1" in result.stderr


def test_without_onnx_runtime_doctor_names_it_and_goes_on_and_read_names_it_too(tmp_path, picture):
    preparation = broken(tmp_path, "onnxruntime", BROKEN_DLL)
    doctor = after(preparation, "doctor", "--camera", "gone.mp4")
    assert (doctor.returncode, doctor.stderr) == (1, "")
    assert "FAULT  models: ONNX Runtime cannot start (DLL load failed" in doctor.stdout
    assert "ok     data folder" in doctor.stdout
    assert after(preparation, "read", picture).stderr.startswith("mackenzie: ONNX Runtime cannot start")


def test_libjpegs_warnings_stay_off_the_console_on_windows_too_and_our_own_get_through(picture):
    content = picture.read_bytes()
    picture.write_bytes(content[:-40] + content[-2:])
    windows = "import types; main.sys = types.ModuleType('sys'); vars(main.sys).update(vars(sys), platform='win32')"
    unguarded = after("main._prepare_streams = bool", "read", picture)
    assert "Corrupt JPEG" in unguarded.stderr
    assert after(windows, "read", picture).stderr == ""
    assert "cannot read gone.jpg" in after("", "read", "gone.jpg").stderr


def test_wildcards_are_expanded_where_the_shell_leaves_them(run, picture):
    folder = picture.parent / "[old] dice"
    folder.mkdir()
    copies = [str(shutil.copy(picture, folder / name)) for name in ("a.jpg", "b.jpg")]
    assert [each["source"] for each in run.json("read", folder / "*.jpg")] == copies
    assert "*.png" in run.refused("read", folder / "*.png")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp850"])
def test_piped_lines_may_be_in_any_usual_encoding(encoding):
    raw = io.BufferedReader(io.BytesIO("rot Fußspuren\r\nzurück\r\nRM 3".encode(encoding)))
    assert list(read_lines(raw)) == ["rot Fußspuren\n", "zurück\n", "RM 3"]


def test_line_mode_plays_a_roll_piped_in_as_windows_1252():
    roll = "rot Fußspuren, blau Fußspuren, grau Hufeisen\r\n".encode("cp1252")
    result = subprocess.run([*COMMAND, "--json", "--no-camera", "--dice-only"], input=roll, capture_output=True)
    assert b'"turns": 1' in result.stdout


def test_the_wheel_check_knows_every_system_that_the_docs_promise():
    page = (check_wheels.ROOT / "docs/developers/building.md").read_text(encoding="utf-8")
    promised = check_wheels.promises(page)
    assert {system for system, _ in promised} == set(check_wheels.PLATFORMS)
    assert ("macOS 13, Apple silicon", "3.12") in promised


@pytest.mark.parametrize("page", ["README.md", "docs/developers/building.md"])
def test_every_documented_install_prefers_wheels(page):
    lines = (check_wheels.ROOT / page).read_text(encoding="utf-8").splitlines()
    installs = [line for line in lines if "/pip install" in line.replace("\\", "/") or "pipx install" in line]
    assert installs
    assert [line for line in installs if "--prefer-binary" not in line] == []


def test_doctor_does_not_call_a_voice_ok_that_fails(run, monkeypatch):
    failing = system_voice.AudioProgram("espeak-ng", [sys.executable, "-c", "raise SystemExit('no sound card')"])
    monkeypatch.setattr(system_voice, "programs", lambda language: [failing])
    told = run("doctor", "--camera", "gone.mp4").stdout
    assert "advice speech: espeak-ng cannot speak (it reports: no sound card)" in told


def test_doctor_does_not_serve_the_phones_page(run, monkeypatch):
    monkeypatch.setattr("mackenzie_cli.page.page_at", None)
    assert "ok     camera: the phone's page" in run.done("doctor", "--camera", "phone")
