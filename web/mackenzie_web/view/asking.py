"""What the game wants of the player now, and the taps that answer it."""

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import Die, Face
from mackenzie_table.game.commands import RollForHim, TypedDice, Yes
from mackenzie_table.game.entries import Answer, Roll
from mackenzie_table.game.phases import Phase
from mackenzie_table.running.port import CameraMode, Snapshot
from mackenzie_table.telling import status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, dice_names, name, sentence
from mackenzie_web.view import book, drawings, scoring
from mackenzie_web.view.card_forms import TRIBES, discovery_of, discovery_rows, tribe_looks
from mackenzie_web.view.offers import Json, Offers, Values, buttons, opener, text
from mackenzie_web.view.rows import Choice, Row

_NO_DIE = "none"


def prompt(snapshot: Snapshot) -> str:
    game = snapshot.game
    if snapshot.camera.mode is CameraMode.RELIGHT:
        return _("Throw one die of each colour. That throw is not played.")
    if game.ended:
        return status.verdict(game)
    if snapshot.phase is Phase.SCORING:
        return _("End of the game")
    return status.question(game, spoken=True) if game.question else status.next_move(game)


def answers(snapshot: Snapshot, offers: Offers) -> list[Json]:
    game = snapshot.game
    match snapshot.phase:
        case Phase.DIE if game.doubt:
            return _about_a_die(snapshot, game.doubt, offers)
        case Phase.DISCOVERY | Phase.TRIBE if game.needs:
            return _about_a_card(snapshot, game.needs, offers)
        case Phase.SCORING:
            return scoring.form(game, offers)
        case Phase.ENDED:
            return scoring.score(game)
    if Kind.DISCOVERY in game.standing.empty_rows:
        return [buttons(opener("end", _("End and score"), strong=True))]
    if snapshot.camera.works:
        return []
    roll_for_him = offers.button("roll", _("Roll for him"), RollForHim(), strong=True)
    return [buttons(roll_for_him, opener("roll", _("Tap in his roll")))]


def roll_form(snapshot: Snapshot, offers: Offers) -> Json:
    colours = snapshot.game.standing.rollable
    rows: list[Row] = []
    for colour in colours:
        faces = [{"value": face, **face_looks(Die(colour, face))} for face in Face]
        rows.append(Choice(colour, sentence(name(colour)), [*faces, {"value": _NO_DIE, "label": _("No die")}]))

    def roll(values: Values) -> list[TypedDice]:
        return [TypedDice(tuple(Die(each, Face(values[each])) for each in colours if values[each] != _NO_DIE))]

    return offers.form("tapped roll", rows, roll, submit=None, layout="roll")


def face_looks(die: Die) -> Json:
    return {"label": name(die.face), "name": dice_names((die,)), "icon": die.face, "colour": die.colour}


def _about_a_die(snapshot: Snapshot, doubt: Roll, offers: Offers) -> list[Json]:
    asked = doubt.asked_about
    dice = (Die(asked.colour, face) for face in Face)
    faces = [offers.button(die.face, "", TypedDice((die,)), strong=die == asked) | face_looks(die) for die in dice]
    seen = {"kind": "image", "src": f"die/{offers.question}", "alt": _("The die, as the camera saw it")}
    return [*([] if snapshot.unsure_die is None else [seen]), buttons(*faces, layout="faces")]


def _about_a_card(snapshot: Snapshot, kind: Kind, offers: Offers) -> list[Json]:
    game, showing = snapshot.game, _(" Or show the card to the camera.") if snapshot.camera.works else ""
    blocks = [text(status.rule(game, spoken=True) + showing, "hint")]
    if guess := snapshot.guess:
        blocks.append(buttons(offers.button("yes", _("Yes"), Yes(), card=drawings.card(guess), strong=True)))
    if kind is Kind.TRIBE:
        for title, wary in (_("friendly"), False), (_("wary"), True):
            tribes = (_answer(offers, card) | tribe_looks(card) for card in TRIBES if card.wary is wary)
            blocks.append(buttons(*tribes, title=sentence(title), layout="tribes"))
    else:
        known = book.known_cards(snapshot, kind)
        if known:
            pictured = (_answer(offers, card) | {"picture": picture} for card, picture in known.items())
            blocks.append(buttons(*pictured, title=_("Known cards"), layout="pictures"))
        rows = discovery_rows(game.rules.ordered_routes)
        blocks.append(
            offers.form(
                "discovery", rows, lambda values: [Answer((discovery_of(values),))], _("He takes it"), draws=True
            )
        )
    return [*blocks, buttons(offers.button("empty row", _("The row is empty"), Answer(())))]


def _answer(offers: Offers, card: Card) -> Json:
    return offers.button(f"card {card}", "", Answer((card,)), name=card_name(card, spoken=True))
