"""The rest of what is allowed now, from the one table of actions, and the sheets that some of them open."""

from collections.abc import Callable
from dataclasses import replace

from mackenzie_engine.cards import Kind
from mackenzie_engine.dice import Die, Face
from mackenzie_table.game.entries import Correct
from mackenzie_table.game.matching import read_match
from mackenzie_table.game.phases import Deed, Phase
from mackenzie_table.running.actions import Action, allowed_actions
from mackenzie_table.running.port import CameraMode, ChangeSettings, Command, NewGame, Request, Snapshot, UseMode
from mackenzie_table.telling import language, status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import name, sentence
from mackenzie_web.view import asking, listening, scoring
from mackenzie_web.view.card_forms import discovery_of, discovery_rows, values_of
from mackenzie_web.view.offers import Json, Offers, Values, buttons, opener, text
from mackenzie_web.view.rows import Switch

_ON_THE_PAGE = (Request.REPEAT, Request.EXPLAIN)
"""They join the actions that have a deed beside the game."""


def beside_the_game(snapshot: Snapshot, offers: Offers) -> list[Json]:
    found = (_button(action, snapshot, offers) for action in allowed_actions(snapshot))
    fetching = status.fetching(snapshot.game, snapshot.to_fetch)
    return [buttons(*filter(None, found)), text(fetching if Deed.ROLL in snapshot.allowed else "", "hint")]


def for_the_camera(snapshot: Snapshot, offers: Offers) -> list[Json]:
    if snapshot.camera.name is None:
        return []
    found = []
    for action in allowed_actions(snapshot):
        if action.mode:
            found.append(offers.button(action.key, _(action.label), UseMode(action.mode)))
        elif action.command is Request.RELIGHT and snapshot.begun:
            relights = snapshot.camera.mode is CameraMode.RELIGHT
            label = _("Cancel the relighting") if relights else _(action.label)
            found.append(offers.button(f"relight {relights}", label, Request.RELIGHT))
    return [buttons(*found)]


def settings(snapshot: Snapshot, offers: Offers) -> list[Json]:
    speaks = snapshot.speaking
    tongues = (
        offers.button(each, own_name, ChangeSettings({"language": each}), pressed=each == snapshot.language)
        for each, own_name in language.OWN_NAMES.items()
    )
    speech = offers.button(f"speech {speaks}", _("The computer speaks"), Request.MUTE, pressed=speaks)
    return [
        buttons(speech, listening.switch(snapshot, offers)),
        buttons(*tongues, title=_("Language")),
        *([buttons(opener("setup", _("New game")))] if snapshot.begun else []),
    ]


def setup(snapshot: Snapshot, offers: Offers) -> list[Json]:
    game = snapshot.game
    rows = [
        Switch("reclaim", _("Reclaim (optional rule): he takes back his dice from your stock")),
        Switch("dice_only", _("Dice only: you handle his cards, and nothing is asked")),
    ]

    def start(values: Values) -> list[Command]:
        return [NewGame(replace(game.rules, reclaim=values["reclaim"]), values["dice_only"])]

    goes_on = snapshot.begun and not game.ended
    wizard = offers.button("wizard first", _("Calibrate: teach your dice"), UseMode(CameraMode.WIZARD), strong=True)
    return [
        *([buttons(wizard)] if snapshot.camera.live and not (snapshot.calibrated or snapshot.begun) else []),
        *([text(_("This takes the place of the game that is going on."), "urgent")] if goes_on else []),
        {"kind": "list", "lines": status.checklist(snapshot.camera.name is not None)},
        offers.form(
            "new game", rows, start, _("Start"), values={"reclaim": game.rules.reclaim, "dice_only": game.dice_only}
        ),
    ]


def sheets(snapshot: Snapshot, offers: Offers) -> Json:
    makers: dict[Deed, tuple[str, Callable[[], list[Json]]]] = {
        Deed.ROLL: (_("Tap in his roll"), lambda: [asking.roll_form(snapshot, offers)]),
        Deed.CORRECT: (_("Tap the face that a die really shows"), lambda: _corrections(snapshot, offers)),
        Deed.MATCH: (_("Change his card"), lambda: _matching(snapshot, offers)),
        Deed.END: (_("End of the game"), lambda: scoring.form(snapshot.game, offers)),
    }
    allowed = {deed.name.lower(): each for deed, each in makers.items() if deed in snapshot.allowed}
    made: Json = {sheet: {"title": title, "blocks": make()} for sheet, (title, make) in allowed.items()}
    if "end" in made:
        made["end"]["lasts"] = True  # Totals outlast a throw that comes while they are tapped in.
    return made | {"setup": {"title": _("New game"), "blocks": setup(snapshot, offers)}}


def _button(action: Action, snapshot: Snapshot, offers: Offers) -> Json | None:
    game = snapshot.game
    shown_above = {
        Deed.ROLL: not snapshot.camera.works and not game.standing.empty_rows & {Kind.DISCOVERY},
        Deed.END: snapshot.phase in (Phase.SCORING, Phase.ENDED),
    }
    has_no_card = game.standing.expedition is None or game.player is not None
    if action.deed and (shown_above.get(action.deed) or (action.deed is Deed.MATCH and has_no_card)):
        return None
    if action.command and (action.deed or action.command in _ON_THE_PAGE):
        return offers.button(action.key, _(action.label), action.command)
    if action.deed:
        labels = {Deed.ROLL: _("Tap in his roll"), Deed.MATCH: _("Change his card")}
        return opener(action.deed.name.lower(), labels.get(action.deed) or _(action.label))
    return None


def _corrections(snapshot: Snapshot, offers: Offers) -> list[Json]:
    game = snapshot.game
    roll = game.roll
    blocks = []
    for colour in game.correctable:
        faces = (
            offers.button(f"correct {die}", "", Correct((die,)), pressed=bool(roll and die in roll.dice))
            | asking.face_looks(die)
            for die in (Die(colour, face) for face in Face)
        )
        blocks.append(buttons(*faces, title=sentence(name(colour)), layout="faces"))
    return blocks


def _matching(snapshot: Snapshot, offers: Offers) -> list[Json]:
    game = snapshot.game
    his = game.standing.expedition

    def match(values: Values) -> list[Command]:
        return [read_match(game, "card", str(discovery_of(values)))]

    rows, given = discovery_rows(game.rules.ordered_routes), values_of(his.card) if his else {}
    return [offers.form("match", rows, match, _("Save"), draws=True, values=given)]
