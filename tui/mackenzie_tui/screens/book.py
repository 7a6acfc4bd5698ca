"""The card book: teaches the box a card at a time, and lists, corrects and removes cards."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, OptionList

from mackenzie_table.conversation.replies import Chosen, Typed
from mackenzie_table.conversation.typed import cards_so_far
from mackenzie_table.running.commands import CameraMode, ChangeBook, ListRequest
from mackenzie_table.running.port import Overlay, Snapshot
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import card_name, notation, written_name
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.listening_line import ListeningLine
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.standing import drawn
from mackenzie_tui.widgets.words import Words
from mackenzie_vision.arrays import Picture

_KEYS = {"skip": "↓", "back": "↑"}
"""For the question's options of these names."""


class _WholeTable(Preview):
    def to_show(self) -> tuple[Picture | None, Overlay]:
        camera = self._port.snapshot.camera
        return camera.picture, camera.overlay


class BookScreen(SideScreen):
    DEFAULT_CSS = """
    BookScreen #cards { width: 1fr; }
    BookScreen #whole-table { width: 2fr; }
    BookScreen #close-up { margin-right: 1; }
    BookScreen #options { color: $text-muted; }
    """
    HEADING = N_("Card book")
    CAMERA = CameraMode.CARD_BOOK
    KEYS = (
        Key("tab", "app.focus_next", N_("List")),
        Key("enter", "app.simulate_key('enter')", N_("Add, or correct")),
        Key("delete", "remove", N_("Remove")),
    )
    BINDINGS = bindings(KEYS[2], Key("down", "choose('skip')", ""), Key("up", "choose('back')", ""))
    AUTO_FOCUS = "Line"
    _correcting: str | None = None

    def body(self) -> ComposeResult:
        self._names: list[str] = []
        self.port.send(ListRequest.BOOK)
        with Horizontal(classes="beside fill"):
            yield OptionList(compact=True, id="cards")
            close_up, table = Preview(self.port), _WholeTable(self.port)
            close_up.id, table.id = "close-up", "whole-table"
            yield from (close_up, table)
        yield Words(id="task")
        yield Line()
        yield Words(id="echo")
        yield Words(id="options")
        yield ListeningLine()

    def on_input_changed(self, event: Input.Changed) -> None:
        self.put("#echo", Text(" ").join(map(drawn, cards_so_far(event.value, None))))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        def clear() -> None:
            self._correcting = None
            event.input.clear()
            self.follow(self.port.snapshot)

        default = None if event.value else self.port.snapshot.question.default()
        if self._correcting:
            self.request(ChangeBook(self._correcting, event.value), clear)
        else:
            self.request(default or Typed(event.value), clear)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        line = self.query_one(Line)
        self._correcting = self._names[event.option_index]
        line.value = written_name(self._correcting, notation)
        line.focus().action_end()
        self.follow(self.port.snapshot)

    def action_remove(self) -> None:
        place = self.query_one(OptionList).highlighted
        if place is not None and self.query_one(OptionList).has_focus:
            self.request(ChangeBook(self._names[place], None))

    def action_choose(self, name: str) -> None:
        question = self.port.snapshot.question
        if any(option.name == name for option in question.options()):
            self.request(Chosen(name), question=question.number)

    def follow(self, snapshot: Snapshot) -> None:
        names, listing = sorted({page.name for page in snapshot.listings.book}), self.query_one(OptionList)
        if names != self._names:
            self._names, place = names, listing.highlighted or 0
            listing.clear_options().add_options(Text(written_name(each, card_name)) for each in names)
            listing.highlighted = min(place, len(names) - 1) if names else None
        self.query_one("#close-up").display = snapshot.close_up is not None
        self.query_one(ListeningLine).show(snapshot.hearing)
        question = snapshot.question
        if snapshot.camera.mode is not CameraMode.CARD_BOOK:  # The question is still the game's.
            return
        correcting = self._correcting and _("Correct {card}:", card=written_name(self._correcting, card_name))
        self.put("#task", correcting or f"{question.words()} {question.rule()}".strip())
        self.query_one(Line).placeholder = question.example()
        keyed = (f"{_KEYS[each.name]} {each.label}" for each in question.options() if each.name in _KEYS)
        self.put("#options", "   ".join(keyed))
