"""What goes on from game to game in one evening: the record, the offer of another level, and his remarks."""

from mackenzie_storage.errors import StorageError
from mackenzie_table.conversation.events import Event
from mackenzie_table.conversation.questions.other_level import OtherLevel
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Moved, Note, Remark, Scored, State
from mackenzie_table.game.past import level_to_offer
from mackenzie_table.running.table import Table
from mackenzie_table.telling.character import Character


class Evening:
    def __init__(self, table: Table, memory: Memory) -> None:
        self._table, self._memory = table, memory
        self._character = Character()
        self._recorded = False

    def begin_game(self) -> None:
        self._recorded = False
        self._character.begin(self._table.game)

    def follow(self, events: list[Event], remarks: bool) -> list[Event]:
        """The events, with what they lead to. A remark comes after the moves, and before a final score."""
        score = next((place for place, event in enumerate(events) if isinstance(event, Scored)), None)
        has_changed = any(isinstance(event, State) for event in events)
        if has_changed and (score is not None or any(isinstance(event, Moved) for event in events)):
            text, place = self._character.remark(self._table.log), len(events) if score is None else score
            events = [*events[:place], *[Note(Remark.ASIDE, {"text": text})] * bool(text and remarks), *events[place:]]
        if score is not None or (self._recorded and has_changed and not self._table.game.ended):
            return events + self._record()
        return events

    def _record(self) -> list[Event]:
        game = self._table.game
        self._recorded = game.ended
        try:
            results = self._memory.record(self._table.log)
        except StorageError as error:
            return [Note(Remark.NOT_STORED, {"cause": error})]
        level = level_to_offer(results) if game.ended else None
        return [each for each in self._table.ask(OtherLevel(game, level)) if isinstance(each, Event)] if level else []
