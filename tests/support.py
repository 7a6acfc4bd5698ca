"""Ways to sit at the game in a test."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

from mackenzie_calibration.profiles import Profile
from mackenzie_cli import main
from mackenzie_cli.line_mode import as_objects
from mackenzie_engine.rules import Rules
from mackenzie_table.conversation.replies import EndGame, Phrase, Request, Spoken, Typed
from mackenzie_table.conversation.state import Conversation
from mackenzie_table.conversation.typed import read_line
from mackenzie_table.files import saves
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.records import Settings
from mackenzie_table.running.commands import Begin
from mackenzie_table.running.host import Host
from mackenzie_table.running.session import Devices, Session
from mackenzie_table.running.speech import Speech

SHARED = Path(__file__).parents[2] / "shared"
COMMAND = [sys.executable, "-m", "mackenzie_cli"]


@dataclass
class Told:
    """Events as line mode prints them."""

    events: list

    def of(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def texts(self, kind):
        return [event["text"] for event in self.of(kind)]

    @property
    def kinds(self):
        return [event["event"] for event in self.events]

    @property
    def steps(self):
        return self.texts("step")

    @property
    def asks(self):
        return [event["about"] for event in self.of("ask")]

    @property
    def state(self):
        return self.of("state")[-1]

    @property
    def rolls(self):
        return [", ".join(f"{die['colour']} {die['face']}" for die in roll["dice"]) for roll in self.of("roll")]


def told(events):
    return Told(json.loads(json.dumps([line for event in events for line in as_objects(event)])))


class Seat:
    """A game behind its port. The test takes the place of the game's thread."""

    def __init__(self, *lines, dice_only=False, save=lambda log: None, memory=None, source=None, **rules):
        self.memory, self.events = memory or Memory(Profile([])), []
        log = saves.new_log(Rules().changed(rules), dice_only)
        self.session = Session(log, self.memory, Settings(), Speech(), Devices(source), SimpleNamespace(save=save))
        self.host = Host(self.session)
        self.host.subscribe(lambda events, snapshot: self.events.extend(events))
        assert self.say(Begin(), *lines).of("error") == []

    @property
    def game(self):
        return self.host.snapshot.game

    @property
    def question(self):
        return self.host.snapshot.question

    def say(self, *lines, question=None):
        self.events.clear()
        for line in lines:
            done = self.host.send(Typed(line) if isinstance(line, str) else line, question)
            while not done.done():
                self.host.step()
        return told(self.events)


def spoken(seat, entry, sure=True, continues=False):
    """As hearing would give it. The entry is read as at the first question that can take it."""
    now = seat.host.snapshot.conversation
    earlier = Conversation(now.before_heard.log, begun=True).questions if continues and now.before_heard else ()
    special = {"end": EndGame(), "start": Request.START}
    return Spoken(Phrase(entry, special.get(entry) or read_line(entry, earlier or now.questions)), sure, continues)


def says(seat, entry, sure=True, continues=False):
    return seat.say(spoken(seat, entry, sure, continues), question=seat.question.number)


def mackenzie(*arguments, typed=""):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=300)


def lines_of(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def play(*arguments, typed=()):
    return Told(lines_of(mackenzie("play", "--json", *arguments, typed="".join(f"{line}\n" for line in typed))))


class Running:
    """`mackenzie play --json`, talked to a line at a time."""

    def __init__(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*COMMAND, "play", "--json", *map(str, arguments)], encoding="utf-8", **pipes)
        self.heard = Told([])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()

    def type(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def until(self, wanted=lambda event: event["event"] == "ask" or event.get("waiting") in ("roll", "nothing")):
        """By default, until it waits for the player. None if the program ends first."""
        for line in self.process.stdout:
            self.heard.events.append(json.loads(line))
            if wanted(self.heard.events[-1]):
                return self.heard.events[-1]
        return None


class InProcess:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        status = main.run([str(argument) for argument in arguments])
        printed = self._capsys.readouterr()
        return subprocess.CompletedProcess(arguments, status, printed.out, printed.err)

    def done(self, *arguments):
        result = self(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def json(self, *arguments):
        return lines_of(self(*arguments, "--json"))

    def refused(self, *arguments):
        result = self(*arguments)
        assert (result.returncode, len(result.stderr.splitlines())) == (2, 1), result.stderr
        return result.stderr
