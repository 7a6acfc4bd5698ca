"""The page's key and certificate. They are kept, so that a browser seldom warns and a bookmark goes on working.

The file is a line of JSON and then the PEM blocks, which OpenSSL reads as it is.
"""

import datetime
import json
import logging
import re
import secrets
import ssl
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from mackenzie_storage.errors import StorageError, UnwritableError
from mackenzie_storage.files import write_atomically, writing
from mackenzie_storage.places import home
from mackenzie_storage.records import Format, keep_damaged
from mackenzie_storage.text import decode, read_bytes
from mackenzie_table.running.errors import PhoneError

FORMAT = Format("phone", 1)
_KEY_BYTES = 16
_KEY = re.compile(r"[\w-]{22}", re.ASCII)
_MAX_BYTES = 1_000_000
_VALID_FOR = datetime.timedelta(days=820)
"""Apple's systems refuse a certificate for more than 825 days."""

log = logging.getLogger("mackenzie")


@dataclass(frozen=True)
class Identity:
    key: str
    """The secret part of the page's URL."""
    pem: str
    """The private key and the certificate."""
    address: str | None = None
    """The network address that the player has chosen, if the computer has several."""

    def with_new_key(self) -> "Identity":
        return replace(self, key=secrets.token_urlsafe(_KEY_BYTES))

    def tls(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        with self._as_file() as file:  # Python reads a key only from a file.
            context.load_cert_chain(file, password="")
        return context

    @contextmanager
    def _as_file(self) -> Iterator[Path]:
        """The stored file if it has this certificate, since a full disk takes no other."""
        if path().is_file() and self.pem.encode() in read_bytes(path(), _MAX_BYTES):
            yield path()
            return
        with ExitStack() as stack:
            with writing(path()):
                file = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "pem"
                file.write_text(self.pem, encoding="ascii")
            yield file


def path() -> Path:
    return home() / "phone.pem"


def load_or_create(hosts: Sequence[str], now: datetime.datetime | None = None) -> Identity:
    """The stored identity. If it is missing, damaged or expired, a new certificate is made for these `hosts`."""
    now = now or datetime.datetime.now(datetime.UTC)
    stored = _load()
    if stored and x509.load_pem_x509_certificate(stored.pem.encode()).not_valid_after_utc > now:
        return stored
    identity = replace(stored or Identity(secrets.token_urlsafe(_KEY_BYTES), ""), pem=_certificate(hosts, now))
    try:
        save(identity)
    except UnwritableError as error:  # It still works until the program ends.
        log.warning("%s", error)
    return identity


def save(identity: Identity) -> None:
    head = {"format": "mackenzie phone", "version": FORMAT.version, "key": identity.key, "address": identity.address}
    write_atomically(path(), f"{json.dumps(head)}\n{identity.pem}".encode(), private=True)


def _load() -> Identity | None:
    if not path().is_file():
        return None
    content = read_bytes(path(), _MAX_BYTES)
    first_line, _, pem = decode(content).strip().partition("\n")
    with suppress(ValueError, KeyError, TypeError, OverflowError, RecursionError, ssl.SSLError):
        head = json.loads(first_line)
        FORMAT.check_version(path(), int(head["version"]))
        identity = Identity(head["key"], pem + "\n", head["address"])
        identity.tls()
        x509.load_pem_x509_certificate(pem.encode())
        if _KEY.fullmatch(identity.key):
            return identity
    with suppress(StorageError):
        keep_damaged(path(), content, PhoneError("the phone needs to scan a new code"))
    return None


def _certificate(hosts: Sequence[str], now: datetime.datetime) -> str:
    secret = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "MacKenzie")])
    names: list[x509.GeneralName] = [x509.DNSName("localhost")]
    for host in hosts:
        with suppress(ValueError):
            names.append(x509.IPAddress(ip_address(host)))
    certificate = (
        x509.CertificateBuilder(name, name, secret.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + _VALID_FOR)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(secret, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = secret.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (private + certificate.public_bytes(pem)).decode()
