"""Checks the set-up, and says how to mend each fault."""

import logging
import shutil
import tempfile
from collections.abc import Callable
from functools import partial

import click

from mackenzie_calibration import books, profiles
from mackenzie_cli import options
from mackenzie_cli.output import EXPECTED, Warnings, emit
from mackenzie_cli.watching import frames_of, opened
from mackenzie_engine.dice import Face
from mackenzie_models import networks
from mackenzie_storage.errors import StorageError
from mackenzie_storage.places import home
from mackenzie_table.files import settings
from mackenzie_table.files.taught import book_path, profile_path
from mackenzie_table.seeing.own_symbols import knows_dice
from mackenzie_table.telling import installing, language, listening, trouble
from mackenzie_table.telling.listening import ListeningStatus
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources import is_phone
from mackenzie_voice import install
from mackenzie_voice.devices import open_microphone
from mackenzie_voice.matching import Matcher
from mackenzie_voice.microphones import first_fault
from mackenzie_voice.system_voice import SpeakingError, try_voice


class _Advice(Exception):
    """The game can be played, but not at its best."""


class _Fault(Exception): ...


def _models() -> str:
    for name in networks.NAMES:
        networks.session(name)
    return "all three load"


def _data_folder() -> str:
    try:
        home().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home(), buffering=0) as probe:
            probe.write(bytes(4096))
    except OSError as error:
        raise StorageError(
            "cannot write to {path} ({cause}): make it writable, free some space, or set MACKENZIE_HOME",
            path=home(),
            cause=error,
        ) from error
    if shutil.disk_usage(home()).free < 50_000_000:
        raise _Advice(f"{home()} has less than 50 MB free: free some space, or set MACKENZIE_HOME to another folder")
    return str(home())


def _settings() -> str:
    options.load_settings("en")
    return str(settings.path()) if settings.path().exists() else "the defaults"


def _camera(written: str | None) -> str:
    chosen = settings.load()
    if is_phone(written or chosen.camera):
        return "the phone's page, which `mackenzie play` serves"
    with opened(written, chosen) as source:
        if source is None:
            raise _Advice("none was found: plug one in, use your phone with --camera phone, or play with --no-camera")
        for frame in frames_of(source):
            return f"{source.name} gives {frame.picture.shape[1]}×{frame.picture.shape[0]}"
        raise SourceError("{camera} gives no picture", camera=source.name)


def _profile(written: str | None) -> str:
    path = profile_path(written, settings.load())
    profile = profiles.load(path) if written or path.exists() else None
    if profile is None or not knows_dice(profile):
        raise _Advice("only the built-in one: the first game teaches your own dice, and so does `mackenzie calibrate`")
    faces = {sample.face for sample in profile.samples}
    lacking = [face for face in Face if face not in faces]
    if lacking and faces & set(Face):
        raise _Advice(
            f"{path.stem} has no die that shows {' or '.join(lacking)}: it may be cut short. Calibrate again."
        )
    return f"{path.stem}, with {len(profile.samples)} dice"


def _book(written: str | None) -> str:
    return f"{len(books.load(book_path(written, settings.load())))} pictures"


def _speech() -> str:
    try:
        program = try_voice(language.current())
    except SpeakingError as error:
        raise _Advice(error) from error
    if program is None:
        raise _Advice(trouble.no_voice())
    return f"{program} has said a word"


def _hearing_model(written: str | None) -> str:
    if not (install.is_installed() or written or settings.load().microphone):
        return "not installed; to talk with him, run `mackenzie voice install`"
    Matcher(install.checked_folder())
    return install.REPOSITORY


def _microphone(written: str | None) -> str:
    written = written or settings.load().microphone
    if written is None:
        return "listening is off; to try it, give --microphone default"
    if is_phone(written):
        return "the phone's page, which `mackenzie play` serves"
    if fault := first_fault(open_microphone(written)):
        raise _Fault(listening.fault(ListeningStatus(fault=fault), written))
    return f"{written} gives sound"


@click.command()
@options.camera
@options.microphone
@options.profile
@options.book
def doctor(camera: str | None, microphone: str | None, profile: str | None, book: str | None) -> int:
    """Check the models, camera, profile, speech, listening and data folder."""
    checks: dict[str, Callable[[], str]] = {
        "models": _models,
        "data folder": _data_folder,
        "settings": _settings,
        "camera": partial(_camera, camera),
        "profile": partial(_profile, profile),
        "card book": partial(_book, book),
        "speech": _speech,
        "hearing model": partial(_hearing_model, microphone),
        "microphone": partial(_microphone, microphone),
    }
    status, damage = 0, list[str]()
    logging.getLogger("mackenzie").handlers = [Warnings(damage.append)]
    for name, check in checks.items():
        try:
            found = check()
            if damage:
                raise _Advice(f"{damage[0]} The next change stores what was recovered.")
            emit(f"ok     {name}: {found}")
        except _Advice as advice:
            emit(f"advice {name}: {advice}")
        except (*EXPECTED, _Fault) as error:
            emit(f"FAULT  {name}: {trouble.explain(error)}")
            status = 1
        except ImportError as error:
            emit(f"FAULT  {name}: {installing.cannot_load(error)}")
            status = 1
        damage.clear()
    return status
