"""What the screens show of the latest events, kept so that one that opens late shows the same as the others."""

from dataclasses import dataclass, replace

from mackenzie_table.conversation.events import Event
from mackenzie_table.game.events import Moved, Note, PutRight, Refusal, Remark, Rolled, State
from mackenzie_table.game.state import Game
from mackenzie_table.telling import sentences


@dataclass(frozen=True)
class News:
    moves: tuple[Moved | PutRight, ...] = ()
    notes: tuple[Note | Refusal, ...] = ()
    is_complete: bool = False
    """The turn is over, so further moves begin a new list."""

    @classmethod
    def of(cls, game: Game) -> "News":
        return cls((Moved(game.turn.steps, game.rules),), is_complete=not game.mid_turn)

    @property
    def puts_right(self) -> bool:
        return any(isinstance(each, PutRight) and each.moves for each in self.moves)

    def lines(self) -> list[str]:
        return [line for each in self.moves for line in sentences.of_moves(each)]

    def after(self, events: list[Event]) -> "News":
        """The news after these events. Two turns that arrive together, as with a kept throw, share one list."""
        news = replace(self, notes=tuple(event for event in events if isinstance(event, Note | Refusal)))
        if any(isinstance(note, Note) and note.remark is Remark.STANDING for note in news.notes):
            news = replace(news, moves=())  # The player has just said how the table lies.
        has_new_moves = False
        for event in events:
            starts_list = isinstance(event, Rolled | PutRight) or (isinstance(event, Moved) and news.is_complete)
            if starts_list and not has_new_moves:
                news = replace(news, moves=(), is_complete=False)
            if isinstance(event, Moved | PutRight):
                news, has_new_moves = replace(news, moves=(*news.moves, event), is_complete=False), True
            elif isinstance(event, State):
                news = replace(news, is_complete=not event.game.mid_turn)
        return news
