"""A small RTSP camera on the loopback address. It sends H.264 inside the connection, and needs ffmpeg to make that."""

import hashlib
import re
import socketserver
import struct
import subprocess
import threading
import time
from contextlib import suppress
from functools import cache
from itertools import takewhile

RATE = 30
SDP = (
    "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=Tray\r\nc=IN IP4 127.0.0.1\r\nt=0 0\r\n"
    "m=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=fmtp:96 packetization-mode=1\r\na=control:track\r\n"
)


@cache
def film(seconds):
    """The units of each frame. Only the first is a key frame."""
    command = f"ffmpeg -v error -f lavfi -i testsrc=size=160x120:rate={RATE}:duration={seconds} -pix_fmt yuv420p"
    command += " -c:v libx264 -preset ultrafast -x264-params keyint=infinite:scenecut=0:aud=1:threads=1 -f h264 -"
    frames = []
    for unit in re.split(b"\0?\0\0\1", subprocess.run(command.split(), capture_output=True, check=True).stdout)[1:]:
        frames.append([]) if unit[0] & 31 == 9 else frames[-1].append(unit)
    return frames


def md5(*parts):
    return hashlib.md5(":".join(parts).encode()).hexdigest()


class RtspServer:
    """Each viewer's first key frame comes after `wait` seconds of film, which is sent `speed` times too fast."""

    def __init__(self, password=None, wait=0.0, speed=1):
        self.password, self.wait, self.speed = password, wait, speed
        self.frames = film(12)
        self.awake = threading.Event()
        self.awake.set()
        self.connections, self.plays, self.on_play = 0, 0, lambda: None
        self._closed = False
        outer = self

        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                outer.connections += 1
                with suppress(OSError):
                    outer._talk(self)

        self._server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self._server.daemon_threads = True
        self.address = f"rtsp://127.0.0.1:{self._server.server_address[1]}/tray"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closed = True
        self.awake.set()
        self._server.shutdown()
        self._server.server_close()

    def _talk(self, client):
        while request := b"".join(takewhile(bytes.strip, client.rfile)).decode():
            self.awake.wait()
            method, uri = request.split()[:2]
            status, more = self._answer(method, uri, request)
            sequence = re.search(r"CSeq: (\d+)", request)[1]
            client.wfile.write(f"RTSP/1.0 {status}\r\nCSeq: {sequence}\r\n".encode() + (more or "\r\n").encode())
            if method == "PLAY":
                self.plays += 1
                self.on_play()
                self._play(client)
                return

    def _answer(self, method, uri, request):
        if self.password and method != "OPTIONS":
            given = dict(re.findall(r'(\w+)="([^"]*)"', request))
            if given.get("response") != md5(md5("me", "cam", self.password), "n0nce", md5(method, uri)):
                return "401 Unauthorized", 'WWW-Authenticate: Digest realm="cam", nonce="n0nce"\r\n\r\n'
        if "/tray" not in uri:
            return "404 Not Found", ""
        if method == "SETUP" and "/TCP" not in request:
            return "461 Unsupported Transport", ""
        return "200 OK", {
            "DESCRIBE": f"Content-Type: application/sdp\r\nContent-Length: {len(SDP)}\r\n\r\n{SDP}",
            "SETUP": "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n",
        }.get(method, "")

    def _play(self, client):
        place, count, packets = -round(self.wait * RATE), 0, 0
        while not self._closed:
            self.awake.wait()
            units = self.frames[place % len(self.frames)]
            for unit in units:
                last = unit is units[-1]
                head = struct.pack(">BBHII", 0x80, 96 | last << 7, packets % 65536, count * 90000 // RATE, 1)
                client.wfile.write(struct.pack(">cBH", b"$", 0, len(head + unit)) + head + unit)
                packets += 1
            place, count = place + 1, count + 1
            time.sleep(1 / RATE / self.speed)
