"""Errors and faults, in the player's words."""

from mackenzie_engine import errors
from mackenzie_engine.notation import MAX_CARDS, MAX_NUMBER, MAX_ROUTE
from mackenzie_table.language import N_, _
from mackenzie_table.words.names import name, sentence
from mackenzie_vision.sources import Fault

_ERRORS = {
    errors.NotACardError: N_('"{subject}" is not a card. Write one like RRM 4 bird t1, or like wary t2.'),
    errors.NotADieError: N_('"{subject}" is not a die. Write one like red footprints.'),
    errors.NotATotalError: N_('"{subject}" is not a result. Write one like 23 fish bird t4.'),
    errors.TooLargeError: N_(
        '"{subject}" is too large: at most {route} spaces, {cards} cards, and numbers to {number}.'
    ),
    errors.WrongKindError: N_("{subject} is the wrong kind of card here."),
    errors.UnbrokenTieError: N_("{subject} tie. Give their details, or only the card that he takes."),
    errors.RepeatedColourError: N_("He rolls {subject} only once."),
    errors.NotHisColourError: N_("{subject} is not one of his colours."),
    errors.CannotRollError: N_("He cannot roll {subject}: all those dice lie on his cards."),
    errors.MissingDieError: N_("The roll lacks {subject}."),
    errors.TooManyDiceError: N_("The game does not have that many dice in {subject}."),
    errors.NoSpaceError: N_("His card has no free space for {subject}."),
    errors.FullRouteError: N_("Those dice fill a route of {subject}, so it belongs on his pile."),
    errors.NotWaryError: N_("His die can wait only on a wary tribe, not on {subject}."),
    errors.UnknownSettingError: N_('"{subject}" is not a rule setting.'),
    errors.BadSettingError: N_('"{subject}" is not a value that this setting takes.'),
}
_FAULTS = {
    Fault.MISSING: N_("The camera {camera} is not connected. Plug it in."),
    Fault.BUSY: N_(
        "The camera {camera} is busy or blocked. Close other programs that use it, and check the privacy settings."
    ),
    Fault.FORBIDDEN: N_(
        "Access to the camera {camera} is forbidden. Check the system's camera permission, or the stream's password."
    ),
    Fault.UNREACHABLE: N_("The camera {camera} does not answer. Check its cable or address."),
    Fault.LOST: N_("The camera {camera} is lost: it is unplugged, or its stream has dropped or hangs."),
    Fault.FROZEN: N_("The picture of the camera {camera} is frozen. Plug it in again."),
    Fault.BLACK: N_("The picture of the camera {camera} is black. Uncover it, or turn on a lamp."),
}


def explain(error: Exception) -> str:
    if not isinstance(error, errors.RuleError):
        return str(error)
    subject = "".join(letter if letter.isprintable() else " " for letter in name(error.subject or " "))
    subject = subject if len(subject) <= 60 else subject[:60] + "…"
    text = _(_ERRORS[type(error)], subject=subject, route=MAX_ROUTE, cards=MAX_CARDS, number=MAX_NUMBER)
    return sentence(text) if isinstance(error, errors.NotHisColourError) else text


def fault(problem: Fault, camera: str) -> str:
    return _(_FAULTS[problem], camera=camera)
