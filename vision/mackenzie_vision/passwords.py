"""Finds the passwords in addresses, however those are mistyped, so that none is ever shown."""

import re
from collections.abc import Iterable

MASK = "***"
HOME_HOST = r"(?:\d{1,3}(?:\.\d{1,3}){3}|\[[0-9a-f:.]+(?:%\w+)?\]|localhost|[\w.-]+\.(?:local|lan|fritz\.box))"
"""What can only be a device in the home network, and neither a file nor a user's name."""

_SCHEME = r"\w{1,12}://+|(?:https?|rtsps?)[:;]?[/\\]+"
_NO_LOGIN = rf"['\"(]*(?:(?:{_SCHEME})?{HOME_HOST}(?::\d+)?[/?]|[a-z]:\\)"
_LOGIN = rf"(?!{_NO_LOGIN})(?>[^:]*?(?:{_SCHEME}))?+[^:]*:(.*)@"
_HARMLESS_KEYS = "action|cam|camera|channel|codec|fps|h|height|id|profile|quality|res|resolution|size|stream|subtype|"
_HARMLESS_KEYS += "type|user|username|usr|videocodec|w|width"
# Cameras call a password anything, and it may hold a `&`. So all that follows an unknown key is hidden.
_IN_QUERY = rf"[?&](?!(?:{_HARMLESS_KEYS})=)[\w.-]+=(.*)"
_IN_PATH = r"[;/_][\w.-]{0,40}(?:pass|pwd|token|key|auth|secret)[\w.-]{0,40}=(.*)"


def masked(text: str) -> str:
    """The text without the passwords of any address in it."""
    return re.sub(r"\S+", lambda word: split_off_secrets(word[0])[0], text)


def split_off_secrets(address: str) -> tuple[str, list[str]]:
    """The address with masks in it, and what each of them stands for."""
    if "@" not in address and "=" not in address:
        return address, []
    flags = re.IGNORECASE | re.DOTALL
    found = [re.match(_LOGIN, address, flags), *(re.search(each, address, flags) for each in (_IN_QUERY, _IN_PATH))]
    spans: list[tuple[int, int]] = []
    for start, end in sorted(match.span(1) for match in found if match):
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    shown = address
    for start, end in reversed(spans):
        shown = shown[:start] + MASK + shown[end:]
    return shown, [address[start:end] for start, end in spans]


def with_secrets(shown: str, secrets: Iterable[str]) -> str:
    """Puts back what was split off, into an address that may have been edited since."""
    left = iter(secrets)
    return re.sub(re.escape(MASK), lambda mask: next(left, MASK), shown)
