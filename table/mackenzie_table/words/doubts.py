"""Why a die is unsure or was not read at all, and what mends that."""

from mackenzie_table.language import N_, _
from mackenzie_table.words.names import name, sentence
from mackenzie_vision.doubts import Doubt

_REASONS = {
    Doubt.OUT_OF_VIEW: N_("A die lies at the edge of the picture: push it further in."),
    Doubt.SHAKING: N_("The camera shakes: steady it."),
    Doubt.DARK: N_("The picture is too dark: bring a lamp nearer."),
    Doubt.NOISY: N_("The picture is noisy: give the camera more light."),
    Doubt.BLURRED: N_("The picture is blurred: focus the camera, or move it a little away."),
    Doubt.HIDDEN: N_("{colour} is partly hidden."),
    Doubt.COCKED: N_("{colour} does not lie flat."),
    Doubt.GLARE: N_("There is glare: move the lamp to one side."),
    Doubt.UNKNOWN_FACE: N_("{colour} shows a symbol that I do not know yet."),
    Doubt.TWO_FACES: N_("{colour} could show either of two faces."),
    Doubt.COLOUR: N_("The colours are hard to tell in this light."),
    Doubt.HARDLY_A_DIE: N_("{colour} hardly looks like a die."),
    Doubt.CAMERA_MOVED: N_("The camera has moved."),
}


def unsure(doubt: Doubt, colour: str | None = None) -> str:
    return sentence(_(_REASONS[doubt], colour=name(colour)))


def unread(doubt: Doubt) -> str:
    return _("I cannot read that throw.") + " " + unsure(doubt)
