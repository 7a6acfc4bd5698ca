"""The page as the game knows it. Until it is asked to serve, nothing listens and nothing heavy is imported."""

from typing import TYPE_CHECKING

from mackenzie_table.running.port import Link, Port
from mackenzie_web.addresses import ListenAddress
from mackenzie_web.page_camera import PageCamera
from mackenzie_web.page_sound import PageSound

if TYPE_CHECKING:
    from mackenzie_voice.microphones import StreamMicrophone
    from mackenzie_web.serving import Serving


class PhonePage:
    def __init__(self, listen: ListenAddress | None = None) -> None:
        self.port: Port | None = None
        """To be set before it serves. Without one, the page is only a camera."""
        self.task = ""
        """What a page that is only a camera shows."""
        self.leads_in = False
        """The game begins without a set-up, as in line mode, so the page shows one."""
        self._listen = listen or ListenAddress()
        self._camera = PageCamera()
        self._sound = PageSound()
        self._serving: Serving | None = None

    @property
    def link(self) -> Link | None:
        return self._serving.link if self._serving else None

    @property
    def is_speaking(self) -> bool:
        return self._sound.is_speaking

    @property
    def has_voice(self) -> bool:
        return self._sound.has_voice

    def serve(self) -> None:
        self._served()

    def camera(self) -> PageCamera:
        return self._camera.open()

    def microphone(self) -> "StreamMicrophone":
        return self._sound.microphone()

    def renew_key(self) -> None:
        self._served().renew_key()

    def use_next_address(self) -> None:
        self._served().use_next_address()

    def serve_here(self) -> None:
        self._served().serve_here()

    def open_here(self) -> None:
        self._served().open_here()

    def close(self) -> None:
        serving, self._serving = self._serving, None
        if serving:
            serving.close()

    def _served(self) -> "Serving":
        if self._serving is None:
            from mackenzie_web.routes import Routes
            from mackenzie_web.serving import Serving

            routes = Routes(self.port, self._camera, self._sound, self.task, self.leads_in)
            self._serving = Serving(self._listen, routes)
        return self._serving
