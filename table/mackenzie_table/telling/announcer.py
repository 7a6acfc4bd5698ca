"""Chooses what of the table's events is said aloud, in which order, and when it has been overtaken."""

from mackenzie_table.game.commands import TypedDice
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.events import Ask, Event, Moved, Note, Refusal, Remark, Rewound, Rolled, Scored, State, Taught
from mackenzie_table.game.hearing import Heard
from mackenzie_table.game.state import About, Game
from mackenzie_table.telling import hearing, sentences, status, teaching
from mackenzie_table.telling.announcement import Announcement, Cue, Topic
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import dice_names, roll_in_words, sentence
from mackenzie_table.telling.narrator import Narrator

_ROW_TROUBLE = frozenset({Remark.ROW_UNCLEAR, Remark.NEW_IN_ROW})
_CARD_TROUBLE = _ROW_TROUBLE | {Remark.NEW_CARD, Remark.NEW_CARDS, Remark.GUESS}
_TOPICS = {
    **dict.fromkeys(_CARD_TROUBLE, Topic.QUESTION),
    **dict.fromkeys((Remark.OTHER_KIND, Remark.UNPLAYABLE, Remark.CHECKLIST, Remark.FETCH), Topic.QUESTION),
    **dict.fromkeys((Remark.NEAR_MISS, Remark.NOT_HIS, Remark.PUSHED, Remark.UNSURE, Remark.UNREAD), Topic.QUESTION),
    Remark.LISTENING: Topic.QUESTION,
    **dict.fromkeys((Remark.CAMERA_FAULT, Remark.CAMERA_BACK, Remark.CAMERA_MOVED, Remark.AREAS_FIT), Topic.CAMERA),
    **dict.fromkeys(
        (Remark.RELIGHT_ASKED, Remark.RELIGHT_FAILED, Remark.RELIGHT_CANCELLED, Remark.RELIT), Topic.CAMERA
    ),
}


class Announcer:
    def __init__(self) -> None:
        self.narrator = Narrator()
        self._game: Game | None = None
        self._turn: list[Rolled | Moved] = []
        self._turn_as_said: list[str] = []
        self._prompt = ""
        """What the player was last asked, or told to do."""
        self._unasked: Game | None = None
        self._teaching = ""

    def announce(self, events: list[Event], may_ask: bool = True) -> Announcement:
        """Without `may_ask`, a question waits for a later call, unless it is answered by then."""
        said, opening = Announcement(), self._game is None or _begins_a_game(events)
        if opening:
            self._turn, self._turn_as_said = [], []
        read_back = any(isinstance(event, Heard) and isinstance(event.command, Answer) for event in events)
        for event in _changes_first(events):
            self._take(event, said, read_back)
        game = self._game
        if self._unasked and may_ask:
            self._ask(self._unasked, said)
        elif game and not (game.question or game.player) and _turn_is_over(events, opening):
            self._prompt = self.narrator.next_move(game)
            said.add(self._prompt)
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
            return status.verdict(game)
        if not any(isinstance(event, Rolled) for event in self._turn) and game.question is not About.DIE and game.last:
            parts.append(status.standing(game, spoken=True))
        if game.question:
            return " ".join([*parts, status.question_with_rule(game, spoken=True)])
        return " ".join([*parts, status.next_move(game), status.missing_die_rule(game)])

    def _take(self, event: Event, said: Announcement, read_back: bool) -> None:
        match event:
            case Rolled(dice):
                self._begin_turn([event], said)
                said.cue = Cue.TAKEN
                self._tell(self.narrator.roll(dice), said)
            case Rewound():
                self._begin_turn([], said)
            case Moved():
                self._turn.append(event)
                self._tell(self.narrator.moves(event, asked=self._unasked is None, read_back=read_back), said)
                self._move_on(said)
            case State(game):
                self._game = game
                self._move_on(said)
            case Ask(game):
                self._game = self._unasked = game
                said.overtakes.add(Topic.QUESTION)
                if game.question is About.DIE:  # A new roll has landed.
                    self._turn, self._turn_as_said, said.interrupts = [], [], True
            case Heard():
                self._read_back(event, said)
            case Note():
                self._note(event, said)
            case Refusal(error):
                said.add(sentences.of_error(error, spoken=True), Topic.QUESTION, Cue.HELP)
            case Scored(game):
                self._game = game
                self._begin_turn([], said)
                self._tell([status.verdict(game)], said)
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

    def _read_back(self, heard: Heard, said: Announcement) -> None:
        said.drop(Topic.QUESTION)
        if heard.is_question:
            self._prompt = hearing.aloud(heard)
            said.add(self._prompt, Topic.QUESTION)
        elif isinstance(heard.command, TypedDice) and not (heard.confirmed or self.narrator.in_full):
            said.add(sentence(dice_names(heard.command.dice)) + ".")
        else:
            self._tell([hearing.aloud(heard)], said)

    def _note(self, note: Note, said: Announcement) -> None:
        remark = note.remark
        if remark is Remark.EXPLANATION:
            said.interrupts = True
        if remark in sentences.CHANGES:
            self._tell([_(sentences.CHANGES[remark])], said)
            return
        text = self.narrator.note(note)
        if remark in _CARD_TROUBLE and self._game:  # It asks for the card in its own words.
            rule = self.narrator.rule(self._game) if remark in _ROW_TROUBLE else ""
            said.drop(Topic.QUESTION)
            self._unasked, self._prompt = None, text
            text = f"{text} {rule}".strip()
        elif remark is Remark.LISTENING and not note.urgent:
            self._prompt = text
        said.add(text, _TOPICS.get(remark), Cue.HELP if note.urgent else None)

    def _ask(self, game: Game, said: Announcement) -> None:
        self._unasked, self._prompt = None, self.narrator.question(game)
        cue = Cue.HELP if game.question is About.DIE else None
        said.add(f"{self._prompt} {self.narrator.rule(game)}".strip(), Topic.QUESTION, cue)


def _changes_first(events: list[Event]) -> list[Event]:
    """Aloud, "Undone" comes before the moves that it brings."""
    ordered: list[Event] = []
    after_rewinding = None
    for event in events:
        if after_rewinding is not None and isinstance(event, Note) and event.remark in sentences.CHANGES:
            ordered.insert(after_rewinding, event)
        else:
            ordered.append(event)
        if isinstance(event, Rewound):
            after_rewinding = len(ordered)
    return ordered


def _begins_a_game(events: list[Event]) -> bool:
    games = [event.game for event in events if isinstance(event, State)]
    return Rewound() not in events and any(not (game.last or game.standing.expedition) for game in games)


def _turn_is_over(events: list[Event], opening: bool) -> bool:
    """His moves have come to their end, or play begins."""
    moved = any(isinstance(event, Moved) and not event.backwards for event in events)
    return (moved or opening) and any(isinstance(event, State) for event in events)
