"""Keeps what the screens show of the latest events, so that one that opens late shows the same as the others."""

from dataclasses import replace

from mackenzie_table.game.events import Event, Moved, Note, Refusal, Rewound, Rolled, State
from mackenzie_table.game.log import Log
from mackenzie_table.running.port import News


class Narration:
    def __init__(self) -> None:
        self.news = News()
        self._game_name = ""
        self._turn_is_over = False

    def hear(self, events: list[Event], log: Log) -> None:
        news = replace(self.news, notes=tuple(event for event in events if isinstance(event, Note | Refusal)))
        for event in events:
            if isinstance(event, Rolled | Rewound) or (isinstance(event, Moved) and self._turn_is_over):
                news = replace(news, moves=(), rewound=isinstance(event, Rewound))
                self._turn_is_over = False
            if isinstance(event, Moved):
                news = replace(news, moves=(*news.moves, event))
            elif isinstance(event, State):
                self._turn_is_over = not event.game.mid_turn
        if log.name != self._game_name:
            self._game_name = log.name
            news = replace(news, moves=(Moved(log.game.turn.steps, log.game.rules),), rewound=False)
        self.news = news
