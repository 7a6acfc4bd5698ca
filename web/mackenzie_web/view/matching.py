"""The sheets that make the program match the table: his cards and dice, his pool, and the player's cards."""

from collections.abc import Iterable

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.dice import HIS_DICE, Colour, Die, Face
from mackenzie_engine.notation import read_die
from mackenzie_engine.standing import Claim, Expedition
from mackenzie_table.conversation.card_forms import TRIBES, discovery_form, tribe_options
from mackenzie_table.conversation.forms import Choice, Form, Number, Option, Series, Values
from mackenzie_table.conversation.matching import matching, with_card, with_dice_on_card
from mackenzie_table.conversation.replies import CardChange, ChangeYours
from mackenzie_table.game.entries import Count, Match
from mackenzie_table.game.state import Game
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, name, route_name, sentence
from mackenzie_web.view import drawings
from mackenzie_web.view.asking import option_blocks
from mackenzie_web.view.offers import Json, Offers, buttons, opener, sheet


def sheets(game: Game, offers: Offers) -> Json:
    his, pile, ordered = game.standing.expedition, game.standing.pile, game.rules.ordered_routes

    def adding(card: Card) -> Match:
        return matching(game, pile=(*pile, card))

    his_card = discovery_form(
        "his card", lambda card: with_card(game, card), _("Save"), ordered, his.card if his else None
    )
    no_card = offers.button("no card", _("He has no card."), matching(game, expedition=None))
    no_claim = offers.button("no claim", _("He has no die on a tribe."), matching(game, claim=None))
    tribes = option_blocks({each: adding(TRIBES[each.name]) for each in tribe_options()}, offers, prefix="add ")
    parts = {
        "his card": sheet(_("His card"), offers.form(his_card), buttons(no_card)),
        **({"his dice": sheet(_("Dice on it"), offers.form(_dice_form(game, his)), expires=True)} if his else {}),
        "claim": sheet(_("On a tribe"), offers.form(_claim_form(game)), buttons(no_claim)),
        "add discovery": sheet(
            _("Add a discovery to his pile"), offers.form(discovery_form("add", adding, _("Save"), ordered))
        ),
        "add tribe": sheet(_("Add a tribe to his pile"), *tribes),
    }
    parts["pool"] = sheet(_("His pool"), offers.form(_pool_form(game)))
    parts |= _your_sheets(game, offers) if game.yours is not None else {}
    removals = (
        offers.button(f"remove {place}", "✕", matching(game, pile=pile[:place] + pile[place + 1 :]))
        | {"card": drawings.card(card), "name": _("Remove {card}", card=card_name(card))}
        for place, card in enumerate(pile)
    )
    choice = buttons(*(opener(key, part["title"]) for key, part in parts.items()))
    return parts | {"match": sheet(_("Match the table"), choice, buttons(*removals, title=_("Remove from his pile")))}


def _your_sheets(game: Game, offers: Offers) -> Json:
    yours = [card for card in dict.fromkeys(game.yours or ()) if not isinstance(card, Kind)]

    def adding(card: Card) -> ChangeYours:
        return ChangeYours(CardChange.ADD, card)

    def changes(how: CardChange, cards: Iterable[Card], sign: str, title: str) -> Json:
        each = (
            offers.button(f"{how} your {card}", sign, ChangeYours(how, card))
            | {"card": drawings.card(card), "name": f"{title}: {card_name(card)}"}
            for card in cards
        )
        return buttons(*each, title=title, layout="wide drawn")

    discovery = offers.form(discovery_form("add yours", adding, _("Save"), game.rules.ordered_routes))
    tribes = option_blocks({each: adding(TRIBES[each.name]) for each in tribe_options()}, offers, prefix="add your ")
    return {
        "your discovery": sheet(_("Add a discovery to your cards"), discovery),
        "your tribe": sheet(_("Add a tribe to your cards"), *tribes),
        "your cards": sheet(
            _("Remove or move your cards"),
            changes(CardChange.REMOVE, yours, "✕", _("Not mine")),
            changes(CardChange.GIVE, yours, "→", _("To his pile")),
            changes(CardChange.TAKE, dict.fromkeys(game.standing.pile), "←", _("From his pile to me")),
        ),
    }


def _pool_form(game: Game) -> Form:
    least, most = game.pool.least, game.pool.most
    fields = [
        Number(colour, sentence(name(colour)), quick=range(count + 1), most=count) for colour, count in HIS_DICE.items()
    ]
    known = {str(colour): count for colour, count in least.items() if count == most[colour]}

    def make(values: Values) -> Count:
        return Count({Colour(colour): count for colour, count in values.items() if count is not None})

    return Form("pool", fields, make, _("Save"), known)


def _dice_form(game: Game, his: Expedition) -> Form:
    dice = [Die(colour, face) for face in (Face.FOOTPRINTS, Face.HORSESHOE) for colour in HIS_DICE]
    options = [Option(str(die), name(die.colour), die) for die in dice]
    fields = [
        Series(f"dice{rank}", sentence(route_name(route)), options, len(route))
        for rank, route in enumerate(his.card.ranked_routes)
    ]

    def make(values: Values) -> Match:
        main, other = (tuple(map(read_die, values.get(f"dice{rank}", ()))) for rank in (0, 1))
        return with_dice_on_card(game, main, other)

    lying = {field.name: [*map(str, on_it)] for field, (_route, on_it) in zip(fields, his.routes, strict=True)}
    return Form("his dice", fields, make, _("Save"), lying)


def _claim_form(game: Game) -> Form:
    old = game.standing.claim
    colours = [Option(colour, name(colour), Die(colour, Face.NATIVE)) for colour in HIS_DICE]
    wary = [option for option in tribe_options() if TRIBES[option.name].wary]

    def make(values: Values) -> Match:
        return matching(game, claim=Claim(TRIBES[values["tribe"]], Colour(values["colour"])))

    shown = {
        "colour": old.colour if old else Colour.RED,
        "tribe": str(old.card) if old and str(old.card) in TRIBES else wary[0].name,
    }
    return Form(
        "claim", [Choice("colour", _("His die"), colours), Choice("tribe", _("Tepees"), wary)], make, _("Save"), shown
    )
