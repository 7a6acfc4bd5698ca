"""Only the player gets in, and nothing that a page sends holds up the game."""

import errno
import json
import logging
import socket
import ssl
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from mackenzie_storage.errors import NewerVersionError
from mackenzie_table.conversation.replies import Request
from mackenzie_table.running.commands import PageRequest
from mackenzie_web import addresses, identity, limits
from mackenzie_web.gate import Gate, Refused
from tests.films import jpeg
from tests.support import Running
from tests.web.served import LOOPBACK, TRUSTING, Client, eventually, serving

SAMPLE = Path(__file__).parents[1] / "samples/version-1/phone.pem"
ROUTES = ["", "index.html", "main.js", "page.css", "state", "picture", "close-up/1", "card/1", "tap", "frame", "sound"]
GREY = np.full((480, 640, 3), 120, np.uint8)


def listening(process):
    return [each.laddr for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"]


def test_nothing_listens_unless_it_is_asked_for():
    with Running("--no-camera", "--listen", LOOPBACK) as game:
        game.until()
        assert listening(game.process) == []
        game.type("phone")
        url = game.until(lambda event: event["event"] == "phone")["url"]
        assert [f"{each.ip}:{each.port}" for each in listening(game.process)] == [Client(url).parts.netloc]


def test_without_the_key_every_route_gives_nothing():
    with serving(camera="phone") as served:
        client = Client(served.url)
        key = client.parts.path.strip("/")
        for start in "/", "//", f"/{key[:-1]}/", f"/{key}x/", f"/{key.swapcase()}/", "/%ff/", f"/x/../{key[:5]}/":
            for route in ROUTES:
                for body in None, b"{}":
                    reply = client.ask(start + route, body)
                    assert (reply.status, reply.body) == (404, b"")
        assert client.ask("../../phone.pem").status == client.ask("..%2fphone.py").status == 404
        assert client.ask(f"/{key}").getheader("Location") == f"/{key}/"
        page = client.ask("")
        assert (page.status, page.getheader("Referrer-Policy")) == (200, "no-referrer")
        assert "frame-ancestors 'none'" in page.getheader("Content-Security-Policy")


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://other.example"}, {"Sec_Fetch_Site": "cross-site"}, {"X_Page": None}]
)
def test_another_site_cannot_drive_it_even_with_the_key(headers):
    with serving("RRM 4") as served:
        client = Client(served.url)
        tap = json.dumps({"offer": client.offer("roll")})
        assert client.ask("tap", tap, **headers).status == client.ask("state", **headers).status == 403
        assert client.ask("tap", method="OPTIONS").getheader("Access-Control-Allow-Origin") is None
        assert served.game.last is None
        assert client.ask("tap", tap, Origin=f"https://{client.parts.netloc}").status == 200
        assert served.game.last is not None


def test_the_key_and_certificate_are_kept_and_a_new_key_locks_the_old_out(home):
    def certificate(url):
        return ssl.get_server_certificate(("127.0.0.1", Client(url).parts.port))

    with serving() as served:
        first, shown = Client(served.url), certificate(served.url)
    with serving() as served:
        old = Client(served.url)
        assert (old.parts.path, certificate(served.url)) == (first.parts.path, shown)
        served.say(PageRequest.RENEW_KEY)
        assert (old.ask("state").status, Client(served.url).ask("state").status) == (404, 200)
        assert served.told.of("phone") == [{"event": "phone", "url": served.url}]
        renewed = Client(served.url).parts.path
    with serving() as served:
        assert (Client(served.url).parts.path, certificate(served.url)) == (renewed, shown)


