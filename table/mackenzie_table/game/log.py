"""The entries of a game so far, with the game that they give and the points that undo goes back to."""

from dataclasses import dataclass, field, replace
from functools import reduce

from mackenzie_table.game.entries import Answer, Detail, Entry, Fact, His, NameCard, Roll, Start, Undo
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import About, Game, apply


@dataclass(frozen=True, eq=False)
class UndoPoint:
    game: Game
    entries: int
    """How many the log had at that point."""
    earlier: "UndoPoint | None" = field(repr=False)


@dataclass(frozen=True, eq=False)
class Log:
    name: str
    entries: tuple[Entry, ...]
    game: Game
    undo_point: UndoPoint | None = None

    @classmethod
    def of(cls, start: Start) -> "Log":
        return cls(start.name, (start,), Game(start.rules, start.dice_only))

    @property
    def can_undo(self) -> bool:
        return self.undo_point is not None

    def add(self, entry: Entry) -> "Log":
        point = self.undo_point
        if isinstance(entry, Undo):
            if point is None:
                raise NotNowError(Reason.NOTHING_TO_UNDO)
            game = reduce(apply, self.facts_from(point.entries), point.game)
            return replace(self, entries=(*self.entries, entry), game=game, undo_point=point.earlier)
        if not (isinstance(entry, Fact) or (point and self._answers_a_question(entry))):
            point = UndoPoint(self.game, len(self.entries), point)
        return replace(self, entries=(*self.entries, entry), game=apply(self.game, entry), undo_point=point)

    def facts_from(self, first: int) -> list[Fact]:
        """What the camera has seen happen since that entry. It stays so, whatever of his is taken back."""
        return [entry for entry in self.entries[first:] if isinstance(entry, Fact)]

    def mark(self, number: int = -1) -> str:
        """Names an entry among those of all games, so that what it taught can be taken out again."""
        return f"{self.name}:{number % len(self.entries)}"

    def marks_from(self, first: int) -> set[str]:
        return {self.mark(number) for number in range(first, len(self.entries))}

    def _answers_a_question(self, entry: Entry) -> bool:
        """Whether the entry answers an open question, and so is undone with the entry that raised it."""
        if isinstance(entry, Answer | NameCard):
            return self.game.mid_turn
        if isinstance(entry, Roll):
            return self.game.question is About.DIE
        return isinstance(entry, Detail | His) and self.game.question in (About.CARD, About.TOTALS)
