"""What the calibration wizard says."""

from mackenzie_table.game.teaching import WizardStep
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import name, sentence

_FLAWS = {
    "dark": N_("The picture is too dark: bring a lamp nearer."),
    "blurred": N_("The picture is blurred: focus the camera, or move it a little away."),
    "glare": N_("There is glare: move the lamp to one side."),
    "small": N_("The dice are too small in the picture: bring the camera nearer."),
    "steep": N_("The slant is too steep: let the camera look straight down."),
}
_MISTAKES = {
    "count": N_("Dice in view: {subject}. I need four, and no others."),
    "order": N_("The row should run red, blue, grey, then your own colour. Lay it again."),
    "odd face": N_("{subject} shows another face than the others. Turn it."),
    "mixed faces": N_("The dice show different faces. Turn them all to {face}."),
    "repeated": N_("That is the symbol that you showed for {subject}. Turn all four to {face}."),
}


def focus(verdict: str | None) -> str:
    verdicts = {"sharp": _("Focus: sharp"), "blurred": _("Focus: blurred"), "unknown": _("No sharp die in view")}
    return verdicts.get(verdict or "", _("Lay a die in view."))


def task(step: WizardStep, spoken: bool = False) -> str:
    if face := step.face:
        return _(
            "Lay red, blue, grey and your own colour in a row, all showing {face}. Then take your hand away.",
            face=name(face) if spoken else name(face).upper(),  # A voice may spell capitals.
        )
    if (verdict := step.verdict) is None:
        return _(
            "Throw the dice: free throw {number} of {count}. It is not played.",
            number=len(step.throws) + 1,
            count=step.throws_wanted,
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


def problems(step: WizardStep) -> list[str]:
    flaws = [_(_FLAWS[flaw]) for flaw in step.flaws]
    if not (step.mistake and step.face):
        return flaws
    kind, subject = step.mistake
    return [sentence(_(_MISTAKES[kind], subject=name(subject), face=name(step.face))), *flaws]


def details(step: WizardStep) -> list[str]:
    """What was read in the free throws, and the rest of the verdict."""
    throws = [
        ", ".join(f"{name(die.colour)} {name(die.face)}{'' if die.sure else '?'}" for die in throw)
        for throw in step.throws
    ]
    lines = [f"{number}. {throw}" for number, throw in enumerate(throws, 1)]
    if verdict := step.verdict:
        if verdict.alike:
            lines.append(
                _(
                    "Warning: {one} and {other} look too alike. Keep your own dice out of my tray, "
                    "or try another lamp.",
                    one=name(verdict.alike[0]),
                    other=name(verdict.alike[1]),
                )
            )
        whole = _("The picture is wide and sharp enough for the whole table: you can mark its areas.")
        lines.append(whole if verdict.whole_table else _("The picture suits my tray, but not the whole table."))
    return lines
