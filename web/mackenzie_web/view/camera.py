"""The camera's view: what is outlined in its picture, the wizard, and the marking of areas."""

from mackenzie_table.conversation.forms import Form, Number, Values
from mackenzie_table.conversation.questions.table_found import TableFound
from mackenzie_table.conversation.questions.which_area import WhichArea
from mackenzie_table.game.teaching import WizardStep
from mackenzie_table.running.commands import CameraMode, DragArea, MarkArea, MarkCorner, ModeRequest, UseCamera, UseMode
from mackenzie_table.running.port import PHONE, CameraState, Mark, Outline, Snapshot, is_phone
from mackenzie_table.telling import laying_out, teaching
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import area_label, name
from mackenzie_web.view import actions, asking, book, plan, words
from mackenzie_web.view.offers import Json, Offers, buttons, text

_STROKE = [Number(corner, "") for corner in ("left", "top", "right", "bottom")]


def picture(snapshot: Snapshot, offers: Offers) -> Json:
    camera = snapshot.camera
    return {
        "present": camera.name is not None,
        "works": camera.works,
        "marks": [_mark(mark) for mark in camera.overlay.marks],
        "outlines": [_outline(outline) for outline in camera.overlay.outlines],
        "take": None if is_phone(camera.name) else offers.button("camera", "", UseCamera(PHONE))["offer"],
        "stroke": _stroke(camera, offers),
        "drags": camera.overlay.area is None,
        "first": isinstance(snapshot.question, TableFound | WhichArea),
    }


def task(snapshot: Snapshot, offers: Offers) -> tuple[str, list[Json]] | None:
    """The prompt and the blocks of the work that the camera is at, if that is not the game."""
    camera = snapshot.camera
    if camera.overlay.wizard:
        return teaching.task(camera.overlay.wizard), _wizard(camera.overlay.wizard, offers)
    if isinstance(question := snapshot.question, TableFound | WhichArea):
        return _on_areas(question, camera, offers)
    if camera.mode is CameraMode.CARD_BOOK and snapshot.question.from_camera:
        return asking.prompt(snapshot), asking.answers(snapshot, offers)
    if snapshot.begun and camera.name and camera.mode in (CameraMode.HOLD, CameraMode.CARD_BOOK):
        return _("The camera is in use on the computer, so no throw is played."), [_leaving(offers, _("Play on"))]
    return None


def set_up(snapshot: Snapshot, offers: Offers) -> list[Json]:
    news = [text(snapshot.camera.overlay.missing, "urgent"), *(text(line, "note") for line in snapshot.area_news)]
    if snapshot.camera.name is None:
        drawing = [buttons(offers.button("camera", words.fixed()["beCamera"], UseCamera(PHONE)))]
    else:
        drawing = [] if snapshot.camera.overlay.has_rows else [plan.image(), text(laying_out.fallback(), "hint")]
    return [*news, *drawing, *actions.set_up(snapshot, offers)]


def _wizard(step: WizardStep, offers: Offers) -> list[Json]:
    stage = step.stage
    stages = [{"label": name(face), "icon": face} for face in step.faces] + [{"label": _("free throws")}]
    problems = [words.of_error(step.not_saved)] if step.not_saved else teaching.problems(step)
    again = offers.button(f"retake {stage}", _("Last picture again"), ModeRequest.RETAKE_PICTURE)
    anew = offers.button("calibrate anew", _("Calibrate again"), UseMode(CameraMode.WIZARD))
    going_back = [] if stage == 0 else [again] if step.verdict is None else [] if step.verdict.passed else [anew]
    return [
        *(text(problem, "urgent") for problem in problems),
        {"kind": "stages", "stages": stages, "now": stage},
        *(text(line, "hint") for line in teaching.details(step)),
        _leaving(offers, _("Go on") if step.verdict else _("Cancel"), *going_back),
    ]


def _on_areas(question: TableFound | WhichArea, camera: CameraState, offers: Offers) -> tuple[str, list[Json]]:
    prompt = question.words()
    if area := camera.overlay.area:
        prompt = _("Draw {area} on the picture, or tap two opposite corners.", area=name(area))
    answers = asking.option_blocks(question.options(), offers, next(iter(question.options().values())))
    return prompt, [text(camera.overlay.missing, "urgent"), text(question.rule(), "urgent"), *answers]


def _leaving(offers: Offers, label: str, *others: Json) -> Json:
    return buttons(*others, offers.button("play on", label, UseMode(CameraMode.PLAY)))


def _stroke(camera: CameraState, offers: Offers) -> str | None:
    """The offer that marks an area by the box around a finger's stroke. A box of no size is one corner.

    When no area is asked for, the stroke drags one from its first point to its second.
    """
    area = camera.overlay.area
    if camera.mode is not CameraMode.MARKING:
        return None

    def mark(values: Values) -> MarkArea | MarkCorner | DragArea:
        left, top, right, bottom = (float(values[row.name] or 0) for row in _STROKE)
        first, second = (left, top), (right, bottom)
        if area is None:
            return DragArea(first, second)
        return MarkCorner(first) if first == second else MarkArea(area, (first, second))

    return str(offers.form(Form(f"stroke {area}", _STROKE, mark, None))["offer"])


def _mark(mark: Mark) -> Json:
    doubt = "" if mark.sure else "?"
    named = {"label": name(mark.colour) + doubt, "face": mark.label, "name": f"{name(mark.colour)} {name(mark.label)}"}
    return {"at": mark.at, "size": mark.size, "sure": mark.sure, **(named if mark.label else {})}


def _outline(outline: Outline) -> Json:
    label = book.in_words(outline.label) if outline.is_card else area_label(outline.label)
    return {"corners": outline.corners, "label": label, "card": outline.is_card}
