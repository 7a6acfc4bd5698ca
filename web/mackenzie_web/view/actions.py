"""What can be done unasked, from the one table of actions, and the sheets that some of them open."""

from mackenzie_engine.cards import Kind
from mackenzie_engine.dice import Die, Face
from mackenzie_table.conversation.forms import Choice, Form, Option, Values
from mackenzie_table.conversation.questions.your_cards import YourCards
from mackenzie_table.conversation.replies import ChangeSettings, EndGame, GivenDice, Request
from mackenzie_table.conversation.settings import set_up_form, settings_form
from mackenzie_table.conversation.totals_form import so_far_form, totals_form
from mackenzie_table.game.entries import Correct, End, Match, Roll, SoFar
from mackenzie_table.game.state import Game
from mackenzie_table.running.actions import allowed_actions
from mackenzie_table.running.commands import CameraMode, UseMode, UseProfile
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import help, language, laying_out
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import name, sentence
from mackenzie_web.view import book, code, matching
from mackenzie_web.view.offers import Json, Offers, buttons, looks_of, opener, sheet, text

_NO_DIE = "none"
_BESIDE_THE_GAME = "why", "score", "repeat", "explain"
"""They join the actions that change the game."""
_CAMERA_MODES = {"calibrate": CameraMode.WIZARD, "areas": CameraMode.MARKING}


def in_the_game(snapshot: Snapshot, offers: Offers) -> tuple[list[Json], list[Json]]:
    """The buttons for what is allowed now: first those for the likely next step, then the others."""
    game, shown = snapshot.game, {}
    for action in allowed_actions(snapshot):
        if action.needs or action.name in _BESIDE_THE_GAME:
            label = _(action.label)
            shown[action.name] = (
                offers.button(action.name, label, action.command) if action.command else opener(action.name, label)
            )
    if game.knows_yours and not (game.player or isinstance(snapshot.question, YourCards)):
        shown["end"] = offers.button("end", shown["end"]["label"], EndGame())
    following = []
    if game.ended:
        following = [opener("new game", _("New game")), shown.pop("end") | {"label": _("Change the figures")}]
    elif "roll" in shown and Kind.DISCOVERY in game.standing.empty_rows:
        following = [shown.pop("end") | {"label": _("End and score")}]
    elif "roll" in shown and not snapshot.camera.works:
        following = [shown.pop("roll"), shown.pop("give roll")]
    first = (
        [buttons(following[0] | {"strong": True}, *following[1:])] if following and not snapshot.question.waits else []
    )
    return first, [buttons(*shown.values())]


def for_the_camera(snapshot: Snapshot, offers: Offers) -> list[Json]:
    if snapshot.camera.name is None:
        return []
    found = []
    for action in allowed_actions(snapshot):
        if action.name in _CAMERA_MODES:
            found.append(offers.button(action.name, _(action.label), UseMode(_CAMERA_MODES[action.name])))
        elif action.command is Request.REPORT:
            found.append(offers.button(action.name, _(action.label), action.command))
        elif action.command is Request.RELIGHT and snapshot.begun:
            relights = snapshot.camera.mode is CameraMode.RELIGHT
            label = _("Cancel the relighting") if relights else _(action.label)
            found.append(offers.button(f"relight {relights}", label, Request.RELIGHT))
    names = snapshot.listings.profiles if len(snapshot.listings.profiles) > 1 else ()
    profiles = (
        offers.button(f"use {each}", each, UseProfile(each), pressed=each == snapshot.profile) for each in names
    )
    return [buttons(*found), buttons(*profiles, title=_("Profiles"))]


def more(snapshot: Snapshot, offers: Offers) -> list[Json]:
    """The view "More", below its switches for speaking and listening."""
    tongues = (
        offers.button(each, own_name, ChangeSettings({"language": each}), pressed=each == snapshot.language)
        for each, own_name in language.OWN_NAMES.items()
    )
    new_game = [opener("new game", _("New game"))] if snapshot.begun else []
    return [
        buttons(*tongues, title=_("Language")),
        buttons(opener("help", _("Help and rules")), opener("settings", _("Settings")), *new_game),
        buttons(code.button(code.ANY_TIME)),
    ]


def set_up(snapshot: Snapshot, offers: Offers, is_new_game: bool = False) -> list[Json]:
    goes_on = is_new_game and not snapshot.game.ended
    return [
        *([text(_("This takes the place of the game that is going on."), "urgent")] if goes_on else []),
        {"kind": "list", "lines": laying_out.checklist(snapshot.camera.name is not None)},
        *book.teaching_offer(snapshot, offers),
        offers.form(set_up_form(snapshot.settings, is_new_game)),
    ]


def sheets(snapshot: Snapshot, offers: Offers) -> Json:
    game, allowed = snapshot.game, snapshot.conversation.allowed
    sections = help.sections().items()
    made = {
        "new game": sheet(_("New game"), *set_up(snapshot, offers, is_new_game=snapshot.begun)),
        "settings": sheet(_("Settings"), offers.form(settings_form(snapshot.settings))),
        "help": sheet(
            _("Help and rules"),
            *({"kind": "list", "title": title, "lines": lines, "look": "bullets"} for title, lines in sections),
        ),
    }
    if Roll in allowed:
        made["give roll"] = sheet(_("Give his roll"), offers.form(_roll_form(game), layout="roll"), expires=True)
    if Correct in allowed:
        made["correct"] = sheet(_("Tap the face that a die really shows"), *_corrections(game, offers), expires=True)
    if SoFar in allowed:
        made["so far"] = sheet(_("Enter my score so far"), offers.form(so_far_form(game)))
    if End in allowed:
        made["end"] = sheet(_("End of the game"), offers.form(totals_form(game)))
    return made | (matching.sheets(game, offers) if Match in allowed else {})


def _faces(die: Die) -> Option:
    return Option(die.face, name(die.face), die)


def _roll_form(game: Game) -> Form:
    colours, no_die = game.standing.rollable, Option(_NO_DIE, _("No die"))
    fields = [
        Choice(each, sentence(name(each)), [*(_faces(Die(each, face)) for face in Face), no_die]) for each in colours
    ]

    def roll(values: Values) -> GivenDice:
        return GivenDice(tuple(Die(each, Face(values[each])) for each in colours if values[each] != _NO_DIE))

    return Form("tapped roll", fields, roll, submit=None)


def _corrections(game: Game, offers: Offers) -> list[Json]:
    shown, blocks = game.roll.dice if game.roll else (), []
    for colour in game.correctable:
        dice = (Die(colour, face) for face in Face)
        faces = (
            offers.button(f"correct {die}", "", Correct((die,)), pressed=die in shown) | looks_of(_faces(die))
            for die in dice
        )
        blocks.append(buttons(*faces, title=sentence(name(colour)), layout="faces"))
    return blocks
