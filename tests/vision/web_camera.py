"""A camera's web server on the loopback address, with whatever pages a test gives it."""

import datetime
import http.server
import ssl
import threading
import time
from contextlib import suppress
from itertools import cycle

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.films import jpeg
from tests.vision.test_sources import grey

PICTURE = jpeg(grey(90))


def page(body=b"", kind="text/html", status=200, **headers):
    def serve(request):
        request.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(body), **headers}.items():
            request.send_header(name.replace("_", "-"), value)
        request.end_headers()
        request.wfile.write(body)

    return serve


def stream(*frames, endless=True):
    def serve(request):
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        for frame in cycle(frames or [PICTURE]) if endless else frames:
            request.wfile.write(b"--frame\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(frame), frame))
            time.sleep(0.02)

    return serve


def self_signed(folder):
    """A server's context, and its certificate's fingerprint."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=phone")
    dates = datetime.datetime(2020, 1, 1), datetime.datetime(2120, 1, 1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (folder / "camera.pem").write_bytes(certificate.public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "camera.pem")
    return context, certificate.fingerprint(hashes.SHA256()).hex()


class WebCamera:
    """`pages` maps a path to what serves it. `asked` has the path and the login of each request."""

    def __init__(self, pages, tls=None):
        self.tls, self.asked = tls, []
        outer = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                outer.asked.append((self.path, self.headers["Authorization"]))
                pages.get(self.path, page(status=404))(self)

            def log_message(self, *arguments):
                return

        class Server(http.server.ThreadingHTTPServer):
            def finish_request(self, line, client):
                with suppress(OSError), outer.tls.wrap_socket(line, server_side=True) if outer.tls else line as line:
                    Handler(line, client, self)

        self._server = Server(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
