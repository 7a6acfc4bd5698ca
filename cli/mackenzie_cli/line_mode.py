"""Line mode: the same game as on the screen, read and told a line at a time."""

import codecs
import io
import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue

from mackenzie_cli.output import Warnings, emit, on_signals, warnings_so_far
from mackenzie_engine.notation import fold
from mackenzie_table import positions
from mackenzie_table.commands import MAX_LINE
from mackenzie_table.events import Ask, Event, Move, Note, Refusal, Rewound, Rolled, Scored, State
from mackenzie_table.game import Game
from mackenzie_table.language import _
from mackenzie_table.session import Session
from mackenzie_table.words import status
from mackenzie_table.words.names import dice_names


def as_object(event: Event) -> dict[str, object] | None:
    match event:
        case Rolled(dice):
            return {"event": "roll", "dice": [{"colour": die.colour, "face": die.face} for die in dice]}
        case Move() | Note() | Refusal():
            return {"event": {Move: "step", Note: "note", Refusal: "error"}[type(event)], "text": event.text}
        case Ask(about, text):
            return {"event": "ask", "about": about, "text": text}
        case State(game):
            waiting = "answer" if game.question else "nothing" if game.ended else "roll"
            points = game.totals.points + game.totals.set_points
            return {
                "event": "state",
                "turns": game.turns,
                "waiting": waiting,
                **positions.standing_json(game.standing),
                "points": points,
            }
        case Scored(game):
            his, player = game.scores()
            return {"event": "score", "mackenzie": his.total, "player": player.total}
    return None


class LineMode:
    def __init__(self, session: Session, as_json: bool) -> None:
        self._session, self._runner, self._as_json = session, session.runner, as_json
        self._entries: Queue[str | None] = Queue(1)
        self._done = False
        self._failure: BaseException | None = None
        self._moves = 0
        self._runner.listener, self._runner.on_failure = self._tell, self._fail

    def play(self) -> int:
        logging.getLogger("mackenzie").addHandler(Warnings(self._runner.note))
        threading.Thread(target=self._read_input, name="mackenzie-input", daemon=True).start()
        return self._run(with_input=True)

    def watch(self) -> int:
        """Plays the source to its end, with no input."""
        return self._run(with_input=False)

    def _run(self, with_input: bool) -> int:
        on_signals(self._stop)
        runner = self._runner
        threaded = with_input and runner.source is not None and runner.source.live
        try:
            self._session.begin(self._introduction())
            if threaded:
                runner.start_threads()
            while not self._done:
                if not threaded and not runner.waits:
                    runner.pump()
                elif with_input or threaded:
                    with suppress(Empty):
                        entry = self._entries.get(timeout=0.2)
                        with_input = entry is not None
                        self._obey(entry or "")
                else:
                    break
        finally:
            self._session.close()
        if self._failure:
            raise self._failure
        return 0

    def _introduction(self) -> list[str]:
        checklist = [] if self._session.resumed or self._as_json else status.checklist(self._runner.source is not None)
        return checklist + self._session.remarks() + (warnings_so_far() if self._as_json else [])

    def _obey(self, line: str) -> None:
        actions: dict[tuple[str, ...], Callable[[], None]] = {
            ("quit", "beenden"): self._stop,
            ("relight", "licht"): self._runner.toggle_relight,
            ("repeat", "nochmal"): self._runner.announcer.repeat,
            ("mute", "stumm"): self._session.toggle_speech,
            ("help", "hilfe", "?"): lambda: self._runner.note(status.entries()),
        }
        action = next((action for words, action in actions.items() if fold(line[:40]) in words), None)
        action() if action else self._runner.send(line)

    def _stop(self) -> None:
        self._done = True

    def _fail(self, error: BaseException) -> None:
        self._failure, self._done = error, True

    def _read_input(self) -> None:
        with suppress(OSError, ValueError, AttributeError):  # Input may be closed from the start.
            raw = io.open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115, UP020
            wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            lines = io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace")
            while line := lines.readline(MAX_LINE + 2):
                self._entries.put(line)
                while line and not line.endswith("\n"):  # The rest of a line that is refused for its length.
                    line = lines.readline(1 << 16)
        self._entries.put(None)

    def _tell(self, events: list[Event]) -> None:
        for event in events:
            for line in (
                filter(None, [as_object(event)]) if self._as_json else self._in_words(event, self._session.game)
            ):
                emit(line)

    def _in_words(self, event: Event, game: Game) -> list[str]:
        self._moves = (
            self._moves + 1 if isinstance(event, Move) else 0 if isinstance(event, Rolled | Rewound) else self._moves
        )
        match event:
            case Rolled(dice):
                return ["", _("His roll is {dice}.", dice=dice_names(dice))]
            case Move(text):
                return [f"  {self._moves}. {text}"]
            case Note(text) | Refusal(text):
                return [text]
            case Ask(_about, text):
                return [f"{text} [{status.example(game)}]"]
            case State(now) if not (now.question or now.player):
                rule = [] if now.turns else [status.missing_die_rule(now)]
                return [
                    _("Turns played: {count}.", count=now.turns) + " " + status.standing(now),
                    status.next_move(now),
                    *rule,
                ]
            case Scored(now):
                his, player = now.scores()
                lines = [
                    _("{part}: MacKenzie {his}, you {player}", part=part, his=a, player=b)
                    for part, a, b in status.score_lines(his, player)
                ]
                return ["", *lines[:-1], status.verdict(his.total, player.total)]
        return []
