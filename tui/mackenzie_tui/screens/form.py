"""Any of the conversation's forms, to be typed into."""

from collections.abc import Iterator
from typing import Any

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Select

from mackenzie_table.conversation.forms import Choice, Field, Form, Switch, Values
from mackenzie_table.running.port import Port, Snapshot
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.labelled import Labelled
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.tick_box import TickBox
from mackenzie_tui.widgets.words import Words


class FormScreen(SideScreen):
    TYPING_REPLACES = True

    def __init__(self, port: Port) -> None:
        super().__init__(port)
        self.form = self.make_form(port.snapshot)
        self.draft: dict[str, Any] = {}
        """What the player has changed, as it stands in the widgets."""

    def make_form(self, snapshot: Snapshot) -> Form:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield from (Words(note, classes="item") for note in self.form.notes)
        for field in self.form.fields:
            if field.heading:
                yield Words(field.heading, classes="heading spaced")
            yield _widget(field, self.draft.get(field.name, self._at_first(field)))
            if isinstance(field, Choice):
                yield Words(id=f"{field.name}-about", classes="about")

    def follow(self, snapshot: Snapshot) -> None:
        """The game may move on behind the form. What the player has typed stays."""
        form = self.make_form(snapshot)
        if form != self.form:
            self.keep_draft()
            self.rebuild()
        self.form = form

    def keep_draft(self) -> None:
        self.draft = {field.name: value for field, value in self._in_widgets() if value != self._at_first(field)}

    def command(self) -> Any:
        """The form's command, from what has been entered. A bad value raises an error that can be shown."""
        values: Values = {
            field.name: value if isinstance(field, Switch | Choice) else field.parse(value)
            for field, value in self._in_widgets()
        }
        return self.form.make(values)

    def go_to_next_line(self) -> bool:
        """Returns False on the last one."""
        lines = list(self.query(Line))
        if self.focused is lines[-1]:
            return False
        self.go_to(lines[lines.index(self.focused) + 1 if self.focused in lines else 0])
        return True

    def action_save(self) -> None:
        with self.refusals_shown():
            self.request(self.command(), self.close)

    def on_select_changed(self, event: Select.Changed) -> None:
        field = next(each for each in self.form.fields if each.name == event.select.id)
        if isinstance(field, Choice):
            self.put(f"#{field.name}-about", next(each.about for each in field.options if each.name == event.value))

    def _at_first(self, field: Field) -> Any:
        value = self.form.values.get(field.name)
        return value if isinstance(field, Switch | Choice) else field.write(value)

    def _in_widgets(self) -> Iterator[tuple[Field, Any]]:
        for field in self.form.fields:
            for widget in self.query(f"#{field.name}"):
                yield field, widget.value  # type: ignore[attr-defined]


def _widget(field: Field, value: Any) -> Widget:
    if isinstance(field, Switch):
        return TickBox(field.label, value, id=field.name)
    if isinstance(field, Choice):
        options = [(option.label, option.name) for option in field.options]
        return Labelled(field.label, Select(options, value=value, allow_blank=False, compact=True, id=field.name))
    return Labelled(field.label, Line(value, field.example, field.name))
