"""The `Authorization` header, which HTTP and RTSP share (RFC 7617 and RFC 7616)."""

import base64
import hashlib
import os
import re
from collections.abc import Iterable
from urllib.parse import SplitResult, unquote

_HASHES = {"MD5": hashlib.md5, "SHA-256": hashlib.sha256}


def authorization(address: SplitResult, method: str, target: str, challenges: Iterable[str]) -> str:
    """The header's value: Digest if one of the server's challenges asks for it, and otherwise Basic."""
    user, password = unquote(address.username or ""), unquote(address.password or "")
    for challenge in challenges:
        pairs = re.findall(r'(\w+)=(?:"([^"]*)"|([^\s,]*))', challenge)
        asked = {key.lower(): quoted or bare for key, quoted, bare in pairs}
        if "digest" in challenge.lower() and asked.get("algorithm", "MD5").upper() in _HASHES:
            return _digest(user, password, method, target, asked)
    return "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()


def _digest(user: str, password: str, method: str, target: str, asked: dict[str, str]) -> str:
    def hashed(*parts: str) -> str:
        return _HASHES[asked.get("algorithm", "MD5").upper()](":".join(parts).encode()).hexdigest()

    realm, nonce = asked.get("realm", ""), asked.get("nonce", "")
    counted = {"nc": "00000001", "cnonce": os.urandom(8).hex(), "qop": "auth"} if "qop" in asked else {}
    response = hashed(hashed(user, realm, password), nonce, *counted.values(), hashed(method, target))
    fields = {"username": user, "realm": realm, "nonce": nonce, "uri": target, "response": response, **counted}
    fields |= {key: asked[key] for key in ("opaque", "algorithm") if key in asked}
    bare = "nc", "qop", "algorithm"
    return "Digest " + ", ".join(
        f"{key}={value}" if key in bare else f'{key}="{value}"' for key, value in fields.items()
    )
