"""All that a page shows at one moment."""

from collections.abc import Iterable
from dataclasses import asdict

from mackenzie_table.conversation.questions.other_level import OtherLevel
from mackenzie_table.conversation.questions.where_camera import WhereCamera
from mackenzie_table.conversation.questions.your_cards import YourCards
from mackenzie_table.conversation.replies import Request
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.race import Race
from mackenzie_table.game.state import Game
from mackenzie_table.running.commands import Begin, ListRequest
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import language, race, sentences, status
from mackenzie_table.telling.history import Figures
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import points
from mackenzie_web.view import actions, asking, book, camera, code, drawings, listening, record, words
from mackenzie_web.view.listening import PageMicrophone
from mackenzie_web.view.offers import Json, Offers, buttons, text

_FOR_THE_TERMINAL = (
    Remark.ENTRIES,
    Remark.NO_RESULT,
    Remark.CHECKLIST,
    Remark.NO_CAMERA,
    Remark.NO_VOICE,
    Remark.CAMERA_FAULT,
)
"""The page says these in its own way, or has no use for them."""
_PILE_DRAWN = 40


def whole_view(
    snapshot: Snapshot, offers: Offers, recorder: PageMicrophone = PageMicrophone.NONE, leads_in: bool = False
) -> Json:
    game, hearing = snapshot.game, snapshot.hearing
    is_untouched = not (snapshot.resumed or game.last or game.standing.expedition or snapshot.conversation.asides)
    sets_up = not snapshot.begun or (leads_in and is_untouched)
    task, plays = camera.task(snapshot, offers), not snapshot.calibrates_only
    can_be_said = ". ".join(filter(None, (hearing.state().rstrip("."), hearing.can_be_said())))
    alerts = _alerts(snapshot, with_notes=plays and not (task or sets_up))
    view = _frame() | {
        "hearing": [text(hearing.last_heard(), "note"), text(can_be_said, "hint")],
        "question": offers.question,
        "game": snapshot.conversation.log.name,
        "mode": snapshot.camera.mode.name,
        "title": " · ".join(status.title(snapshot.game, snapshot.unsaved)),
        "alerts": alerts,
        "said": [asdict(each) for each in snapshot.said],
        "speed": snapshot.settings.speech_speed / 100,
        "picture": camera.picture(snapshot, offers),
        "recorder": recorder if listening.wants_sound(hearing) else None,
    }
    if task or not plays:
        prompt, blocks = task or ("", [])
        return view | {"stage": "camera", "prompt": prompt, "answers": blocks}
    switches = listening.switches(hearing, recorder, offers)
    scanning = [buttons(code.button(code.FOR_THE_CAMERA))] if code.lacks_phone(snapshot) else []
    view |= {
        "alerts": alerts + scanning,
        "cameraActions": actions.for_the_camera(snapshot, offers),
        "book": book.view(snapshot),
        "results": record.view(snapshot, offers),
        "listResults": offers.button("results", "", ListRequest.RESULTS)["offer"],
        "more": [*switches, *actions.more(snapshot, offers)],
        "sheets": actions.sheets(snapshot, offers) | book.sheets(snapshot, offers) | code.sheets(snapshot),
        "prompt": asking.prompt(snapshot),
    }
    if isinstance(snapshot.question, WhereCamera):
        return view | {"stage": "setup", "answers": asking.answers(snapshot, offers)}
    if sets_up:
        return view | _set_up(snapshot, offers, switches)
    answers = asking.answers(snapshot, offers)
    following, others = actions.in_the_game(snapshot, offers)
    score = {"kind": "score", "head": ["MacKenzie", _("You")], "lines": status.score_lines(*game.scores())}
    verdict = [text(status.verdict(game), "strong")] * isinstance(snapshot.question, OtherLevel)
    return view | {
        "stage": "asking" if snapshot.question.waits or game.ended else "rolling",
        **_turn(snapshot),
        "answers": [*answers, *([*verdict, score] if game.ended else []), *following],
        "actions": others,
        "race": [] if game.ended or isinstance(snapshot.question, YourCards) else _race(game),
        "standing": _standing(game),
    }


def camera_only(task: str) -> Json:
    """The view for a command without a game, such as `watch`."""
    picture = {"present": True, "works": False, "marks": [], "outlines": []}
    return _frame() | {"stage": "camera", "picture": picture, "prompt": task}


def _frame() -> Json:
    return {"language": language.current(), "words": words.fixed()}


def _set_up(snapshot: Snapshot, offers: Offers, switches: list[Json]) -> Json:
    if snapshot.begun:
        prompt, start = _("Set-up"), [buttons(offers.button("start", _("Start"), Begin(), strong=True))]
    else:
        prompt, start = asking.prompt(snapshot), asking.answers(snapshot, offers, strong=Request.START)
    blocks = [*switches, *camera.set_up(snapshot, offers), *_notes(snapshot.advice), *start]
    return {"stage": "setup", "prompt": prompt, "answers": blocks}


def _alerts(snapshot: Snapshot, with_notes: bool) -> list[Json]:
    """The notes and the camera's fault. A refusal is left out: only the view that caused it shows it."""
    fault = [text(snapshot.camera.complaint, "urgent")] if snapshot.camera.complaint else []
    return fault + _notes(snapshot.news.notes if with_notes else ())


def _notes(notes: Iterable[object]) -> list[Json]:
    shown = [note for note in notes if isinstance(note, Note) and note.remark not in _FOR_THE_TERMINAL]
    worded = ((sentences.beside_his_cards(note, note.remark is not Remark.CARD_LEARNED), note) for note in shown)
    return [text(words, "urgent" if note.urgent else "note") for words, note in worded]


def _turn(snapshot: Snapshot) -> Json:
    game, news = snapshot.game, snapshot.news
    if game.player:
        return {}
    roll = game.roll
    moves = [] if game.doubt else news.lines()
    return {
        "dice": [drawings.die(die) | {"unsure": die.colour in roll.unsure} for die in roll.dice] if roll else [],
        "moves": {"title": status.moves_heading(news.puts_right), "lines": moves},
    }


def _race(game: Game) -> list[Json]:
    now = Race.of(game)
    rows = race.rows(now)
    return [record.block(Figures(race.heads(), rows)), text(race.caveat(now), "hint")] if rows else []


def _standing(game: Game) -> list[Json]:
    if game.dice_only:
        return []
    standing, worth = game.standing, points(game.totals.worth)
    groups = {
        _("His card"): [drawings.expedition(standing.expedition)] if standing.expedition else [],
        _("On a tribe"): [drawings.claim(standing.claim)] if standing.claim else [],
    }
    blocks = [{"kind": "cards", "title": title, "cards": cards, "large": True} for title, cards in groups.items()]
    pile = [drawings.card(card) for card in reversed(standing.pile[-_PILE_DRAWN:])]
    blocks.append({"kind": "cards", "title": f"{_('His pile')}: {len(standing.pile)} ({worth})", "cards": pile})
    blocks.append(asking.your_cards(game))
    return [text(status.supplies(game)), *(block for block in blocks if block["cards"])]
