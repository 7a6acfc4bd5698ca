"""The game has been scored."""

from mackenzie_table.conversation.question import Question
from mackenzie_table.telling import status


class FinalScore(Question):
    waits = False

    def words(self) -> str:
        return status.verdict(self.game)
