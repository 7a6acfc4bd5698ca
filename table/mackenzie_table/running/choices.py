"""The player's settings and profiles, and the changes that they make to them."""

import logging
from pathlib import Path
from typing import Any

from mackenzie_calibration import profiles
from mackenzie_calibration.profiles import Profile
from mackenzie_storage.errors import StorageError
from mackenzie_table.conversation.settings import changed
from mackenzie_table.files import settings
from mackenzie_table.files.memory import Memory
from mackenzie_table.files.taught import load_profile, profile_path
from mackenzie_table.game.records import Settings
from mackenzie_table.running.camera import open_camera
from mackenzie_table.running.page_control import Phone
from mackenzie_table.telling import language
from mackenzie_vision.passwords import MASK
from mackenzie_vision.sources import Source, is_address, is_phone, list_cameras

log = logging.getLogger("mackenzie")


class Choices:
    def __init__(self, chosen: Settings, memory: Memory) -> None:
        self.settings = chosen
        self._memory = memory

    def remember(self, **changes: Any) -> None:
        """Stores changed settings. The keys are the names of settings or of rules."""
        old, self.settings = self.settings, changed(self.settings, changes)
        if "language" in changes:
            language.use(self.settings.language)
        stored = {
            name: value for name, value in vars(self.settings).items() if name in changes or value != vars(old)[name]
        }
        try:
            if stored and self._memory.stores:
                settings.change(**stored)
        except StorageError as error:
            log.warning("%s", error)

    def use_camera(self, written: str, phone: Phone | None) -> Source:
        """Opens the camera, and remembers it for later starts unless its name is unknown."""
        source = open_camera(written, phone)
        if is_address(written):
            self.remember(camera=written.strip(), no_camera=False)
        elif is_phone(written) or source.name in (camera.name for camera in list_cameras()):
            self.remember(camera=source.name, no_camera=False)
        return source

    def use_profile(self, name: str) -> None:
        self._memory.profile = load_profile(name, self.settings)
        self._memory.profile_path = profile_path(name, self.settings)
        self.remember(profile=name)

    def remove_profile(self, name: str) -> None:
        profiles.remove(name)
        if self._memory.profile_path == profiles.SHELF.named(name):
            self.use_profile(profiles.DEFAULT_NAME)

    def adopt(self, profile: Profile, path: Path, source: Source | None) -> None:
        """A new calibration is used from now on, with its camera, unless that one's address had a password."""
        self._memory.adopt(profile, path)
        if path.parent == profiles.SHELF.named(profiles.DEFAULT_NAME).parent:
            self.remember(profile=path.stem)
        if source and source.live and MASK not in source.name:
            self.remember(camera=source.name)
