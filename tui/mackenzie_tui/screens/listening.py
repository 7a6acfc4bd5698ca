"""Chooses a microphone, gets the hearing model with the player's consent, and tries one phrase."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList

from mackenzie_table.running.commands import ListRequest, TryListening, UseMicrophone
from mackenzie_table.running.port import PHONE, Hearing, Snapshot, is_phone
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.listening import ListeningState
from mackenzie_tui.keys import Key
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.bar import bar
from mackenzie_tui.widgets.words import Words

_BAR = 40


class ListeningScreen(SideScreen):
    HEADING = N_("Listening")
    KEYS = (Key("enter", "app.simulate_key('enter')", N_("Use")),)
    AUTO_FOCUS = "OptionList"

    def body(self) -> ComposeResult:
        self._choices: tuple[str | None, ...] = ()
        yield Words(_("You can say his cards, his rolls and the scores. No sound is stored, or leaves your home."))
        yield Words(id="consent", classes="spaced")
        yield OptionList(compact=True, classes="spaced")
        yield Words(id="meter")
        yield Words(id="prompt")

    def on_mount(self) -> None:
        self.port.send(TryListening(True))
        self.port.send(ListRequest.MICROPHONES)

    def on_unmount(self) -> None:
        self.port.send(TryListening(False))

    def follow(self, snapshot: Snapshot) -> None:
        hearing, status = snapshot.hearing, snapshot.hearing.status
        self._list((*snapshot.listings.microphones, PHONE, None), hearing.microphone)
        consent = _(
            "Choosing a microphone downloads the hearing model, once: {size} MB, OpenAI's Whisper from huggingface.co.",
            size=hearing.megabytes_to_fetch,
        )
        self.put("#consent", Text(consent, "bold") if hearing.megabytes_to_fetch else "")
        meters = {
            ListeningState.INSTALLING: (_("Download"), status.progress),
            ListeningState.LISTENS: (_("Level"), status.level),
            ListeningState.HE_SPEAKS: (_("Level"), status.level),
        }
        label, share = meters.get(status.state, ("", 0))
        self.put("#meter", Text(f"{label} ") + bar(share, _BAR) if label else "")
        self.put("#prompt", _task(hearing))

    def _list(self, choices: tuple[str | None, ...], in_use: str | None) -> None:
        if choices != self._choices:
            self._choices = choices
            names = {PHONE: _("My phone's page"), None: _("Do not listen"), "default": _("The system's microphone")}
            listing = self.query_one(OptionList).clear_options()
            listing.add_options(Text(names.get(each) or str(each)) for each in choices)
            listing.highlighted = choices.index(in_use) if in_use and in_use in choices else 0

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        choice, hearing = self._choices[event.option_index], self.port.snapshot.hearing
        if choice is None:
            self.request(UseMicrophone(None), self.close)
        elif choice == hearing.microphone and hearing.heard:
            self.close()
        elif hearing.trial:  # Only then has the size of a download been shown.
            self.request(UseMicrophone(choice, may_download=bool(hearing.megabytes_to_fetch)), self._show_the_way)

    def _show_the_way(self) -> None:
        snapshot = self.port.snapshot
        if is_phone(snapshot.hearing.microphone) and snapshot.link and not snapshot.link.pages:
            self.action_open("phone")


def _task(hearing: Hearing) -> str:
    if hearing.microphone is None:
        return _("Choose a microphone.")
    if hearing.heard:
        return f"{hearing.last_heard()} {_('Press Enter if that is right.')}"
    return _("Try it. Say: two rivers, one mountain, four points.") if hearing.listens else hearing.state()
