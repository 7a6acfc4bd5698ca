"""The card book: teaches a pile of cards one after another, and lists, corrects and removes them."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, OptionList

from mackenzie_calibration import books
from mackenzie_calibration.showing import CardsShown
from mackenzie_table.commands import card_named, cards_so_far
from mackenzie_table.language import N_, _
from mackenzie_table.session import Session
from mackenzie_tui.actions import Action, bindings
from mackenzie_tui.screens.page import Page
from mackenzie_tui.widgets.answer import Line
from mackenzie_tui.widgets.preview import Mark, Preview
from mackenzie_tui.widgets.standing import drawn
from mackenzie_tui.widgets.words import Words


class BookScreen(Page):
    HEADING = N_("Card book")
    KEYS = (
        Action("tab", "app.focus_next", N_("List")),
        Action("enter", "app.simulate_key('enter')", N_("Add, or correct")),
        Action("delete", "remove", N_("Remove")),
    )
    BINDINGS = bindings(KEYS[2])
    AUTO_FOCUS = "Line"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._memory = self.runner.memory
        self._shown = CardsShown(self._memory.card_reader)
        self._names: list[str] = []
        self._correcting: str | None = None

    def body(self) -> ComposeResult:
        with Horizontal(classes="beside fill"):
            with Vertical(classes="text"):
                yield OptionList(compact=True)
            yield Preview(self.runner, self._marks, lambda: [card.corners for card in self._shown.cards])
        yield Words(id="task")
        yield Line(placeholder=_("like {example}", example=_("RRM 4 bird")))
        yield Words(id="echo")

    def on_mount(self) -> None:
        self.runner.divert(self._shown.see, hold_video=True)
        self.set_interval(0.2, self._show)
        self._list()

    def action_back(self) -> None:
        self.runner.divert(None)
        self.dismiss()

    def on_input_changed(self, event: Input.Changed) -> None:
        self.put("#echo", Text(" ").join(map(drawn, cards_so_far(event.value, None))))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        with self.refusals_shown():
            old, new = self._correcting, card_named(event.value)
            if old is not None:
                self._memory.change_book(partial(books.renamed, old=old, new=new))
            elif self._shown.next_unknown is None:
                self.put("#problem", _("I see no new card."))
                return
            elif page := self._shown.name_next(new, self._memory.book):
                self._memory.change_book(lambda book: [*book, page])
            else:
                self.put("#problem", _("I would not know this card again. Lay it flat, with nothing on it."))
                return
            self._correcting, event.input.value = None, ""
        self._list()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        line = self.query_one(Line)
        self._correcting = line.value = self._names[event.option_index]
        line.focus().action_end()

    def action_remove(self) -> None:
        place = self.query_one(OptionList).highlighted
        if place is not None:
            with self.refusals_shown():
                self._memory.change_book(lambda book: [page for page in book if page.name != self._names[place]])
            self._list()

    def _list(self) -> None:
        self._names = sorted({page.name for page in self._memory.book})
        listing = self.query_one(OptionList)
        place = listing.highlighted or 0
        listing.clear_options().add_options(map(Text, self._names))
        listing.highlighted = min(place, len(self._names) - 1) if self._names else None
        self._show()

    def _marks(self) -> list[Mark]:
        following = self._shown.next_unknown
        return [
            Mark(tuple(card.centre), card.name or ("▸?" if card is following else "?")) for card in self._shown.cards
        ]

    def _show(self) -> None:
        if self._correcting:
            task = _("Correct {card}:", card=self._correcting)
        elif self._shown.next_unknown:
            task = _("The card marked ▸? is new. Type it:")
        elif any(card.name is None for card in self._shown.cards):
            task = _("To learn the card marked ?, I must see all of it, and large enough.")
        else:
            task = _("Cards in the book: {count}. Lay one or more new ones under the camera.", count=len(self._names))
        self.put("#task", task)
