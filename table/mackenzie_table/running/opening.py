"""Puts a session together from the command line, the settings and the saved game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mackenzie_calibration import books, profiles
from mackenzie_table.files import saves
from mackenzie_table.files.memory import Memory
from mackenzie_table.files.saves import GameFile
from mackenzie_table.files.taught import book_path, load_profile, profile_path
from mackenzie_table.game.entries import Configure
from mackenzie_table.game.records import Settings
from mackenzie_table.running.camera import first_camera
from mackenzie_table.running.listening import open_microphone
from mackenzie_table.running.page_control import Phone
from mackenzie_table.running.session import Devices, Resumed, Session
from mackenzie_table.running.speech import Speech


@dataclass(frozen=True)
class Options:
    """What the command line says. The settings fill in the rest."""

    camera: str | None = None
    no_camera: bool = False
    profile: str | None = None
    book: str | None = None
    game: Path | None = None
    new: bool = False
    rules: Mapping[str, object] = field(default_factory=dict)
    dice_only: bool = False
    speech: bool | None = None
    microphone: str | None = None
    at_a_terminal: bool = True
    """Without one, speech and listening are off unless they are asked for."""
    may_ask: bool = False
    """Whether a first start asks where the camera is. Otherwise it takes the first webcam."""


def open_game(options: Options, chosen: Settings, phone: Phone | None = None) -> Session:
    """Checks everything that can be refused before it writes anything."""
    rules = chosen.rules.changed(options.rules)
    book = book_path(options.book, chosen)
    memory = Memory(load_profile(options.profile, chosen), profile_path(options.profile, chosen), book)
    books.FORMAT.check(book)
    written = options.microphone or (chosen.microphone if options.at_a_terminal else None)
    microphone = open_microphone(written, phone) if written else None
    file = GameFile(options.game or saves.usual_path())
    no_camera = options.no_camera or (chosen.no_camera and options.camera is None)
    is_settled = no_camera or options.camera is not None or chosen.camera or file.path.exists()
    asks = options.may_ask and not is_settled
    source = None if no_camera or asks else first_camera(options.camera, chosen, phone)
    saved = file.open()
    if saved and (options.new or saved.game.ended):
        saved = None
    speech = Speech(options.speech or (chosen.speech and options.at_a_terminal), barred=options.speech is False)
    log = saved or saves.new_log(rules, options.dice_only or chosen.dice_only)
    now = Configure(log.game.rules, log.game.dice_only)
    wanted = Configure(now.rules.changed(options.rules), now.dice_only or options.dice_only)
    devices = Devices(source, microphone, phone, wants_camera=not (no_camera or asks), asks_for_camera=asks)
    resumed = Resumed(None if wanted == now else wanted) if saved else None
    return Session(log, memory, chosen, speech, devices, file, resumed)


def open_for_calibrating(camera: str | None, profile: Path, chosen: Settings, phone: Phone | None = None) -> Session:
    """A session for the wizard alone, which leaves the saved game untouched."""
    memory = Memory(profiles.load(profiles.BUILT_IN), profile)
    log = saves.new_log(chosen.rules, dice_only=True)
    devices = Devices(first_camera(camera, chosen, phone), phone=phone)
    return Session(log, memory, chosen, Speech(chosen.speech), devices, calibrates_only=True)
