"""The entries of a game so far, and the points that undo goes back to."""

from dataclasses import dataclass

from mackenzie_table.game.entries import Answer, Detail, Entry, His, Roll, Start, Undo
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import About, Game, apply


@dataclass(frozen=True)
class _Change:
    before: Game
    first: int
    """The number of the entry that began it."""


@dataclass(frozen=True)
class Bookmark:
    entries: int
    game: Game
    changes: tuple[_Change, ...]


class Log:
    def __init__(self, start: Start) -> None:
        self.name = start.name
        self.entries: list[Entry] = [start]
        self.game = Game(start.rules, start.dice_only)
        self._changes: list[_Change] = []
        self.before_card: Bookmark | None = None
        """While the last entry is a card that he was given."""

    @property
    def can_undo(self) -> bool:
        return bool(self._changes)

    def add(self, entry: Entry) -> range:
        """Returns the numbers of the entries that this one takes back."""
        undone, before = range(0), self.bookmark() if isinstance(entry, Answer) else None
        if isinstance(entry, Undo):
            if not self._changes:
                raise NotNowError(Reason.NOTHING_TO_UNDO)
            change = self._changes.pop()
            self.game, undone = change.before, range(change.first, len(self.entries))
        else:
            game = apply(self.game, entry)
            if not (self._changes and self._continues(entry)):
                self._changes.append(_Change(self.game, len(self.entries)))
            self.game = game
        self.entries.append(entry)
        self.before_card = before
        return undone

    def bookmark(self) -> Bookmark:
        return Bookmark(len(self.entries), self.game, tuple(self._changes))

    def go_back(self, bookmark: Bookmark) -> None:
        """Unlike an undo it leaves no trace, and can stop in the middle of a turn."""
        del self.entries[bookmark.entries :]
        self.game, self._changes = bookmark.game, list(bookmark.changes)
        self.before_card = None

    def mark(self, number: int = -1) -> str:
        """Names an entry among those of all games, so that what it taught can be taken out again."""
        return f"{self.name}:{number % len(self.entries)}"

    def _continues(self, entry: Entry) -> bool:
        """An answer is undone with what raised its question."""
        if isinstance(entry, Answer):
            return self.game.mid_turn
        if isinstance(entry, Roll):
            return self.game.question is About.DIE
        return isinstance(entry, Detail | His) and self.game.question in (About.CARD, About.TOTALS)
