"""Why a die is unsure or was not read at all, and what mends that."""

from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import name, sentence

_REASONS = {
    "out of view": N_("A die lies at the edge of the picture: push it further in."),
    "shaking": N_("The camera shakes: steady it."),
    "dark": N_("The picture is too dark: bring a lamp nearer."),
    "noisy": N_("The picture is noisy: give the camera more light."),
    "blurred": N_("The picture is blurred: focus the camera, or move it a little away."),
    "hidden": N_("{colour} is partly hidden."),
    "cocked": N_("{colour} does not lie flat."),
    "glare": N_("There is glare: move the lamp to one side."),
    "unknown face": N_("{colour} shows a symbol that I do not know yet."),
    "two faces": N_("{colour} could show either of two faces."),
    "colour": N_("The colours are hard to tell in this light."),
    "hardly a die": N_("{colour} hardly looks like a die."),
    "camera moved": N_("The camera has moved."),
}


def unsure(doubt: str, colour: str | None = None) -> str:
    return sentence(_(_REASONS[doubt], colour=name(colour)))


def unread(doubt: str) -> str:
    return _("I cannot read the dice.") + " " + unsure(doubt)
