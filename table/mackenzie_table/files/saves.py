"""A saved game: its entries, a line each."""

import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

from mackenzie_engine.rules import Rules
from mackenzie_storage.errors import UnwritableError
from mackenzie_storage.files import locked, set_aside
from mackenzie_storage.places import home
from mackenzie_storage.records import Format, Record
from mackenzie_table.game.entries import Entry, Start
from mackenzie_table.game.log import Log

FORMAT = Format("game", 3)


def usual_path() -> Path:
    return home() / "games" / "current.game"


def new_log(rules: Rules, dice_only: bool) -> Log:
    return Log.of(Start(uuid.uuid4().hex[:12], rules, dice_only))


def read(path: Path) -> Log | None:
    """A saved game, as far as it can be read."""
    from mackenzie_table.files.game_records import read_entry  # pydantic is slow to import.

    logs: list[Log] = []

    def replay(record: Record) -> None:
        entry = read_entry(record)
        if logs:
            logs[0] = logs[0].add(entry)
        elif isinstance(entry, Start):
            logs.append(Log.of(entry))
        else:
            raise ValueError("a game begins with its start")

    FORMAT.load(path, replay, in_sequence=True)
    return logs[0] if logs else None


def write(path: Path, log: Log) -> None:
    from mackenzie_table.files.game_records import entry_record

    FORMAT.save(path, map(entry_record, log.entries))


class GameFile:
    """Holds the file's lock from `open` to `close`, so that a second copy of the program cannot spoil it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = ExitStack()
        self._locked = False
        self._saved: tuple[Entry, ...] | None = None
        """The entries that the file is known to hold."""
        self._on_disk: str | None = None

    def open(self) -> Log | None:
        """The saved game, as far as it can be read."""
        FORMAT.check(self.path)
        with suppress(UnwritableError):  # Reported at the first save.
            self._hold()
        log = read(self.path) if self.path.exists() else None
        self._on_disk = log.name if log else None
        return log

    def save(self, log: Log) -> None:
        """Appends the newest entry. After a failure, and the first time, it writes all of them."""
        from mackenzie_table.files.game_records import entry_record

        saved, self._saved = self._saved, None
        self._hold()
        if saved == log.entries[:-1] and self.path.exists():
            FORMAT.append(self.path, entry_record(log.entries[-1]))
        else:
            if self._on_disk not in (None, log.name) and self.path.exists():
                set_aside(self.path, "kept")
            write(self.path, log)
        self._saved, self._on_disk = log.entries, log.name

    def close(self) -> None:
        self._lock.close()

    def _hold(self) -> None:
        if not self._locked:
            self._lock.enter_context(locked(self.path, wait=0.3))
            self._locked = True
