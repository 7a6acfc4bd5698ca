"""Chooses what of the table's events is said aloud: each kind of thing in full once, and then in a few words."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from mackenzie_engine.cards import Tribe
from mackenzie_engine.dice import Face
from mackenzie_engine.steps import ByRule, Choose, Explore, RowEmpty, Step, Visit, Win
from mackenzie_table.game.events import Ask, Event, Moved, Note, Refusal, Remark, Rewound, Rolled, Scored, State, Taught
from mackenzie_table.game.state import About, Game
from mackenzie_table.telling import brief, moves, sentences, status, taking_back, teaching
from mackenzie_table.telling.ear import for_the_ear
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import roll_in_words


class Cue(Enum):
    TAKEN = auto()
    HELP = auto()


class Topic(StrEnum):
    """Of what is said on a topic, only the newest holds."""

    QUESTION = "question"
    """What the game wants of the player now."""
    CAMERA = "camera"


_ROW_TROUBLE = frozenset({Remark.ROW_UNCLEAR, Remark.NEW_IN_ROW})
_CARD_TROUBLE = _ROW_TROUBLE | {Remark.NEW_CARD, Remark.NEW_CARDS, Remark.GUESS}
_TOPICS = {
    **dict.fromkeys(_CARD_TROUBLE, Topic.QUESTION),
    **dict.fromkeys((Remark.OTHER_KIND, Remark.UNPLAYABLE, Remark.CHECKLIST, Remark.FETCH), Topic.QUESTION),
    **dict.fromkeys((Remark.NEAR_MISS, Remark.NOT_HIS, Remark.PUSHED, Remark.UNSURE, Remark.UNREAD), Topic.QUESTION),
    **dict.fromkeys((Remark.CAMERA_FAULT, Remark.CAMERA_BACK, Remark.CAMERA_MOVED, Remark.AREAS_FIT), Topic.CAMERA),
    **dict.fromkeys(
        (Remark.RELIGHT_ASKED, Remark.RELIGHT_FAILED, Remark.RELIGHT_CANCELLED, Remark.RELIT), Topic.CAMERA
    ),
}
_CHANGES = {Remark.UNDONE: N_("Undone."), Remark.REPLAYED: N_("Corrected."), Remark.STANDING: N_("Noted.")}
"""On the screen these notes list all that should lie on the table. Aloud, that waits for "explain"."""


@dataclass(frozen=True)
class Line:
    text: str
    topic: Topic | None = None


@dataclass
class Announcement:
    lines: list[Line] = field(default_factory=list)
    cue: Cue | None = None
    interrupts: bool = False
    """All that is still being said has been overtaken."""
    overtakes: set[Topic] = field(default_factory=set)

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def add(self, text: str, topic: Topic | None = None, cue: Cue | None = None) -> None:
        if not text:
            return
        self.cue = self.cue or cue
        self.overtakes |= {topic} if topic else set()
        before = [self.lines.pop().text] if self.lines and self.lines[-1].topic is topic else []
        self.lines.append(Line(" ".join([*before, for_the_ear(text)]), topic))

    def drop(self, topic: Topic) -> None:
        self.overtakes.add(topic)
        self.lines = [line for line in self.lines if line.topic is not topic]


class Announcer:
    def __init__(self, in_full: bool = False) -> None:
        self.in_full = in_full
        self._explained: set[object] = set()
        self._game: Game | None = None
        self._turn: list[Rolled | Moved] = []
        self._turn_as_said: list[str] = []
        self._prompt = ""
        """What the player was last asked, or told to do."""
        self._unasked: Game | None = None
        self._teaching = ""

    def announce(self, events: list[Event], may_ask: bool = True) -> Announcement:
        """Without `may_ask`, a question waits for a later call, unless it is answered by then."""
        said, first = Announcement(), self._game is None
        for event in _changes_first(events):
            self._take(event, said)
        game = self._game
        if self._unasked and may_ask:
            self._ask(self._unasked, said)
        elif game and not (game.question or game.player) and _turn_is_over(events, first):
            self._hand_over(game, said)
        return said

    def again(self) -> str:
        unasked = status.question(self._unasked, spoken=True) if self._unasked else ""
        return " ".join([*self._turn_as_said, unasked or self._prompt]).strip()

    def explanation(self) -> str:
        """The last turn, and what comes next, in full."""
        parts, game = [], self._game
        for event in self._turn:
            parts += [roll_in_words(event.dice)] if isinstance(event, Rolled) else sentences.of_moves(event, True)
        if game is None:
            return self._teaching
        if game.ended:
            return _verdict(game)
        if not game.question and not any(isinstance(event, Rolled) for event in self._turn):
            parts.append(status.standing(game, spoken=True))
        return " ".join([*parts, status.question_with_rule(game, True) if game.question else status.next_move(game)])

    def start_afresh(self) -> None:
        """For a listener who has not heard the explanations."""
        self._explained.clear()

    def _is_new(self, kind: object) -> bool:
        new = kind not in self._explained
        self._explained.add(kind)
        return new or self.in_full

    def _take(self, event: Event, said: Announcement) -> None:
        match event:
            case Rolled(dice):
                self._begin_turn([event], said)
                said.cue = Cue.TAKEN
                self._tell([roll_in_words(dice)] if self.in_full else [], said)
            case Rewound():
                self._begin_turn([], said)
            case Moved():
                self._turn.append(event)
                self._tell(self._moves(event), said)
                self._move_on(said)
            case State(game):
                self._game = game
                self._move_on(said)
            case Ask(game):
                self._game = self._unasked = game
                said.overtakes.add(Topic.QUESTION)
            case Note():
                self._note(event, said)
            case Refusal(error):
                said.add(sentences.of_error(error, spoken=True), Topic.QUESTION, Cue.HELP)
            case Scored(game):
                self._begin_turn([], said)
                self._tell([_verdict(game)], said)
            case Taught(step):
                problems = teaching.problems(step)
                text = problems[0] if problems else teaching.task(step, spoken=True)
                if text != self._teaching:
                    said.lines, said.cue, said.interrupts = [], None, True
                    said.add(text, cue=Cue.HELP if problems else Cue.TAKEN)
                self._teaching = self._prompt = text

    def _begin_turn(self, turn: list[Rolled | Moved], said: Announcement) -> None:
        said.interrupts = True
        self._turn, self._turn_as_said = turn, []
        self._move_on(said)

    def _move_on(self, said: Announcement) -> None:
        said.drop(Topic.QUESTION)
        self._unasked, self._prompt = None, ""

    def _tell(self, texts: list[str], said: Announcement) -> None:
        self._turn_as_said += filter(None, texts)
        said.add(" ".join(filter(None, texts)))

    def _moves(self, moved: Moved) -> list[str]:
        if moved.backwards:
            return taking_back.in_full(moved.steps, spoken=True) if self.in_full else taking_back.in_brief(moved.steps)
        texts: list[str] = []
        placed: list[list[Explore]] = []
        """The groups at the end of `texts` that put dice on his card in a few words."""
        for group in moves.grouped(moved.steps):
            step = group[0]
            if self._needs_words(step):
                texts.append(moves.instruction(group, moved.rules, spoken=True))
                placed = []
            elif placed and _kind(step) is Win:
                texts[-len(placed) :] = [brief.filling(tuple(each.die for some in placed for each in some))]
                placed = []
            else:
                texts.append(brief.move(group))
                placed = [*placed, group] if isinstance(step, Explore) else []
        return texts

    def _needs_words(self, step: Step) -> bool:
        if isinstance(step, RowEmpty):  # What follows from it is said when the turn is over.
            return False
        # The short form says "it" of a card that the player was asked for.
        taken = isinstance(step, Choose | Visit | Win) and step.slot is None and _kind(step) not in (Win, (Win, True))
        return self._is_new(_kind(step)) or (taken and self._unasked is not None)

    def _note(self, note: Note, said: Announcement) -> None:
        remark = note.remark
        if remark is Remark.EXPLANATION:
            said.interrupts = True
        if remark in _CHANGES:
            self._tell([_(_CHANGES[remark])], said)
            return
        text = sentences.of_note(note, spoken=True) if self._is_new(remark) else brief.note(note)
        if remark in _CARD_TROUBLE and self._game:  # It asks for the card in its own words.
            rule = self._rule(self._game) if remark in _ROW_TROUBLE else ""
            said.drop(Topic.QUESTION)
            self._unasked, self._prompt = None, text
            text = f"{text} {rule}".strip()
        said.add(text, _TOPICS.get(remark), Cue.HELP if note.urgent else None)

    def _ask(self, game: Game, said: Announcement) -> None:
        new = self._is_new((Ask, game.question))
        self._prompt = status.question(game, spoken=True) if new else brief.question(game)
        self._unasked = None
        cue = Cue.HELP if game.question is About.DIE else None
        said.add(f"{self._prompt} {self._rule(game)}".strip(), Topic.QUESTION, cue)

    def _rule(self, game: Game) -> str:
        return status.rule(game, spoken=True) if self._is_new(game.question) else ""

    def _hand_over(self, game: Game, said: Announcement) -> None:
        if game.dice_only and not game.turns:
            said.add(status.first_cards(game))
        self._prompt = brief.next_move(game) if State in self._explained else status.next_move(game)
        self._explained.add(State)
        said.add(self._prompt)


def _kind(step: Step) -> object:
    """Steps of one kind share an explanation."""
    match step:
        case Win(Tribe(wary)):
            return Win, wary
        case ByRule(dice):
            return ByRule, dice[0].face is Face.NATIVE
    return type(step)


def _changes_first(events: list[Event]) -> list[Event]:
    """Aloud, "Undone" comes before the moves that it brings."""
    ordered: list[Event] = []
    after_rewinding = None
    for event in events:
        if after_rewinding is not None and isinstance(event, Note) and event.remark in _CHANGES:
            ordered.insert(after_rewinding, event)
        else:
            ordered.append(event)
        if isinstance(event, Rewound):
            after_rewinding = len(ordered)
    return ordered


def _turn_is_over(events: list[Event], first: bool) -> bool:
    """His moves have come to their end, or the evening begins."""
    moved = any(isinstance(event, Moved) and not event.backwards for event in events)
    return (moved or first) and any(isinstance(event, State) for event in events)


def _verdict(game: Game) -> str:
    return status.verdict(*(score.total for score in game.scores()))
