"""Leaves out of speech what cannot be pronounced, such as addresses and notation."""

import re

from mackenzie_table.telling.language import _

_CLAUSE_END = re.compile(r"(?<=[.:;?!])\s+")
_UNSPEAKABLE = re.compile(
    r"""
    [/\\`@#|=_]                  # A path, an address, a command or a key.
    | --\w | \w[.:]\w\w          # An option; a file's name, a host or a port.
    | \b(?!MB\b)[RMFB]{2,}\b | \bt\d  # A card's notation.
    """,
    re.VERBOSE,
)


def speakable_part(text: str) -> str:
    """The text without the clauses that hold an address, a path or notation."""
    text = text.strip().replace(" / ", ", ")  # A list of choices is no path.
    clauses = _CLAUSE_END.split(text)
    kept = [clause for clause in clauses if not _UNSPEAKABLE.search(clause)]
    if kept == clauses:
        return text
    return re.sub(r"[:;]$", ".", " ".join(kept)) or _("Please look at the screen.")
