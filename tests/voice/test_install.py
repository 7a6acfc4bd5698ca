"""Getting the hearing model, with small stand-ins for its files and a server of the test's own."""

import hashlib
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from mackenzie_voice import download, install
from mackenzie_voice.errors import NoModelError, VoiceError

CONTENT = {install.VOCABULARY: b"{}" * 50, install.WEIGHTS: bytes(range(256)) * 400}
NEARLY_ALL = len(CONTENT[install.WEIGHTS]) * 9 // 10


@pytest.fixture(autouse=True)
def _small_model(monkeypatch):
    parts = [install.Part(name, len(each), hashlib.sha256(each).hexdigest()) for name, each in CONTENT.items()]
    monkeypatch.setattr(install, "PARTS", parts)
    monkeypatch.setattr(install, "SIZE", sum(part.size for part in parts))
    monkeypatch.delenv("MACKENZIE_HEARING_MODEL", raising=False)


class Hub(BaseHTTPRequestHandler):
    """Like the real one, it redirects to the file. It also serves as a proxy, which is asked for a whole address."""

    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        if "/resolve/" in self.path:
            hub.paths.add(self.path)
            return self.answer(302, Location=f"/stored/{name}")
        trouble, content = hub.trouble if name == install.WEIGHTS else None, CONTENT[name]
        if hub.clock.now < hub.back_at:
            return self.answer(503) if trouble == "overloaded" else None
        if trouble == "refused":
            return self.answer(403)
        if trouble == "login page":
            return self.answer(200, b"<html>Welcome to the hotel</html>")
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.resumes else 0
        cut = hub.cuts.pop(0) if hub.cuts and name == install.WEIGHTS else None
        if cut:
            hub.back_at = hub.clock.now + hub.outage
        hub.sent += len(content[start:cut])
        return self.answer(206 if start else 200, content[::-1] if trouble == "wrong" else content, start, cut)

    def answer(self, status, content=b"", start=0, cut=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(content) - start, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content[start:cut])

    def log_message(self, *details): ...


@contextmanager
def hub_on(clock):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        vars(server).update(trouble=None, paths=set(), cuts=[], outage=0, back_at=0, sent=0, resumes=True, clock=clock)
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def hub(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(download, "time", clock)
    for name in [name for name in os.environ if name.lower().endswith("_proxy") or name.startswith("HF_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "unused")  # With that, the system's own proxy settings are not read.
    with hub_on(clock) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        yield server


def left_behind():
    return sorted(path.name for path in install.folder().rglob("*") if not path.name.endswith(".lock"))


def test_it_is_fetched_once_at_its_pinned_revision(hub):
    shares = []
    install.install(progress=shares.append)
    assert hub.paths == {f"/openai/whisper-base/resolve/{install.REVISION}/{name}" for name in CONTENT}
    assert 0 < shares[0] < shares[-1] == 1
    assert left_behind() == sorted(CONTENT)
    hub.paths.clear()
    install.install()
    assert (hub.paths, install.checked_folder()) == (set(), install.folder())


@pytest.mark.parametrize(
    ("trouble", "cause"), [("refused", "403"), ("login page", "another file"), ("wrong", "is not that of")]
)
def test_a_failed_download_installs_nothing_and_can_be_tried_again(hub, run, trouble, cause):
    hub.trouble = trouble
    result = run("voice", "install")
    assert (result.returncode, set(left_behind()) & set(CONTENT)) == (2, set())
    assert cause in result.stderr.splitlines()[-1]
    hub.trouble = None
    assert "The hearing model is in" in run.done("voice", "install")


@pytest.mark.parametrize("trouble", ["hangs up", "overloaded"])
@pytest.mark.parametrize("cuts", [[NEARLY_ALL], range(5000, NEARLY_ALL, 9000)])
def test_an_outage_is_sat_out_and_nothing_is_fetched_twice(hub, trouble, cuts):
    hub.trouble, hub.cuts, hub.outage, shares = trouble, list(cuts), 15, []
    install.install(progress=shares.append)
    assert (hub.sent, shares, left_behind()) == (install.SIZE, sorted(shares), sorted(CONTENT))


def test_after_a_long_outage_the_next_try_goes_on_where_it_stopped(hub, run):
    hub.cuts, hub.outage = [NEARLY_ALL], 3600
    assert "could not be downloaded" in run("voice", "install").stderr
    assert (install.is_installed(), hub.clock.now < 100) == (False, True)
    hub.clock.now = 0
    assert "could not be downloaded" in run("voice", "install").stderr
    assert hub.clock.now < 10  # With no network from the start, nobody is kept waiting.
    hub.back_at, hub.trouble = 0, "login page"
    assert "another file" in run("voice", "install").stderr
    hub.trouble = None
    run.done("voice", "install")
    assert (hub.sent, left_behind()) == (install.SIZE, sorted(CONTENT))


def test_a_server_that_cannot_resume_is_read_from_the_start_but_not_for_ever(hub):
    hub.resumes, hub.cuts = False, [NEARLY_ALL] * 1000
    with pytest.raises(VoiceError, match="could not be downloaded"):
        install.install()
    hub.cuts = [NEARLY_ALL]
    install.install()
    assert install.checked_folder()


def test_it_can_be_cancelled_during_an_outage_and_goes_on_later(hub):
    def cancel(share):
        if hub.clock.now:
            raise VoiceError("the download was cancelled")

    hub.cuts, hub.outage = [NEARLY_ALL], 15
    with pytest.raises(VoiceError, match=r"^the download was cancelled"):
        install.install(progress=cancel)
    assert not install.is_installed()
    hub.back_at = 0
    install.install()
    assert hub.sent == install.SIZE


@pytest.mark.parametrize(
    ("proxies", "is_used"),
    [
        ({"http_proxy": "http", "all_proxy": "socks"}, True),
        ({"http_proxy": "http", "ALL_PROXY": "socks5h"}, True),
        ({"http_proxy": "socks5", "all_proxy": "http"}, True),
        ({"all_proxy": "socks"}, False),
    ],
)
def test_a_socks_proxy_is_passed_over(hub, monkeypatch, proxies, is_used):
    with hub_on(hub.clock) as proxy:
        for name, scheme in proxies.items():
            monkeypatch.setenv(name, proxy.address.replace("http", scheme))
        install.install()
    assert (proxy.sent, hub.sent) == ((install.SIZE, 0) if is_used else (0, install.SIZE))


def test_offline_nothing_is_asked_for(hub, run, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert ("HF_HUB_OFFLINE" in run("voice", "install").stderr, hub.paths) == (True, set())


def test_it_is_taken_from_a_folder_and_mended_from_one(run, tmp_path):
    source = tmp_path / "stick" / "whisper-base"
    assert "no folder" in run.refused("voice", "install", "--from", source)
    source.mkdir(parents=True)
    assert "has no vocab.json" in run.refused("voice", "install", "--from", source)
    for name, content in CONTENT.items():
        (source / name).write_bytes(content)
    run.done("voice", "install", "--from", source.parent)

    (install.folder() / install.WEIGHTS).write_bytes(b"damaged")
    with pytest.raises(NoModelError, match="damaged"):
        install.checked_folder()
    run.done("voice", "install", "--from", source)
    assert install.checked_folder()

    (source / install.WEIGHTS).write_bytes(b"another model")
    assert "is not that of" in run.refused("voice", "install", "--from", source)
    assert install.checked_folder()


def test_without_it_listening_says_how_to_get_it(run, tmp_path):
    assert "mackenzie voice install" in run.refused("hear", tmp_path / "any.wav", "--about", "tribe")
