"""The play screen."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from mackenzie_engine.cards import Discovery
from mackenzie_table.conversation.events import Ask, Event
from mackenzie_table.conversation.questions.totals import YourTotals
from mackenzie_table.conversation.questions.your_cards import YourCards
from mackenzie_table.conversation.replies import EndGame
from mackenzie_table.game.events import Scored, Served
from mackenzie_table.game.race import Race
from mackenzie_table.game.state import Game
from mackenzie_table.running.actions import ACTIONS, Action, allowed_actions
from mackenzie_table.running.commands import CameraMode
from mackenzie_table.running.port import Port, Snapshot
from mackenzie_table.telling import race, status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name
from mackenzie_tui.keys import QUIT, Key
from mackenzie_tui.screens.base import PortScreen
from mackenzie_tui.widgets.dice import RolledDice
from mackenzie_tui.widgets.key_bar import KeyBar
from mackenzie_tui.widgets.moves import Moves
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.prompt import Prompt
from mackenzie_tui.widgets.standing import StandingPanel
from mackenzie_tui.widgets.words import Words

_TALL = 32


def _asks_for_totals(event: Event) -> bool:
    return isinstance(event, Ask) and isinstance(event.question, YourTotals)


def _race(game: Game) -> Text:
    """A line for each side: its total, and then the parts."""
    now = Race.of(game)
    lines = (
        Text.assemble(
            (f"{who:10}{total:>3}", "bold"),
            *(f"   {head} {part:>2}" for head, part in zip(race.heads()[1:], parts, strict=True)),
        )
        for who, total, *parts in race.rows(now)
    )
    return Text("\n").join([*lines, *[Text(race.caveat(now), "dim")] * now.lacks_details])


class PlayScreen(PortScreen):
    CAMERA = CameraMode.PLAY
    BINDINGS = [  # noqa: RUF012
        Binding("pageup,up", "scroll(-1)", priority=True),
        Binding("pagedown,down", "scroll(1)", priority=True),
    ]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (_TALL, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = None

    def __init__(self, port: Port) -> None:
        super().__init__(port)
        self._prompt = Prompt(port, self.perform)

    def compose(self) -> ComposeResult:
        yield Words(id="title")
        yield Words(id="race")
        with Horizontal(id="table"):
            with Vertical(id="turn"):
                yield RolledDice()
                yield Moves()
            with Vertical(id="side"):
                yield Preview(self.port)
                yield StandingPanel()
        yield self._prompt
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._prompt.line.forget_question()

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self.follow(self.port.snapshot))

    def tell(self, told: list[Event]) -> None:
        """Opens the screen that an event calls for, such as the score."""
        for event in told:
            if self.on_top and (isinstance(event, Scored) or _asks_for_totals(event)):
                self.action_open("end")
            elif self.on_top and isinstance(event, Served):
                self.action_open("phone")

    def take_key(self, event: events.Key) -> bool:
        if not event.is_printable and any(action.key == event.key != QUIT.key for action in ACTIONS):
            self.action_press(event.key)
            return True
        return self._prompt.line.take_key(event)

    def perform(self, action: Action) -> None:
        """With the player's cards known, ending needs no form. Asked a second time, it gives one all the same."""
        snapshot = self.port.snapshot
        asks_for_a_yes = snapshot.game.knows_yours and not snapshot.game.player
        if action.name == "end" and asks_for_a_yes and not isinstance(snapshot.question, YourCards):
            self.port.send(EndGame())
        else:
            super().perform(action)

    def action_press(self, key: str) -> None:
        if self.on_top:
            self.perform(next(action for action in ACTIONS if action.key == key))

    def action_scroll(self, direction: int) -> None:
        self.query_one(Moves).scroll_relative(y=4 * direction, animate=False)

    def follow(self, snapshot: Snapshot) -> None:
        game = snapshot.game
        self.set_class(snapshot.settings.large_view, "-large")
        self.set_class(snapshot.close_up is not None, "-close-up")
        self.query_one("#title", Words).put(" · ".join(["MacKenzie", *status.title(game, snapshot.unsaved)]))
        self.query_one("#race", Words).put("" if isinstance(snapshot.question, YourCards) else _race(game))
        self.query_one(Preview).display = snapshot.camera.name is not None
        roll = game.roll
        self.query_one(RolledDice).show(roll.dice if roll else (), roll.unsure if roll else ())
        self._show_moves(snapshot)
        self.query_one(StandingPanel).show(game, yours_first=isinstance(snapshot.question, YourCards))
        self._prompt.show(snapshot.news.notes, snapshot)
        prominent = (action for action in allowed_actions(snapshot) if action.prominent)
        self.query_one(KeyBar).show(Key(each.key, f"press('{each.key}')", each.label) for each in prominent)

    def _show_moves(self, snapshot: Snapshot) -> None:
        game, panel = snapshot.game, self.query_one(Moves)
        if isinstance(snapshot.question, YourCards):  # The list's numbers are the keys that mark a card.
            panel.border_title = _("Your discoveries")
            cards = ((option.label, option.shows) for option in snapshot.question.shortcuts())
            panel.show(
                [f"{label}: {card_name(card)}" for label, card in cards if isinstance(card, Discovery)], None, False
            )
            return
        moves = [] if game.doubt else snapshot.news.lines()
        earlier = (
            game.last
            if game.doubt or snapshot.news.puts_right or not (moves or game.mid_turn)
            else game.last and game.last.before.last
        )
        panel.border_title = status.moves_heading(snapshot.news.puts_right and bool(moves))
        panel.show(moves, earlier, spacious=self.size.height >= _TALL + 2 * len(moves))
