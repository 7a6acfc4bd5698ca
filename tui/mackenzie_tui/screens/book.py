"""The card book: teaches a pile of cards one after another, and lists, corrects and removes them."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, OptionList

from mackenzie_table.conversation.typed import cards_so_far
from mackenzie_table.running.commands import AddCard, CameraMode, ChangeBook
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import card_name, notation, written_name
from mackenzie_tui.keys import Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.standing import drawn
from mackenzie_tui.widgets.words import Words


class BookScreen(SideScreen):
    HEADING = N_("Card book")
    CAMERA = CameraMode.CARD_BOOK
    KEYS = (
        Key("tab", "app.focus_next", N_("List")),
        Key("enter", "app.simulate_key('enter')", N_("Add, or correct")),
        Key("delete", "remove", N_("Remove")),
    )
    BINDINGS = bindings(KEYS[2])
    AUTO_FOCUS = "Line"
    _correcting: str | None = None

    def body(self) -> ComposeResult:
        self._names: tuple[str, ...] = ()
        with Horizontal(classes="beside fill"):
            with Vertical(classes="text"):
                yield OptionList(compact=True)
            yield Preview(self.port)
        yield Words(id="task")
        yield Line(placeholder=_("like {example}", example=_("RRM 4 bird")))
        yield Words(id="echo")

    def on_input_changed(self, event: Input.Changed) -> None:
        self.put("#echo", Text(" ").join(map(drawn, cards_so_far(event.value, None))))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        def clear() -> None:
            self._correcting = None
            event.input.clear()
            self.follow(self.port.snapshot)

        self.request(ChangeBook(self._correcting, event.value) if self._correcting else AddCard(event.value), clear)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        line = self.query_one(Line)
        self._correcting = self._names[event.option_index]
        line.value = written_name(self._correcting, notation)
        line.focus().action_end()
        self.follow(self.port.snapshot)

    def action_remove(self) -> None:
        place = self.query_one(OptionList).highlighted
        if place is not None:
            self.request(ChangeBook(self._names[place], None))

    def follow(self, snapshot: Snapshot) -> None:
        overlay, listing = snapshot.camera.overlay, self.query_one(OptionList)
        if overlay.book != self._names:
            self._names = overlay.book
            place = listing.highlighted or 0
            listing.clear_options().add_options(Text(written_name(each, card_name)) for each in self._names)
            listing.highlighted = min(place, len(self._names) - 1) if self._names else None
        if self._correcting:
            task = _("Correct {card}:", card=written_name(self._correcting, card_name))
        elif overlay.new_card:
            task = _("The card marked ▸? is new. Type it:")
        elif any(mark.label is None for mark in overlay.marks):
            task = _("To learn the card marked ?, I must see all of it, and large enough.")
        else:
            task = _("Cards in the book: {count}. Lay one or more new ones under the camera.", count=len(self._names))
        self.put("#task", task)
