"""The play screen."""

from importlib import import_module

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Input, Static

from mackenzie_engine.dice import Face
from mackenzie_table.commands import RollForHim, cards_so_far
from mackenzie_table.entries import Lost, Undo
from mackenzie_table.events import Event, Move, Note, Refusal, Rewound, Rolled, Scored, State
from mackenzie_table.game import About, just_won_claim
from mackenzie_table.language import _
from mackenzie_table.session import Session
from mackenzie_table.words import status
from mackenzie_table.words.moves import instructions
from mackenzie_table.words.names import name
from mackenzie_tui import actions
from mackenzie_tui.screens.page import words
from mackenzie_tui.widgets.answer import Line
from mackenzie_tui.widgets.dice import RolledDice
from mackenzie_tui.widgets.keys import Keys
from mackenzie_tui.widgets.moves import Moves
from mackenzie_tui.widgets.preview import Mark, Preview, dice_marks
from mackenzie_tui.widgets.standing import StandingPanel, drawn
from mackenzie_vision.arrays import Array

_SCREENS = {
    "type_roll": "dice_entry.TypeRollScreen",
    "correct": "dice_entry.CorrectScreen",
    "match": "match.MatchScreen",
    "end": "end.EndScreen",
    "menu": "menu.MenuScreen",
    "help": "help.HelpScreen",
    "calibrate": "wizard.WizardScreen",
    "profiles": "profiles.ProfilesScreen",
    "book": "book.BookScreen",
    "areas": "areas.AreasScreen",
    "history": "history.HistoryScreen",
    "settings": "settings.SettingsScreen",
    "new_game": "setup.SetupScreen",
}
"""Imported when they are first opened, to keep the start quick."""
_ONE_KEY_ANSWERS: dict[About | None, tuple[str, ...]] = {About.TRIBE: ("friendly", "wary"), About.DIE: tuple(Face)}


