"""Line mode: the same game as on the screen, read and told a line at a time."""

import io
import logging
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from queue import Empty, Queue

from mackenzie_cli.output import Warnings, emit, on_signals, warnings_so_far
from mackenzie_cli.piped_lines import read_lines
from mackenzie_engine.cards import Kind
from mackenzie_engine.score import Totals
from mackenzie_table.conversation.events import Ask, Event, Heard
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.questions.did_you_say import DidYouSay
from mackenzie_table.conversation.questions.new_in_row import NewInRow
from mackenzie_table.conversation.questions.table_found import LayoutChoice, OnLayout
from mackenzie_table.conversation.read_back import i_heard
from mackenzie_table.conversation.replies import Request, Typed
from mackenzie_table.game.events import Moved, Note, PutRight, Refusal, Remark, Rolled, Scored, Served, State, Taught
from mackenzie_table.game.race import Race
from mackenzie_table.game.records import SIDES, Parts
from mackenzie_table.game.standings import standing_json
from mackenzie_table.running.commands import Begin, Command, Warn
from mackenzie_table.running.port import Port, Snapshot
from mackenzie_table.telling import invitation, laying_out, sentences, status, teaching
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import dice_names

_UNKNOWN_CARD = "?"
_MOMENT = 0.1
"""Seconds between looks at whether a signal has come."""


def as_objects(event: Event) -> list[dict[str, object]]:
    match event:
        case Rolled(dice):
            return [{"event": "roll", "dice": [{"colour": die.colour, "face": die.face} for die in dice]}]
        case Moved() | PutRight():
            return [{"event": "step", "text": text} for text in sentences.of_moves(event)]
        case Note(Remark.RACE, {"race": Race() as race}):
            parts = asdict(Parts.of(race.his or Totals())), race.player and asdict(Parts.of(race.player))
            standing: dict[str, object] = {"event": "standing", **dict(zip(SIDES, parts, strict=True))}
            is_whole = race.his and not race.lacks_details
            return [standing] if is_whole else [standing, {"event": "note", "text": sentences.of_note(event)}]
        case Note():
            return [{"event": "note", "text": sentences.of_note(event)}]
        case Refusal(error):
            return [{"event": "error", "text": sentences.of_error(error)}]
        case Ask(question) if not isinstance(question, DidYouSay):  # That one is the `heard` before it.
            kind = {"event": "ask", "about": question.about()} if question.about() else {"event": "note"}
            return [{**kind, "text": _asked(question)}]
        case State(game):
            waiting = "answer" if game.question else "nothing" if game.ended else "roll"
            points = game.totals.worth
            state = {"event": "state", "turns": game.turns, "waiting": waiting}
            first_cards = "" if game.question or game.player else status.first_cards(game)
            notes: list[dict[str, object]] = [{"event": "note", "text": first_cards}] if first_cards else []
            yours = game.yours and [_UNKNOWN_CARD if isinstance(card, Kind) else str(card) for card in game.yours]
            known = {"points": points, "pool": game.pool.exact, "yours": yours}
            return [{**state, **standing_json(game.standing), **known}, *notes]
        case Scored(game):
            his, player = game.scores()
            return [{"event": "score", "mackenzie": his.total, "player": player.total}]
        case Served(url):
            return [{"event": "phone", "url": url}]
        case Heard(phrase, sure):
            return [{"event": "heard", "entry": phrase.entry, "sure": sure}]
    return []


def _asked(question: Question) -> str:
    rule = question.rule()
    if isinstance(question, NewInRow) and question.game.needs:
        rule = _(
            "Type #{number} and that card. A card without a number is the one that he takes.", number=question.slot + 1
        )
    return f"{question.words()} {rule}".strip()


