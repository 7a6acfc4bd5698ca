"""The play screen."""

from importlib import import_module

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from mackenzie_table.commands import RollForHim
from mackenzie_table.entries import Lost, Undo
from mackenzie_table.events import Event, Move, Note, Refusal, Rewound, Rolled, Scored, State
from mackenzie_table.game import just_won_claim
from mackenzie_table.language import _
from mackenzie_table.session import Session
from mackenzie_table.words.moves import instructions
from mackenzie_tui import actions
from mackenzie_tui.widgets.answer import Line
from mackenzie_tui.widgets.dice import RolledDice
from mackenzie_tui.widgets.keys import Keys
from mackenzie_tui.widgets.moves import Moves
from mackenzie_tui.widgets.preview import Mark, Preview, dice_marks
from mackenzie_tui.widgets.prompt import Prompt
from mackenzie_tui.widgets.standing import StandingPanel
from mackenzie_tui.widgets.words import Words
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
        self._game_name, self._stale_moves, self._rewound = "", False, False

    def compose(self) -> ComposeResult:
        yield Words(id="title")
        with Horizontal(id="table"):
            with Vertical(id="turn"):
                yield RolledDice()
                yield Moves()
            with Vertical(id="side"):
                yield Preview(self.runner, self._marks, self._outlines)
                yield StandingPanel()
        yield Prompt(self.runner)
        yield Keys()

    def on_screen_resume(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def tell(self, events: list[Event]) -> None:
        log = self.runner.table.log
        if log.name != self._game_name:
            self._game_name, self._rewound = log.name, False
            self.moves = instructions(log.game.turn.steps, log.game.rules)
        self._notes = [
            Note(event.text, True) if isinstance(event, Refusal) else event
            for event in events
            if isinstance(event, Note | Refusal)
        ]
        for event in events:
            if isinstance(event, Rolled | Rewound) or (isinstance(event, Move) and self._stale_moves):
                self.moves, self._stale_moves, self._rewound = [], False, isinstance(event, Rewound)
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
        for action in self.usable_actions():
            if action.shown_key.lower() == event.character:
                self.action_do(action.name)

    def action_scroll(self, direction: int) -> None:
        self.query_one(Moves).scroll_relative(y=4 * direction, animate=False)

    def usable_actions(self) -> list[actions.Action]:
        return [each for each in actions.PLAY if self.check_action("do", (each.name,))]

    def _show(self) -> None:
        game, usable = self.session.game, self.usable_actions()
        self.set_class(self.session.settings.large_view, "-large")
        number = game.turns + (game.mid_turn or game.doubt is not None)
        signs = [_("Turn {number}", number=number)] * bool(number) + [_("not saved!")] * self.runner.table.unsaved
        self.query_one("#title", Words).put(" · ".join(["MacKenzie", *signs]))
        roll = game.doubt or (game.last and game.last.roll)
        self.query_one(RolledDice).show(roll.dice if roll else (), roll.unsure if roll else ())
        self.query_one(Moves).border_title = _("To put right on the table") if self._rewound else _("His moves")
        earlier = game.last if game.doubt or self._rewound else game.last and game.last.before.last
        self.query_one(Moves).show(
            [] if game.doubt else self.moves, earlier, self.size.height >= 32 + 2 * len(self.moves)
        )
        self.query_one(StandingPanel).show(game)
        letters = "".join(each.shown_key.lower() for each in usable if len(each.shown_key) == 1)
        self.query_one(Prompt).show(self._notes, letters)
        bar = (actions.Action(each.key, f"do('{each.name}')", each.label) for each in usable if each.in_bar)
        self.query_one(Keys).show([*bar, actions.QUIT])

    def _marks(self) -> list[Mark]:
        look = self.runner.eyes and self.runner.eyes.look
        return dice_marks(look.dice.values()) if look else []

    def _outlines(self) -> list[Array]:
        frame = self.runner.frame
        return list(self.runner.memory.profile.areas.fitted(*frame.picture.shape[1::-1]).values()) if frame else []
