"""Says each kind of thing in full the first time, and after that in a few words."""

from mackenzie_engine.cards import Tribe
from mackenzie_engine.dice import Dice, Face
from mackenzie_engine.steps import ByRule, Choose, CountsAs, Journal, RowEmpty, Step, Win
from mackenzie_table.conversation.question import Question
from mackenzie_table.game.events import Moved, Note, PutRight
from mackenzie_table.telling import brief, moves, putting_right, sentences
from mackenzie_table.telling.names import roll_in_words


class Narrator:
    def __init__(self) -> None:
        self.in_full = False
        """Every time is like the first."""
        self._explained: set[object] = set()

    def start_afresh(self) -> None:
        """Forgets what has been explained, so that it is said in full again."""
        self._explained.clear()

    def roll(self, dice: Dice) -> list[str]:
        """The roll in words, in the long form only. Otherwise the moves show how it was read."""
        return [roll_in_words(dice)] if self.in_full else []

    def moves(self, moved: Moved, asked: bool, read_back: bool) -> list[str]:
        """The moves in words. A card is not named again if the player was `asked` for it and heard it `read_back`."""
        texts: list[str] = []
        known: list[Step] = []
        for group in moves.grouped(moved.steps):
            given = read_back and brief.leaves_unnamed(group[0])
            if given and isinstance(group[0], Choose):
                continue
            if self._needs_words(group[0], asked):
                texts += [*brief.moves(known), moves.instruction(group, moved.rules)]
                known = []
            elif not given:
                known += group
        return texts + brief.moves(known)

    def put_right(self, event: PutRight) -> list[str]:
        wording = putting_right.in_full if self.in_full else putting_right.in_brief
        return [wording(move, event.rules) for move in event.moves]

    def note(self, note: Note) -> str:
        return sentences.of_note(note, spoken=True) if self._is_new(note.remark) else brief.note(note)

    def question(self, question: Question) -> str:
        return question.words() if self._is_new((type(question), question.about())) else question.brief()

    def rule(self, question: Question) -> str:
        return question.rule() if self._is_new(question.rule()) else ""

    def _is_new(self, kind: object) -> bool:
        new = kind not in self._explained
        self._explained.add(kind)
        return new or self.in_full

    def _needs_words(self, step: Step, asked: bool) -> bool:
        if isinstance(step, RowEmpty):  # What follows from it is said when the turn is over.
            return False
        return self._is_new(_kind(step)) or (not asked and brief.leaves_unnamed(step))


def _kind(step: Step) -> object:
    """The key under which steps share one explanation."""
    match step:
        case Win(Tribe(wary)):
            return Win, wary
        case ByRule(dice, anywhere):
            return ByRule, dice[0].face is Face.NATIVE, anywhere
        case CountsAs(die):
            return CountsAs, die
        case Journal(_colour, True, bank):
            return Journal, bank is None
    return type(step)
