"""Where the game stands, and what the player is to do next."""

from mackenzie_engine.cards import Card, Kind
from mackenzie_engine.score import Score
from mackenzie_engine.standing import Expedition
from mackenzie_table.game.needs import needs_of
from mackenzie_table.game.state import Game
from mackenzie_table.telling.language import _, _n
from mackenzie_table.telling.levels import level_name
from mackenzie_table.telling.moves import discovery_rule
from mackenzie_table.telling.names import (
    card_name,
    dice_names,
    joined,
    name,
    points,
    sentence,
    tribe_name,
    which_route,
)
from mackenzie_table.telling.needs import needs_in_words, pool_in_words


def title(game: Game, unsaved: bool) -> list[str]:
    level = level_name(game.rules.level, bool(game.rules.own_changes))
    return (
        [level] + [_("Turn {number}", number=game.turn_number)] * bool(game.turn_number) + [_("not saved!")] * unsaved
    )


def moves_heading(puts_right: bool) -> str:
    return _("To put right on the table") if puts_right else _("His moves")


def entries() -> str:
    return _(
        "Type his roll, or: roll, correct DIE, set card|dice|claim|pile|pool|yours …, undo, lost, end RESULT, "
        "his RESULT, missing RESULT, dice-only on|off, score, why, yours RESULT, relight, repeat, mute, quit."
    )


def standing(game: Game) -> str:
    """What should lie on the table."""
    if game.dice_only:
        return _("My cards are left to you.")
    expedition, claim, pile = game.standing.expedition, game.standing.claim, game.standing.pile
    parts = [_expedition(expedition) if expedition else _("I have no card.")]
    if claim:
        tribe = tribe_name(claim.card)
        parts.append(_("{colour} lies on the {tribe}.", colour=sentence(name(claim.colour)), tribe=tribe))
    worth = points(game.totals.worth)
    return " ".join([*parts, _("Cards on my pile: {count}, worth {points}.", count=len(pile), points=worth)])


def _expedition(expedition: Expedition) -> str:
    lying = []
    for rank, (_route, dice) in enumerate(expedition.routes):
        if dice and len(expedition.routes) > 1:
            lying.append(f"{dice_names(dice)} ({which_route(expedition.card, rank)})")
        elif dice:
            lying.append(dice_names(dice))
    card = card_name(expedition.card)
    return _("My card is {card}, with {dice}.", card=card, dice="; ".join(lying) or _("no dice"))


def first_cards(game: Game) -> str:
    """With dice only, no question tells the player to take a card for him. Empty once he has one."""
    if not game.dice_only or game.turns or game.standing.expedition:
        return ""
    return f"{_('You take a discovery first.')} {_('Then take one for me.')} {discovery_rule(game.rules)}"


def next_move(game: Game) -> str:
    if Kind.DISCOVERY in game.standing.empty_rows:
        return _("Play your last turn, then end the game.")
    return _("Play your turn. Then roll my dice: {dice}.", dice=joined(map(name, game.standing.rollable)))


def missing_die_rule(game: Game) -> str:
    if game.rules.take_any_bank:
        return _("A colour not in my pool comes from the fuller bank, else the other bank, your stock, your board.")
    return _("A colour not in my pool comes from the fuller bank, else your stock, the other bank, your board.")


def fetching(game: Game) -> str:
    """What his pool may lack, with the rule for where that comes from. Empty while no die can be missing."""
    needs = needs_of(game)
    return f"{needs_in_words(needs)} {missing_die_rule(game)}" if needs else ""


def his_pool(game: Game) -> str:
    return _("My pool: {dice}.", dice=pool_in_words(game.pool))


def supplies(game: Game) -> str:
    """His pool, and the deck if that is known."""
    return _("His pool: {dice}.", dice=pool_in_words(game.pool)) + (
        "" if game.deck is None else " " + _("Deck: {count}.", count=game.deck)
    )


def deck(count: int) -> str:
    if not count:
        return _("The deck is empty. The game ends when the discoveries run out.")
    return _n("One card is left in the deck.", "{count} cards are left in the deck.", count)


def your_card(card: Card | Kind) -> str:
    if isinstance(card, Kind):
        return _("a tribe that is new to me") if card is Kind.TRIBE else _("a discovery that is new to me")
    return card_name(card)


def last_turn(game: Game) -> str:
    if Kind.DISCOVERY in game.standing.empty_rows:
        return _("I found no new discovery, so you have one more turn before the scoring.")
    return _(
        "If you found no new discovery, I have one more turn: go back and roll for me first. If I found none, "
        "you have one more."
    )


def score_lines(his: Score, player: Score) -> list[tuple[str, int, int]]:
    lines = [
        (_("Discoveries"), his.cards, player.cards),
        (_("Species sets"), his.sets, player.sets),
        (_("Tepees"), his.tepees, player.tepees),
    ]
    handicap = [(_("Handicap"), his.handicap, 0)] if his.handicap else []
    return [*lines, *handicap, (_("Total"), his.total, player.total)]


def verdict(game: Game, as_himself: bool = False) -> str:
    his, player = (score.total for score in game.scores())
    if as_himself:
        text = _("You win") if player > his else _("I win") if his > player else _("A draw")
        return _("{verdict}. Final score: {his} for me, {player} for you.", verdict=text, his=his, player=player)
    text = _("You win") if player > his else _("MacKenzie wins") if his > player else _("A draw")
    return _("{verdict}. Final score: MacKenzie {his}, you {player}.", verdict=text, his=his, player=player)
