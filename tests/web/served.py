"""A game with its page served on the loopback address, and a page without a browser."""

import http.client
import json
import ssl
import threading
import time
from contextlib import contextmanager
from itertools import count
from urllib.parse import urlsplit

from mackenzie_cli.page import connect, page_at
from mackenzie_table.conversation.replies import Typed
from mackenzie_table.files import settings
from mackenzie_table.running.commands import Begin
from mackenzie_table.running.host import Host
from mackenzie_table.running.opening import Options, open_game
from tests.films import jpeg
from tests.support import Running, told

LOOPBACK = "127.0.0.1:0"
TRUSTING = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TRUSTING.check_hostname, TRUSTING.verify_mode = False, ssl.CERT_NONE
_NAMES = count()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Served:
    def __init__(self, host):
        self.host, self.events = host, []
        host.subscribe(lambda events, snapshot: self.events.extend(events))

    @property
    def url(self):
        return self.host.snapshot.link.url

    @property
    def game(self):
        return self.host.snapshot.game

    @property
    def told(self):
        return told(self.events)

    def say(self, *lines):
        for line in lines:
            self.host.send(Typed(line) if isinstance(line, str) else line).result(60)


@contextmanager
def serving(*lines, camera=None, begun=True, source=None, asked=True, listen=LOOPBACK, **options):
    page = page_at(listen)
    options = {"no_camera": camera is None, "speech": False} | options
    session = open_game(Options(camera, **options), settings.load(), page)
    session.camera.source = source or session.camera.source
    served = Served(Host(session))
    connect(page, served.host, asked)
    served.host.start()
    try:
        served.say(*[Begin()] * begun, *lines)
        yield served
    finally:
        served.host.stop()
    assert served.host.snapshot.failure is None


class Client:
    """It asks as the page's scripts do."""

    def __init__(self, url, number=None):
        self.parts, self.name, self._count = (
            urlsplit(url),
            f"page-{next(_NAMES) if number is None else number}",
            count(),
        )
        self._connection = self.connect()

    def connect(self):
        if self.parts.scheme == "http":
            return http.client.HTTPConnection(self.parts.netloc, timeout=30)
        return http.client.HTTPSConnection(self.parts.netloc, timeout=30, context=TRUSTING)

    def ask(self, route, body=None, method=None, **headers):
        """A route that begins with a slash leaves the key out."""
        path = route if route.startswith("/") else self.parts.path + route
        sent = {"X-Page": self.name} | {name.replace("_", "-"): value for name, value in headers.items()}
        method = method or ("GET" if body is None else "POST")
        self._connection.request(method, path, body, {name: value for name, value in sent.items() if value})
        reply = self._connection.getresponse()
        reply.body = reply.read()
        return reply

    def view(self):
        return json.loads(self.ask("state").body)

    def offer(self, name):
        return f"{self.view()['question']}:{name}"

    def tap(self, offer, **values):
        return self.ask("tap", json.dumps({"offer": offer, "values": values}))

    def frame(self, picture, query=""):
        content = picture if isinstance(picture, bytes) else jpeg(picture)
        return self.ask(f"frame?count={next(self._count)}&{query}", content).status

    def report(self, **news):
        return self.ask(f"report?count={next(self._count)}", json.dumps(news)).status

    def close(self):
        self._connection.close()


class PhoneGame(Running):
    """The real command, with the phone as its camera. Its events are gathered meanwhile."""

    def __init__(self, *arguments):
        super().__init__("--camera", "phone", "--listen", LOOPBACK, *arguments)
        self.url = self.until(lambda event: event["event"] == "phone")["url"]
        self._reader = threading.Thread(target=self.until, args=(lambda event: False,))
        self._reader.start()

    def __exit__(self, *error):
        self.process.kill()
        self._reader.join()
        super().__exit__(*error)

    def notes(self, words):
        return sum(words in note for note in self.heard.texts("note"))
