"""What the calibration wizard says."""

from mackenzie_calibration.advice import Flaw
from mackenzie_calibration.wizard import THROWS, Wizard, Wrong
from mackenzie_table.language import N_, _
from mackenzie_table.words.names import name, sentence

_FLAWS = {
    Flaw.DARK: N_("The picture is too dark: bring a lamp nearer."),
    Flaw.BLURRED: N_("The picture is blurred: focus the camera, or move it a little away."),
    Flaw.GLARE: N_("There is glare: move the lamp to one side."),
    Flaw.SMALL: N_("The dice are too small in the picture: bring the camera nearer."),
    Flaw.STEEP: N_("The slant is too steep: let the camera look straight down."),
}
_MISTAKES = {
    Wrong.COUNT: N_("Dice in view: {subject}. I need four, and no others."),
    Wrong.ORDER: N_("The row should run red, blue, grey, then your own colour. Lay it again."),
    Wrong.ODD_FACE: N_("{subject} shows another face than the others. Turn it."),
    Wrong.MIXED_FACES: N_("The dice show different faces. Turn them all to {face}."),
    Wrong.REPEATED: N_("That is the symbol that you showed for {subject}. Turn all four to {face}."),
}


def task(wizard: Wizard) -> str:
    if face := wizard.face:
        return _(
            "Lay red, blue, grey and your own colour in a row, all showing {face}. Then take your hand away.",
            face=name(face).upper(),
        )
    if (verdict := wizard.verdict) is None:
        return _(
            "Throw the dice: free throw {number} of {count}. It is not played.",
            number=len(wizard.throws) + 1,
            count=THROWS,
        )
    if verdict.passed:
        return _(
            "Calibrated. I was sure of {sure} of {dice} dice. Take them out of the tray.",
            sure=verdict.sure,
            dice=verdict.dice,
        )
    return _(
        "I was sure of only {sure} of {dice} dice, so nothing was saved. Improve the light or the camera's place, "
        "and calibrate again.",
        sure=verdict.sure,
        dice=verdict.dice,
    )


def problems(wizard: Wizard) -> list[str]:
    mistake, face = wizard.mistake, wizard.face
    wrong = (
        [sentence(_(_MISTAKES[mistake.wrong], subject=name(mistake.subject), face=name(face)))]
        if mistake and face
        else []
    )
    return wrong + [_(_FLAWS[flaw]) for flaw in wizard.flaws]


def details(wizard: Wizard) -> list[str]:
    """What was read in the free throws, and the rest of the verdict."""
    throws = [
        ", ".join(f"{name(die.colour)} {name(die.face)}{'' if die.sure else '?'}" for die in throw)
        for throw in wizard.throws
    ]
    lines = [f"{number}. {throw}" for number, throw in enumerate(throws, 1)]
    if verdict := wizard.verdict:
        if verdict.alike:
            lines.append(
                _(
                    "Warning: {one} and {other} look too alike. Keep your own dice out of his tray, "
                    "or try another lamp.",
                    one=name(verdict.alike[0]),
                    other=name(verdict.alike[1]),
                )
            )
        whole = _("The picture is wide and sharp enough for the whole table: you can mark its areas.")
        lines.append(whole if verdict.whole_table else _("The picture suits his tray, but not the whole table."))
    return lines
