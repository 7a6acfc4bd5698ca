"""Errors, in the player's words."""

import errno
import sys
from collections.abc import Mapping
from typing import Protocol, runtime_checkable

from mackenzie_engine import errors
from mackenzie_engine.notation import MAX_CARDS, MAX_NUMBER, MAX_ROUTE
from mackenzie_table.telling.installing import on_linux
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import name, notation, sentence, written_name

_ERRORS = {
    errors.NotACardError: N_('"{subject}" is not a card. Write one like RRM 4 bird t1, or like wary t2.'),
    errors.AmbiguousCardError: N_('"{subject}" could mean {one} or {other}. Type the one that you mean.'),
    errors.NotADieError: N_('"{subject}" is not a die. Write one like red footprints.'),
    errors.NotATotalError: N_('"{subject}" is not a result. Write one like 23 fish bird t4.'),
    errors.TooLargeError: N_(
        '"{subject}" is too large: at most {route} spaces, {cards} cards, and numbers to {number}.'
    ),
    errors.WrongKindError: N_("{subject} is the wrong kind of card here."),
    errors.UnbrokenTieError: N_("{subject} tie. Give their details, or only the card that I take."),
    errors.RepeatedColourError: N_("I roll {subject} only once."),
    errors.NotHisColourError: N_("{subject} is not one of my colours."),
    errors.CannotRollError: N_("I cannot roll {subject}: all those dice lie on my cards."),
    errors.MissingDieError: N_("The roll lacks {subject}."),
    errors.TooManyDiceError: N_("The game does not have that many dice in {subject}."),
    errors.NoSpaceError: N_("My card has no free space for {subject}."),
    errors.FullRouteError: N_("Those dice fill a route of {subject}, so it belongs on my pile."),
    errors.NotWaryError: N_("My die can wait only on a wary tribe, not on {subject}."),
    errors.UnknownSettingError: N_('"{subject}" is not a rule setting.'),
    errors.UnknownLevelError: N_(
        '"{subject}" is not a level. They are greenhorn, scout, explorer, captain and legend.'
    ),
    errors.BadSettingError: N_('"{subject}" is not a value that this setting takes.'),
}
_IN_WORDS = {
    errors.NotACardError: N_("That is not a card."),
    errors.AmbiguousCardError: N_("That could mean two things. Give the route first, and then the points."),
    errors.NotADieError: N_("That is not a die."),
    errors.NotATotalError: N_("That is not a result."),
    errors.TooLargeError: N_("That is too large."),
    errors.WrongKindError: N_("That is the other kind of card."),
    errors.UnbrokenTieError: N_("Those cards tie. Give their details, or only the card that I take."),
    errors.FullRouteError: N_("Those dice fill a route, so the card belongs on my pile."),
    errors.NotWaryError: N_("My die can wait only on a wary tribe."),
}
"""With `spoken`, in place of what shows notation."""
_ABOUT_CARDS = errors.WrongKindError, errors.UnbrokenTieError, errors.FullRouteError, errors.NotWaryError
_ABOUT_DICE = (
    errors.RepeatedColourError,
    errors.NotHisColourError,
    errors.CannotRollError,
    errors.MissingDieError,
    errors.TooManyDiceError,
    errors.NoSpaceError,
)
_SYSTEM_ERRORS: dict[int | None, str] = {
    errno.EACCES: N_("Permission denied"),
    errno.ENOENT: N_("No such file or directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EEXIST: N_("File exists"),
}


@runtime_checkable
class Worded(Protocol):
    template: str
    facts: Mapping[str, object]


def explain(error: Exception, spoken: bool = False) -> str:
    if not isinstance(error, errors.RuleError):
        return _worded(error)
    if spoken and type(error) in _IN_WORDS:
        return _(_IN_WORDS[type(error)])
    subject = "".join(letter if letter.isprintable() else " " for letter in _subject(error))
    subject = subject if len(subject) <= 60 else subject[:60] + "…"
    meanings = error.meanings if isinstance(error, errors.AmbiguousCardError) else ("", "")
    one, other = (_('"{text}"', text=_cards(each)) for each in meanings)
    limits = {"route": MAX_ROUTE, "cards": MAX_CARDS, "number": MAX_NUMBER}
    text = _(_ERRORS[type(error)], subject=subject, one=one, other=other, **limits)
    return sentence(text) if isinstance(error, errors.NotHisColourError) else text


def _subject(error: errors.RuleError) -> str:
    """What the product wrote is put into the player's language. What the player typed stays as it is."""
    if isinstance(error, _ABOUT_CARDS):
        return _cards(error.subject)
    if isinstance(error, _ABOUT_DICE):
        return " ".join(map(name, error.subject.split()))
    return error.subject or " "


def _cards(written: str) -> str:
    return ", ".join(written_name(each, notation) for each in written.split(", "))


def _worded(fact: object) -> str:
    """An error of a lower package brings its template and facts. Anything else stays as it is."""
    if isinstance(fact, OSError):
        return _(_SYSTEM_ERRORS[fact.errno]) if fact.errno in _SYSTEM_ERRORS else fact.strerror or str(fact)
    if isinstance(fact, Worded):
        return _(fact.template, **{name: _worded(inner) for name, inner in fact.facts.items()})
    return str(fact)


def no_voice() -> str:
    if sys.platform == "win32":
        return _("There is no voice: speech needs Windows PowerShell on the PATH.")
    if sys.platform == "darwin":
        return _("There is no voice: speech needs the command say on the PATH.")
    return f"{_('There is no voice.')} {on_linux('espeak-ng')}"