def test_a_stored_identity_opens_and_outlasts_its_certificate(home):
    home.mkdir()
    identity.path().write_bytes(SAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    then = datetime(2027, 1, 1, tzinfo=UTC)
    stored, later = identity.load_or_create([], then), identity.load_or_create([], then + timedelta(days=900))
    assert stored.key == later.key == "sample-key-for-tests-0"
    assert stored.pem in SAMPLE.read_text()
    assert later.pem != stored.pem


@pytest.mark.parametrize("kept", [0, 30, 200, 600])
def test_a_damaged_identity_is_set_aside_and_made_anew(home, caplog, kept):
    home.mkdir()
    identity.path().write_bytes(SAMPLE.read_bytes()[:kept])
    with serving() as served:
        assert Client(served.url).ask("").status == 200
    assert "scan a new code" in caplog.text
    assert [each.read_bytes() for each in home.glob("phone.pem.damaged*")] == [SAMPLE.read_bytes()[:kept]]


@pytest.mark.parametrize("was_served", [True, False])
def test_a_full_disk_does_not_end_the_program(monkeypatch, was_served):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = set(threading.enumerate())
    if was_served:
        identity.load_or_create([])
    with serving(asked=False) as served:
        monkeypatch.setattr("os.fsync", full)
        monkeypatch.setattr("tempfile.mkdtemp", full)
        served.say(Request.SERVE_PAGE)
        if was_served:
            assert Client(served.url).ask("state").status == 200
        else:
            assert "cannot write" in served.told.texts("error")[0]
            assert "mackenzie-server" not in [each.name for each in set(threading.enumerate()) - before]


def test_a_newer_identity_is_left_alone(home):
    home.mkdir()
    identity.path().write_text('{"version": 2}\n')
    with pytest.raises(NewerVersionError):
        identity.load_or_create([])
    assert identity.path().read_text() == '{"version": 2}\n'


def test_this_computer_gets_an_address_without_a_certificate(monkeypatch):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", opened.append)
    with serving(PageRequest.OPEN_HERE) as served:
        (url,) = eventually(lambda: opened)
        assert url.startswith("http://127.0.0.1:")
        assert (Client(url).ask("state").status, Client(url).ask("/state").status) == (200, 404)
        assert served.host.snapshot.link.local_url == url


def test_the_home_network_comes_first_and_no_public_address_is_taken(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "ppp0": "203.0.113.9",
        "eth0": "169.254.3.3",
        "wlan0": "10.0.0.7",
        "v6": ("fe80::1", 0, 2),
    }
    has_adapters(monkeypatch, found, "linux", "")
    assert addresses.home_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


ROUTE_TABLES = {
    "linux": "Iface\tDestination\tGateway \tFlags\nutun3\t00000000\t0100080A\t0003\nen0\t00000000\t0100000A\t0003\n"
    "en5\t0009A8C0\t0102A8C0\t0003\n",
    "darwin": "Destination  Gateway  Flags\ndefault  10.8.0.1  UGScg  utun3\ndefault  10.0.0.1  UGScIg  en0\n"
    "default  link#20  UCSIg  bridge100  !\n192.168.9  192.168.2.1  UGSc  en5\ndefault  fe80::%utun0  UGcIg  utun0\n",
    "win32": "Aktive Routen:\r\n     Netzwerkziel  Netzwerkmaske  Gateway  Schnittstelle Metrik\r\n"
    "  0.0.0.0  0.0.0.0  10.0.0.1  10.0.0.7  35\r\n  192.168.9.0  255.255.255.0  192.168.2.1  192.168.2.5  281\r\n",
}


@pytest.mark.parametrize("system", ROUTE_TABLES)
def test_the_address_with_the_default_route_comes_first_unless_it_is_a_vpn(monkeypatch, system):
    found = {"bridge100": "192.168.64.1", "en5": "192.168.2.5", "utun3": "10.8.0.2", "en0": "10.0.0.7"}
    has_adapters(monkeypatch, found, system, ROUTE_TABLES[system])
    assert addresses.home_addresses()[:2] == ["10.0.0.7", "192.168.2.5"]


def has_adapters(monkeypatch, found, system, routes):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24)]) for name, ip in found.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform=system, byteorder="little"))
    monkeypatch.setattr(addresses, "_LINUX_ROUTES", SimpleNamespace(read_text=lambda errors: routes))
    monkeypatch.setattr("subprocess.run", lambda *command, **options: SimpleNamespace(stdout=routes.encode()))


def can_bind(host):
    with socket.socket() as probe:
        try:
            probe.bind((host, 0))
        except OSError:
            return False
    return True


