"""Between his turns: his pool lacks a colour, and the camera sees where it comes from."""

from dataclasses import dataclass

from mackenzie_table.conversation.question import Question
from mackenzie_table.game.needs import Need
from mackenzie_table.telling import status
from mackenzie_table.telling.needs import needs_in_words


@dataclass(frozen=True)
class NeedsDice(Question):
    needs: tuple[Need, ...]
    waits = False
    from_camera = True

    def words(self) -> str:
        return needs_in_words(self.needs)

    def brief(self) -> str:
        return needs_in_words(self.needs, briefly=True)

    def hint(self) -> str:
        return status.next_move(self.game)