class LineMode:
    def __init__(self, port: Port, as_json: bool) -> None:
        self._port = port
        self._as_json = as_json
        self._entries: Queue[str | None] = Queue(1)
        self._news = threading.Event()
        self._signalled = False
        self._moves = 0
        port.subscribe(self._tell)

    def play(self) -> None:
        logging.getLogger("mackenzie").addHandler(Warnings(lambda text: self._port.send(Warn(text))))
        threading.Thread(target=self._read_input, name="mackenzie-input", daemon=True).start()
        self._begin()
        while not self._is_over:
            camera = self._port.snapshot.camera
            if not (camera.live or camera.waits):
                self._wait()
                continue
            with suppress(Empty):
                line = self._entries.get(timeout=_MOMENT)
                if line is None:
                    if not (camera.live or self._port.snapshot.hearing.has_more):
                        self._send(OnLayout(LayoutChoice.UNATTENDED))
                    break
                self._send(Typed(line))
        self._play_out()

    def watch(self) -> None:
        """Plays the source to its end, with no input."""
        self._begin()
        self._play_out()

    @property
    def _is_over(self) -> bool:
        return self._signalled or self._port.snapshot.closed

    def _begin(self) -> None:
        on_signals(lambda: setattr(self, "_signalled", True))
        snapshot = self._port.snapshot
        camera = snapshot.camera.name is not None
        lines = [] if snapshot.resumed or self._as_json else laying_out.checklist(camera)
        checklist = [Note(Remark.CHECKLIST, {"text": line}) for line in lines]
        warnings = [Note(Remark.WARNING, {"text": text}) for text in warnings_so_far() if self._as_json]
        if snapshot.link:
            self._send(Request.SERVE_PAGE)
        self._send(Begin([*checklist, *snapshot.advice, *warnings]))

    def _play_out(self) -> None:
        while not self._is_over:
            snapshot = self._port.snapshot
            if snapshot.camera.waits and not snapshot.hearing.has_more:
                return
            self._wait()

    def _send(self, command: Command) -> None:
        """The next line is read only after this one has had its effect, which may be that a file goes on."""
        done = self._port.send(command)
        done.add_done_callback(lambda _done: self._news.set())
        while not (done.done() or self._is_over):
            self._wait()

    def _wait(self) -> None:
        self._news.wait(_MOMENT)
        self._news.clear()

    def _read_input(self) -> None:
        with suppress(OSError, ValueError, AttributeError):  # Input may be closed from the start.
            raw = io.open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115, UP020
            for line in read_lines(raw):
                self._entries.put(line)
        self._entries.put(None)

    def _tell(self, events: list[Event], snapshot: Snapshot) -> None:
        for event in events:
            for line in as_objects(event) if self._as_json else self._in_words(event):
                emit(line)
        self._news.set()

    def _in_words(self, event: Event) -> list[str]:
        if isinstance(event, Rolled | PutRight):
            self._moves = 0
        match event:
            case Rolled(dice):
                return ["", _("His roll is {dice}.", dice=dice_names(dice))]
            case Moved() | PutRight():
                moves = list(enumerate(sentences.of_moves(event), self._moves + 1))
                self._moves += len(moves)
                return [f"  {number}. {text}" for number, text in moves]
            case Note():
                return [sentences.of_note(event)]
            case Refusal(error):
                return [sentences.of_error(error)]
            case Ask(question):
                return [f"{_asked(question)} [{question.example()}]"]
            case State(now) if not (now.question or now.player):
                return [
                    _("Turns played: {count}.", count=now.turns) + " " + status.standing(now),
                    f"{status.first_cards(now)} {status.next_move(now)}".strip(),
                    *filter(None, [status.fetching(now)]),
                ]
            case Served(url):
                return [invitation.invitation(url), invitation.warning(), invitation.if_nothing_connects()]
            case Heard(phrase, sure=True):
                return [i_heard(phrase)]
            case Taught(step):
                return [*teaching.problems(step), teaching.task(step)]
            case Scored(now):
                his, player = now.scores()
                lines = [
                    _("{part}: MacKenzie {his}, you {player}", part=part, his=a, player=b)
                    for part, a, b in status.score_lines(his, player)
                ]
                return ["", *lines[:-1], status.verdict(now)]
        return []
