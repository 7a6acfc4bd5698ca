"""Shows how to mount a camera, and chooses one by its name and picture."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, OptionList

from mackenzie_table.running.commands import CameraMode, Command, ListRequest, TrustCertificate, UseCamera
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import N_, _
from mackenzie_tui.keys import BACK, QUIT, Key, bindings
from mackenzie_tui.screens.side import SideScreen
from mackenzie_tui.widgets.focus import FocusMeter
from mackenzie_tui.widgets.key_bar import KeyBar
from mackenzie_tui.widgets.labelled import Labelled
from mackenzie_tui.widgets.line import Line
from mackenzie_tui.widgets.preview import Preview
from mackenzie_tui.widgets.words import Words
from mackenzie_vision.passwords import split_off_secrets, with_secrets

_LIST_EVERY = 2.0
"""Seconds, so that a camera shows up when it is plugged in."""
_TRUST = Key("f9", "trust", N_("Trust this certificate"))


def mounting() -> str:
    sketch = (
        f" ┌──[◉]   {_('camera or phone')}",
        " │   ┆",
        f" │   ┆    {_('about 55 cm')}",
        f" ┴ └▪─▪─▪┘ {_('the whole table, or a tray')}",
    )
    return "\n".join([*sketch, _("Clip it to a lamp, or lay a phone on a pile of boxes, looking down.")])


class CameraScreen(SideScreen):
    HEADING = N_("Camera")
    CAMERA = CameraMode.HOLD
    AUTO_FOCUS = "Line"
    _chosen = False
    _fault = ""
    _secrets: Sequence[str] = ()
    KEYS = (
        Key("enter", "app.simulate_key('enter')", N_("Use")),
        Key("tab", "app.focus_next", N_("Next line")),
        Key("f8", "app.show_code(True)", N_("Use my phone")),
    )
    BINDINGS = bindings(KEYS[2], _TRUST)

    def body(self) -> ComposeResult:
        self._names: tuple[str, ...] = ()
        self._certificate: str | None = None
        with Horizontal(classes="beside"):
            yield Words(mounting() + "\n\n" + _("F8 makes your phone the camera, with no app."), classes="text")
            yield Preview(self.port)
            yield FocusMeter(self.port)
        yield OptionList(compact=True)
        yield Labelled(_("Address"), Line(placeholder=_("as an IP camera app shows it")))
        yield Words(id="fault", classes="spaced")

    def on_mount(self) -> None:
        self._list_cameras()
        self.set_interval(_LIST_EVERY, self._list_cameras)

    def follow(self, snapshot: Snapshot) -> None:
        listing = self.query_one(OptionList)
        listing.display = bool(snapshot.listings.cameras)
        if snapshot.listings.cameras != self._names:
            self._names = snapshot.listings.cameras
            listing.clear_options().add_options(map(Text, self._names))
            if self._names and not self.query_one(Line).value:
                listing.focus().highlighted = 0
        self._show_fault(snapshot)
        if self._chosen and snapshot.camera.works:
            self.close()

    def action_trust(self) -> None:
        if self._certificate:
            self._await_picture(TrustCertificate(self._certificate))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._await_picture(UseCamera(str(event.option.prompt)))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """The address stays, so that a slip can be mended. Its password is kept out of sight."""
        written = with_secrets(event.value, self._secrets)
        event.input.value, self._secrets = split_off_secrets(written)
        self._await_picture(UseCamera(written))

    def _list_cameras(self) -> None:
        if self.on_top:
            self.port.send(ListRequest.CAMERAS)

    def _show_fault(self, snapshot: Snapshot) -> None:
        fault, certificate = snapshot.camera.complaint, snapshot.camera.certificate
        offer = _("F9 trusts it. SHA-256: {fingerprint}", fingerprint=certificate) if certificate else ""
        self.put("#fault", f"{fault}\n{offer}".strip())
        if fault != self._fault:  # Below a list of cameras, it may be out of sight.
            self._fault = fault
            self.call_after_refresh(self.query_one("#fault").scroll_visible, animate=False)
        if certificate != self._certificate:
            self._certificate = certificate
            self.query_one(KeyBar).show([*([_TRUST] if certificate else []), *self.KEYS, BACK, QUIT])

    def _await_picture(self, command: Command) -> None:
        def close_when_it_works() -> None:
            self._chosen = True
            self.follow(self.port.snapshot)

        self.request(command, close_when_it_works)