class PlayScreen(Screen[None]):
    BINDINGS = [  # noqa: RUF012
        *actions.bindings(*(actions.Action(each.key, f"do('{each.name}')", each.label) for each in actions.PLAY)),
        Binding("pageup,up", "scroll(-1)", priority=True),
        Binding("pagedown,down", "scroll(1)", priority=True),
    ]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (32, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = None

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, session.runner
        self.moves: list[str] = []
        self._notes: list[Note] = []
        self._game_name, self._stale_moves = "", False

    def compose(self) -> ComposeResult:
        yield words(id="title")
        with Horizontal(id="table"):
            with Vertical(id="turn"):
                yield RolledDice()
                yield Moves()
            with Vertical(id="side"):
                yield Preview(self.runner, self._marks, self._outlines)
                yield StandingPanel()
        yield words(id="notes")
        yield words(id="prompt")
        yield Line(id="answer")
        yield words(id="echo")
        yield Keys()

    def on_screen_resume(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def tell(self, events: list[Event]) -> None:
        log = self.runner.table.log
        if log.name != self._game_name:
            self._game_name = log.name
            self.moves = instructions(log.game.turn.steps, log.game.rules)
        self._notes = [
            Note(event.text, True) if isinstance(event, Refusal) else event
            for event in events
            if isinstance(event, Note | Refusal)
        ]
        for event in events:
            if isinstance(event, Rolled | Rewound) or (isinstance(event, Move) and self._stale_moves):
                self.moves, self._stale_moves = [], False
            if isinstance(event, Move):
                self.moves.append(event.text)
            elif isinstance(event, State):
                self._stale_moves = not event.game.mid_turn
        if self.is_mounted:
            if any(isinstance(event, Move | Rolled | State) for event in events):
                self.query_one(Line).clear()
            self._show()
            if self.is_current and any(isinstance(event, Scored) for event in events):
                self.action_do("end")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game = self.session.game
        playing, camera = game.player is None, self.runner.source is not None
        available = {
            "lost": playing and (game.standing.claim is not None or just_won_claim(game)),
            "type_roll": playing and not game.question,
            "roll": playing and not game.question,
            "correct": playing and game.last is not None and not game.doubt,
            "match": not game.dice_only,
            "relight": camera,
            "areas": camera,
        }
        return available.get(str(parameters[0]), True) if action == "do" else True

    def action_do(self, action: str) -> None:
        if action in _SCREENS:
            module, screen = _SCREENS[action].split(".")
            self.app.push_screen(getattr(import_module(f"mackenzie_tui.screens.{module}"), screen)(self.session))
            return
        {
            "lost": lambda: self.runner.send(Lost()),
            "roll": lambda: self.runner.send(RollForHim()),
            "undo": lambda: self.runner.send(Undo()),
            "large_view": lambda: self.session.remember(large_view=not self.session.settings.large_view),
            "repeat": self.runner.announcer.repeat,
            "mute": self.session.toggle_speech,
            "relight": self.runner.toggle_relight,
        }[action]()
        self._show()

    def on_line_shortcut(self, event: Line.Shortcut) -> None:
        if answer := self._one_key_answers().get(event.character):
            self.runner.send(answer)
        for action in self.usable_actions():
            if action.shown_key.lower() == event.character:
                self.action_do(action.name)

    def _one_key_answers(self) -> dict[str, str]:
        return {
            str(number): answer for number, answer in enumerate(_ONE_KEY_ANSWERS.get(self.session.game.question, ()), 1)
        }

    def action_scroll(self, direction: int) -> None:
        self.query_one(Moves).scroll_relative(y=4 * direction, animate=False)

    def on_input_changed(self) -> None:
        self._echo()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.runner.send(event.value or ("yes" if self.session.game.doubt else ""))

    def usable_actions(self) -> list[actions.Action]:
        return [each for each in actions.PLAY if self.check_action("do", (each.name,))]

    def _show(self) -> None:
        game, lookout, large = self.session.game, self.runner.table.lookout, self.session.settings.large_view
        self.set_class(large, "-large")
        roll, number = (
            game.doubt or (game.last and game.last.roll),
            game.turns + (game.mid_turn or game.doubt is not None),
        )
        signs = [
            _("Turn {number}", number=number) if number else "",
            _("not saved!") if self.runner.table.unsaved else "",
        ]
        self._put("#title", " · ".join(filter(None, ["MacKenzie", *signs])))
        self.query_one(RolledDice).show(roll.dice if roll else (), roll.unsure if roll else ())
        self.query_one(Moves).border_title = _("His moves")
        self.query_one(Moves).show([] if game.doubt else self.moves, game, self.size.height >= 32 + 2 * len(self.moves))
        self.query_one(StandingPanel).show(game)
        notes = self._notes
        if lookout.news and not any(lookout.news in note.text for note in notes):
            notes = [Note(lookout.news, True), *notes]
        self._put(
            "#notes",
            Text("\n").join(
                Text(("! " if note.urgent else "") + note.text, "bold" if note.urgent else "") for note in notes
            ),
        )
        self._put("#prompt", self._prompt())
        self.query_one("#prompt").set_class(game.question is not None, "-asking")
        usable, line = self.usable_actions(), self.query_one(Line)
        line.display = line.can_focus = game.question is not None
        line.placeholder = status.example(game)
        letters = (each.shown_key.lower() for each in usable if len(each.shown_key) == 1)
        line.shortcuts = "".join([*letters, *self._one_key_answers()])
        self.set_focus(line if game.question else None)
        self._echo()
        bar = (actions.Action(each.key, f"do('{each.name}')", each.label) for each in usable if each.in_bar)
        self.query_one(Keys).show([*bar, actions.QUIT])

    def _prompt(self) -> Text:
        game = self.session.game
        if self.runner.relighting:
            return Text(_("Relighting: throw one die of each colour, or press I to cancel."), "bold")
        if game.question:
            return Text(status.question(game), "bold")
        if game.ended:
            return Text(status.verdict(*(score.total for score in game.scores())), "bold")
        return Text.assemble(
            (status.next_move(game), "bold"), "\n", self.runner.table.lookout.fetch or status.missing_die_rule(game)
        )

    def _echo(self) -> None:
        game, typed = self.session.game, self.query_one(Line).value
        hints = {
            About.DIE: "  ".join([_("Enter: yes"), *(f"{number} {name(face)}" for number, face in enumerate(Face, 1))]),
            About.TRIBE: _("Press 1 for friendly or 2 for wary."),
            About.DISCOVERY: _("R is a river, M a mountain. The route alone is enough for now."),
        }
        cards = cards_so_far(typed, game.needs) if game.needs else []
        shown = (
            _(" Or show the card to the camera.") if game.needs and self.runner.source and self.size.width > 99 else ""
        )
        self._put(
            "#echo",
            Text(" | ").join(map(drawn, cards))
            if cards
            else Text(hints[game.question] + shown if game.question in hints and game.question else "", "dim"),
        )

    def _put(self, selector: str, text: str | Text) -> None:
        self.query_one(selector, Static).update(text)
        self.query_one(selector).display = bool(text)

    def _marks(self) -> list[Mark]:
        look = self.runner.eyes and self.runner.eyes.look
        return dice_marks(look.dice.values()) if look else []

    def _outlines(self) -> list[Array]:
        frame = self.runner.frame
        return list(self.runner.memory.profile.areas.fitted(*frame.picture.shape[1::-1]).values()) if frame else []
