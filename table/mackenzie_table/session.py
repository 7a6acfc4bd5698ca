"""An evening's play: the settings, the saved game and the runner, put together."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mackenzie_calibration import books, profiles
from mackenzie_calibration.errors import CalibrationError
from mackenzie_calibration.profiles import Profile
from mackenzie_engine.errors import RuleError
from mackenzie_engine.rules import Rules
from mackenzie_storage.errors import StorageError
from mackenzie_table import language, saves, settings
from mackenzie_table.announcer import Announcer
from mackenzie_table.entries import Configure
from mackenzie_table.game import Game, NotNowError
from mackenzie_table.language import _
from mackenzie_table.memory import Memory
from mackenzie_table.runner import Runner
from mackenzie_table.saves import GameFile
from mackenzie_table.settings import Settings
from mackenzie_table.speech import Speaker, how_to_get_a_voice, voice_command
from mackenzie_table.table import Table
from mackenzie_vision.errors import SourceError, VisionError
from mackenzie_vision.reference import Sample
from mackenzie_vision.sources import Source, is_file_name, list_cameras, open_source

REFUSALS = CalibrationError, NotNowError, RuleError, StorageError, VisionError
"""What bad input can raise."""

log = logging.getLogger("mackenzie")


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


def profile_path(written: str | None, chosen: Settings) -> Path:
    return profiles.SHELF.locate(written or chosen.profile)


def book_path(written: str | None, chosen: Settings) -> Path:
    return books.SHELF.locate(written or chosen.book)


def load_profile(written: str | None, chosen: Settings) -> Profile:
    """One that is asked for must exist. The usual one falls back on the built-in profile."""
    path = profile_path(written, chosen)
    if written and (path.exists() or written not in (profiles.DEFAULT_NAME, profiles.BUILT_IN.stem)):
        return profiles.load(path)
    try:
        return profiles.load(path if path.exists() else profiles.BUILT_IN)
    except CalibrationError as error:
        log.warning("%s", error)
        return profiles.load(profiles.BUILT_IN)


def first_camera(written: str | None, chosen: Settings) -> Source | None:
    if written is not None:
        return open_source(written)
    try:
        name = chosen.camera or next((camera.name for camera in list_cameras()), None)
        return open_source(name) if name else None
    except SourceError as error:
        log.warning("%s", error)
        return None


@dataclass
class Session:
    runner: Runner
    settings: Settings
    file: GameFile | None = None
    resumed: bool = False
    camera_wanted: bool = True
    change_at_start: Configure | None = None
    begun: bool = False

    @classmethod
    def open(cls, options: Options, chosen: Settings) -> "Session":
        """Checks everything that can be refused before it writes anything."""
        rules = chosen.rules.changed(options.rules)
        paths = profile_path(options.profile, chosen), book_path(options.book, chosen)
        memory = Memory(load_profile(options.profile, chosen), *paths)
        books.FORMAT.check(paths[1])
        source = None if options.no_camera else first_camera(options.camera, chosen)
        file = GameFile(options.game or saves.usual_path())
        saved, change = file.open(), None
        if saved and (options.new or saved.game.ended):
            saved = None
        if saved:
            now = Configure(saved.game.rules, saved.game.dice_only)
            change = Configure(now.rules.changed(options.rules), now.dice_only or options.dice_only)
            change = None if change == now else change
        table = Table(saved or saves.new_log(rules, options.dice_only or chosen.dice_only), file.save)
        announcer = Announcer(Speaker(), chosen.speech if options.speech is None else options.speech)
        return cls(
            Runner(table, memory, announcer, source), chosen, file, saved is not None, not options.no_camera, change
        )

    @classmethod
    def without_game(cls, camera: str | None, profile: Path, chosen: Settings) -> "Session":
        """For calibrating alone. It leaves the saved game untouched."""
        memory, table = Memory(profiles.load(profiles.BUILT_IN), profile), Table(saves.new_log(chosen.rules, True))
        return cls(Runner(table, memory, Announcer(Speaker(), chosen.speech), first_camera(camera, chosen)), chosen)

    @property
    def game(self) -> Game:
        return self.runner.table.log.game

    @property
    def calibrated(self) -> bool:
        memory = self.runner.memory
        return not memory.stores or memory.profile.calibrated

    def begin(self, remarks: Sequence[str] = ()) -> None:
        if self.change_at_start:
            self.runner.table.log.add(self.change_at_start)
            self.change_at_start = None
        self.begun = True
        self.runner.begin(remarks=remarks)

    def new_game(self, rules: Rules, dice_only: bool) -> None:
        """The old game's file is kept beside the new one."""
        self.change_at_start, self.begun = None, True
        self.runner.begin(Table(saves.new_log(rules, dice_only), self.file.save if self.file else lambda log: None))

    def remarks(self) -> list[str]:
        """What the player should know at the start."""
        remarks = []
        if self.runner.source is None and self.camera_wanted:
            remarks.append(_("No camera was found. You can type his rolls, or have the program roll."))
        if self.runner.source and not self.calibrated:
            remarks.append(_("I have not met your dice yet, and may ask often. Calibrating takes a minute."))
        if self.runner.announcer.on and voice_command("en") is None:
            remarks.append(how_to_get_a_voice())
        return remarks

    def remember(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        if "language" in changes:
            language.use(self.settings.language)
        try:
            if self.runner.memory.stores:
                settings.change(**changes)
        except StorageError as error:
            log.warning("%s", error)

    def toggle_speech(self) -> None:
        announcer = self.runner.announcer
        announcer.speaker.hush()
        announcer.on = not announcer.on
        self.remember(speech=announcer.on)
        voiced = _("Speech is on.") if voice_command("en") else how_to_get_a_voice()
        self.runner.note(voiced if announcer.on else _("Speech is off."))

    def use_camera(self, written: str) -> None:
        source = open_source(written)
        self.runner.use_source(source)
        if not is_file_name(written):
            self.remember(camera=written if "://" in written else source.name)

    def use_profile(self, name: str) -> None:
        memory = self.runner.memory
        memory.profile, memory.profile_path = load_profile(name, self.settings), profile_path(name, self.settings)
        self.runner.look_afresh()
        self.remember(profile=name)

    def remove_profile(self, name: str) -> None:
        profiles.remove(name)
        if self.runner.memory.profile_path == profiles.SHELF.named(name):
            self.use_profile(profiles.DEFAULT_NAME)

    def adopt(self, samples: list[Sample], path: Path) -> None:
        """The new profile, and the camera that it was made with, are used from now on."""
        self.runner.memory.adopt(samples, path)
        if path.parent == profiles.SHELF.named(profiles.DEFAULT_NAME).parent:
            self.remember(profile=path.stem)
        source = self.runner.source
        if source and source.live and "***" not in source.name:
            self.remember(camera=source.name)

    def close(self) -> None:
        self.runner.stop()
        if self.file:
            self.file.close()
