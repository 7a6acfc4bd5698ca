"""The moves of a difference between two tables, as instructions."""

from mackenzie_engine.cards import Card, Discovery, Tribe
from mackenzie_engine.dice import Bank, Face
from mackenzie_engine.rules import Rules
from mackenzie_engine.steps import ByRule, Journal, Reclaim
from mackenzie_table.game.difference import CardPlace, Conditional, DiePlace, Move, MoveCard, MoveDice, OnCard
from mackenzie_table.telling.language import N_, _, _n
from mackenzie_table.telling.moves import instruction
from mackenzie_table.telling.names import (
    card_name,
    counted,
    dice_names,
    name,
    sentence,
    taken_from,
    tribe_name,
    which_route,
)

_FROM = {
    CardPlace.ROW: N_("from its row"),
    CardPlace.HIS_CARD: N_("from my place"),
    CardPlace.PILE: N_("from my pile"),
    CardPlace.PLAYER: N_("from your cards"),
}
_TO = {
    CardPlace.ROW: N_("back to its row"),
    CardPlace.HIS_CARD: N_("to my place"),
    CardPlace.PILE: N_("to my pile"),
    CardPlace.PLAYER: N_("to your cards"),
}


def in_full(move: Move, rules: Rules) -> str:
    match move:
        case MoveDice(colours, source, target):
            facts = {"source": _source(source, len(colours)), "target": _target(target, len(colours))}
            return _("Move {what} {source} {target}.", what=counted(colours), **facts)
        case MoveCard(card, source, target):
            text = _("Move {what} {source} {target}.", what=_the(card), source=_(_FROM[source]), target=_(_TO[target]))
            return f"{text} {_('Its replacement goes back on the deck.')}" if target is CardPlace.ROW else text
    return _conditional(move, rules)


def in_brief(move: Move, rules: Rules) -> str:
    match move:
        case MoveDice(colours, source, None):
            return sentence(_("{dice} back {source}.", dice=counted(colours), source=_source(source, len(colours))))
        case MoveDice(colours, source, target):
            from_bank = [taken_from(source)] if isinstance(source, Bank) else []
            return sentence(" ".join([counted(colours), *from_bank, _target(target, len(colours))])) + "."
        case MoveCard(card, source, target):
            card_to_move = _("Tribe") if isinstance(card, Tribe) else _("Discovery")
            from_pile = _(_FROM[source]) if source is CardPlace.PILE and target is CardPlace.HIS_CARD else ""
            return " ".join(filter(None, (card_to_move, from_pile, _(_TO[target])))) + "."
    return _conditional(move, rules)


def _the(card: Card) -> str:
    if isinstance(card, Tribe):
        return _("the {tribe}", tribe=tribe_name(card))
    return _("the discovery ({card})", card=card_name(card))


def _source(place: DiePlace, count: int) -> str:
    match place:
        case None:
            return _("from my pool")
        case OnCard(Tribe() as card):
            return _("from the {tribe}", tribe=tribe_name(card))
        case OnCard(face=None):
            return _("from my card")
        case OnCard(face=Face.FOOTPRINTS):
            return _n("from a river on my card", "from rivers on my card", count) + _route(place)
        case OnCard():
            return _n("from a mountain on my card", "from mountains on my card", count) + _route(place)
    return taken_from(place)


def _target(place: DiePlace, count: int) -> str:
    match place:
        case None:
            return _("to my pool")
        case OnCard(Tribe() as card):
            return _("onto the {tribe}", tribe=tribe_name(card))
        case OnCard(face=Face.FOOTPRINTS):
            return _n("onto a river on my card", "onto rivers on my card", count) + _route(place)
        case OnCard():
            return _n("onto a mountain on my card", "onto mountains on my card", count) + _route(place)
    return _("to {bank}", bank=name(place))


def _route(place: OnCard) -> str:
    card = place.card
    return f" ({which_route(card, place.route)})" if isinstance(card, Discovery) and len(card.routes) > 1 else ""


def _conditional(move: Conditional, rules: Rules) -> str:
    match move.step, move.undone:
        case Journal(colour), True:
            return _("If a journal brought me one more {colour}, put that back in its bank.", colour=name(colour))
        case Journal(colour), False:
            text = _(
                "Give me one more {colour} from the fuller bank, if that had one before this turn", colour=name(colour)
            )
            return text + (_(", or else from the other.") if rules.journal_any_bank else ".")
        case Reclaim(die), True:
            return _("If I reclaimed {colour}, take it back into your stock.", colour=name(die.colour))
        case ByRule(dice), True:
            return _("Take back what you did with {dice}.", dice=dice_names(dice))
    return instruction([move.step], rules)
