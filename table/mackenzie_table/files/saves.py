"""A saved game: its entries, a line each, in the notation that the player types."""

import uuid
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from mackenzie_engine.dice import Camp, Colour
from mackenzie_engine.notation import read_card, read_cards, read_dice, read_totals
from mackenzie_engine.rules import Rules
from mackenzie_engine.turn import Supply
from mackenzie_storage.errors import UnwritableError
from mackenzie_storage.files import locked, set_aside
from mackenzie_storage.places import home
from mackenzie_storage.records import Format, Record
from mackenzie_table.files import positions
from mackenzie_table.game.entries import (
    Answer,
    Configure,
    Correct,
    Detail,
    End,
    Entry,
    His,
    Lost,
    Match,
    Roll,
    Start,
    Undo,
)
from mackenzie_table.game.log import Log
from mackenzie_table.game.standings import standing_json

FORMAT = Format("game", 1)


def usual_path() -> Path:
    return home() / "games" / "current.game"


def new_log(rules: Rules, dice_only: bool) -> Log:
    return Log(Start(uuid.uuid4().hex[:12], rules, dice_only))


class GameFile:
    """Holds the file's lock from `open` to `close`, so that a second copy of the program cannot spoil it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = ExitStack()
        self._locked = False
        self._saved: tuple[str, int] | None = None
        """The game, and how many of its entries the file is known to end with."""
        self._on_disk: str | None = None

    def open(self) -> Log | None:
        """The saved game, as far as it can be read."""
        FORMAT.check(self.path)
        with suppress(UnwritableError):  # Reported at the first save.
            self._hold()
        if not self.path.exists():
            return None
        logs: list[Log] = []

        def replay(record: Record) -> None:
            entry = read_entry(record)
            if logs:
                logs[0].add(entry)
            elif isinstance(entry, Start):
                logs.append(Log(entry))
            else:
                raise ValueError("a game begins with its start")

        FORMAT.load(self.path, replay, in_sequence=True)
        self._on_disk = logs[0].name if logs else None
        return logs[0] if logs else None

    def save(self, log: Log) -> None:
        """Appends the newest entry. After a failure, and the first time, it writes all of them."""
        saved, self._saved = self._saved, None
        self._hold()
        if saved == (log.name, len(log.entries) - 1) and self.path.exists():
            FORMAT.append(self.path, entry_record(log.entries[-1]))
        else:
            if self._on_disk not in (None, log.name) and self.path.exists():
                set_aside(self.path, "kept")
            FORMAT.save(self.path, map(entry_record, log.entries))
        self._saved, self._on_disk = (log.name, len(log.entries)), log.name

    def close(self) -> None:
        self._lock.close()

    def _hold(self) -> None:
        if not self._locked:
            self._lock.enter_context(locked(self.path, wait=0.3))
            self._locked = True


def _listed(things: tuple[object, ...]) -> str:
    return ", ".join(map(str, things))


def entry_record(entry: Entry) -> Record:
    record: Record = {"entry": type(entry).__name__.lower()}
    match entry:
        case Start(name, rules, dice_only):
            record |= {"name": name, "rules": rules.as_settings(), "dice_only": dice_only}
        case Configure(rules, dice_only):
            record |= {"rules": rules.as_settings(), "dice_only": dice_only}
        case Roll(dice, supply, unsure):
            banks = supply.camp and {"travel": supply.camp.travel, "talk": supply.camp.talk}
            seen = {
                "unsure": unsure or None,
                "banks": banks,
                "stock": None if supply.stock is None else _listed(supply.stock),
            }
            record |= {"dice": _listed(dice)} | {key: value for key, value in seen.items() if value is not None}
        case Answer(cards):
            record["cards"] = _listed(cards)
        case Correct(dice):
            record["dice"] = _listed(dice)
        case Match(standing, parts, reopens_row):
            record |= {part: value for part, value in standing_json(standing).items() if part in parts}
            record |= {"reopens_row": True} if reopens_row else {}
        case End(totals) | His(totals):
            record["totals"] = str(totals)
        case Detail(card):
            record["card"] = str(card)
    return record


def read_entry(record: Record) -> Entry:
    match record["entry"]:
        case "start":
            return Start(str(record["name"]), Rules().changed(record["rules"]), bool(record["dice_only"]))
        case "configure":
            return Configure(Rules().changed(record["rules"]), bool(record["dice_only"]))
        case "roll":
            banks = [
                Counter({Colour(name): int(n) for name, n in record["banks"][bank].items()})
                for bank in ("travel", "talk")
                if "banks" in record
            ]
            supply = Supply(Camp(*banks) if banks else None, read_dice(record["stock"]) if "stock" in record else None)
            return Roll(read_dice(record["dice"]), supply, tuple(map(Colour, record.get("unsure", ()))))
        case "answer":
            return Answer(read_cards(record["cards"]))
        case "correct":
            return Correct(read_dice(record["dice"]))
        case "match":
            return Match(
                positions.read_standing(record),
                tuple(part for part in ("expedition", "claim", "pile") if part in record),
                bool(record.get("reopens_row")),
            )
        case "end":
            return End(read_totals(record["totals"]))
        case "his":
            return His(read_totals(record["totals"]))
        case "detail":
            return Detail(read_card(record["card"]))
    plain: dict[str, Entry] = {"lost": Lost(), "undo": Undo()}
    return plain[record["entry"]]