@pytest.mark.skipif(not can_bind("127.0.0.2"), reason="this system has one loopback address only")
def test_another_address_is_tried_and_remembered(monkeypatch):
    monkeypatch.setattr("mackenzie_web.serving.home_addresses", lambda: ["127.0.0.1", "127.0.0.2"])
    with serving(listen=":0") as served:
        first = Client(served.url)
        served.say(PageRequest.NEXT_ADDRESS)
        assert served.url.startswith("https://127.0.0.2:")
        assert Client(served.url).ask("state").status == 200
        with pytest.raises(ConnectionRefusedError):
            first.ask("state")
    with serving(listen=":0") as served:
        assert served.url.startswith("https://127.0.0.2:")


def test_a_bad_place_to_listen_is_named(run, home):
    for written in "8000", "localhost:99999", "localhost:":
        assert "HOST:PORT" in run.refused("play", "--json", "--no-camera", "--phone", "--listen", written)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        place = f"127.0.0.1:{taken.getsockname()[1]}"
        assert "is taken" in run.refused("play", "--json", "--no-camera", "--phone", "--listen", place)
    assert not (home / "games/current.game").exists()


def test_broken_and_oversized_bodies_are_refused_and_play_goes_on():
    with serving("RRM 4", camera="phone") as served:
        client, whole = Client(served.url), jpeg(GREY)
        too_wide, tiny = jpeg(np.zeros((2100, 2100, 3), np.uint8)), jpeg(GREY[:8, :8])
        for broken in b"", b"text", whole[:300], whole[: len(whole) // 2], too_wide, tiny:
            assert client.frame(broken) == 400
        assert client.frame(whole, "angle=x") == 400
        assert client.ask("frame", b"", Content_Length=str(limits.FRAME_BYTES + 1)).status == 413
        assert client.ask("tap", iter([bytes(limits.TAP_BYTES + 1)])).status == 413
        roll = client.offer("tapped roll")
        odd_values = [{"red": ["native"]}, {"red": "native", "blue": 1, "grey": None}, [], "x"]
        bodies = [b"", b"[]", b"\xff", b"[" * 3000, b'{"offer": []}']
        for body in bodies + [json.dumps({"offer": roll, "values": each}) for each in odd_values]:
            assert client.ask("tap", body).status == 400
        assert client.tap("quit").status == 409
        assert (client.frame(whole), client.tap(client.offer("undo")).status) == (204, 200)
        assert served.game.needs == "discovery"


def test_one_page_too_many_waits_for_another_to_leave():
    with serving() as served:
        pages = [Client(served.url) for _ in range(limits.PAGES + 1)]
        assert [page.ask("state").status for page in pages] == [200] * limits.PAGES + [503]
        pages[0].report(leaves=True)
        assert pages[-1].ask("state").status == 200


def test_silent_pages_and_floods_lose_their_place_in_time():
    now = [0.0]
    gate = Gate("key", lambda: now[0])
    gate.page_of(SimpleNamespace(headers={"X-Page": "one"}))
    for _ in range(limits.REQUESTS_A_SECOND):
        with gate.rate_limited():
            pass
    with pytest.raises(Refused), gate.rate_limited():
        pass
    now[0] += limits.PAGE_GONE
    with gate.rate_limited():
        assert gate.pages == 0


def test_silent_connections_hold_up_nothing_and_nothing_is_logged(caplog, capfd, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 6)
    caplog.set_level(logging.DEBUG)
    with serving("RRM 4", camera="phone") as served:
        client = Client(served.url)
        client.view()
        place, key = ("127.0.0.1", client.parts.port), client.parts.path.encode()
        beginnings = [b"", b"GET " + key, b"GET " + key + b" BAD\r\n\r\n"] * 4
        beginnings.append(b"POST " + key + b"frame HTTP/1.1\r\nHost: h\r\nX-Page: p\r\nContent-Length: 99\r\n\r\n.")
        silent = []
        for beginning in beginnings:
            silent.append(TRUSTING.wrap_socket(socket.create_connection(place, 30)))
            silent[-1].sendall(beginning)
        assert client.tap(client.offer("roll")).status == 200
        assert was_closed(silent[0])
    assert key.decode().strip("/") not in caplog.text + "".join(capfd.readouterr())
    assert was_closed(silent[-1])


def was_closed(connection):
    try:
        return connection.recv(1) == b""
    except (ConnectionError, ssl.SSLError):
        return True
