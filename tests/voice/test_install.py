"""Getting the hearing model, with small stand-ins for its files and a server of the test's own."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mackenzie_voice import install
from mackenzie_voice.errors import NoModelError, VoiceError

CONTENT = {install.VOCABULARY: b"{}" * 50, install.WEIGHTS: bytes(range(256)) * 400}


@pytest.fixture(autouse=True)
def _small_model(monkeypatch):
    parts = [install.Part(name, len(each), hashlib.sha256(each).hexdigest()) for name, each in CONTENT.items()]
    monkeypatch.setattr(install, "PARTS", parts)
    monkeypatch.setattr(install, "SIZE", sum(part.size for part in parts))
    monkeypatch.delenv("MACKENZIE_HEARING_MODEL", raising=False)


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        name, trouble = self.path.rpartition("/")[2], self.server.trouble
        self.server.paths.add(self.path)
        self.content = CONTENT[name]
        if name == install.WEIGHTS and trouble == "wrong":
            self.content = self.content[::-1]
        self.send_response(403 if trouble == "refused" else 200)
        self.send_header("Content-Length", str(len(self.content)))
        self.send_header("ETag", f'"{len(self.content)}"')
        self.send_header("X-Repo-Commit", install.REVISION)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.content[: 1000 if self.server.trouble == "cut" else None])

    def log_message(self, *details): ...


@pytest.fixture
def hub(monkeypatch, tmp_path):
    from huggingface_hub import constants, file_download

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.trouble, server.paths = None, set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)  # As it is when the program imports it.
        monkeypatch.setattr(file_download.time, "sleep", lambda seconds: None)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()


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
    ("trouble", "cause"), [("refused", "403"), ("cut", "could not be downloaded"), ("wrong", "is not that of")]
)
def test_a_failed_download_leaves_nothing_and_can_be_tried_again(hub, run, trouble, cause):
    hub.trouble = trouble
    result = run("voice", "install")
    assert (result.returncode, left_behind()) == (2, [])
    assert cause in result.stderr.splitlines()[-1]
    hub.trouble = None
    assert "The hearing model is in" in run.done("voice", "install")


def test_a_cancelled_download_leaves_nothing(hub):
    def cancel(share):
        raise VoiceError("the download was cancelled")

    with pytest.raises(VoiceError, match=r"^the download was cancelled"):
        install.install(progress=cancel)
    assert left_behind() == []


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
