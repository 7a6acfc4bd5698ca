"""Where the game stands, what it asks, and what the player is to do next."""

from collections.abc import Iterable

from mackenzie_engine.cards import Discovery, Kind, Tribe
from mackenzie_engine.score import Score
from mackenzie_engine.standing import Expedition
from mackenzie_table.game.state import About, Game
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import (
    card_name,
    dice_names,
    joined,
    name,
    one_die,
    points,
    route_name,
    sentence,
    taken_from,
    tribe_name,
    which_route,
)


def checklist(camera: bool) -> list[str]:
    lines = [
        _("Set up for two players, with 30 cards and 6 grey dice."),
        _("Put all red, blue and grey dice in MacKenzie's pool."),
        _("Point the camera at a tray or box lid that only his dice are thrown into."),
        _("You start, so take your discovery card first."),
    ]
    return lines if camera else lines[:2] + lines[3:]


def title(game: Game, unsaved: bool) -> list[str]:
    return [_("Turn {number}", number=game.turn_number)] * bool(game.turn_number) + [_("not saved!")] * unsaved


def moves_heading(rewound: bool) -> str:
    return _("To put right on the table") if rewound else _("His moves")


def entries() -> str:
    return _(
        "Type his roll, or: roll, correct DIE, set card|dice|claim|pile …, undo, lost, end RESULT, his RESULT, "
        "missing RESULT, dice-only on|off, relight, repeat, mute, quit."
    )


def standing(game: Game, spoken: bool = False) -> str:
    """What should lie on the table."""
    if game.dice_only:
        return _("His cards are left to you.")
    expedition, claim, pile = game.standing.expedition, game.standing.claim, game.standing.pile
    parts = [_expedition(expedition, spoken) if expedition else _("He has no card.")]
    if claim:
        tribe = tribe_name(claim.card, spoken)
        parts.append(_("{colour} lies on the {tribe}.", colour=sentence(name(claim.colour)), tribe=tribe))
    worth = points(game.totals.worth)
    return " ".join([*parts, _("Cards on his pile: {count}, worth {points}.", count=len(pile), points=worth)])


def _expedition(expedition: Expedition, spoken: bool) -> str:
    lying = []
    for rank, (route, dice) in enumerate(expedition.routes):
        if dice and len(expedition.routes) > 1:
            lying.append(f"{dice_names(dice)} ({which_route(expedition.card, rank) if spoken else route_name(route)})")
        elif dice:
            lying.append(dice_names(dice))
    card = card_name(expedition.card, spoken)
    return _("His card is {card}, with {dice}.", card=card, dice="; ".join(lying) or _("no dice"))


def question(game: Game, spoken: bool = False) -> str:
    match game.question, game.incomplete:
        case About.DIE, _ if game.doubt:
            die = game.doubt.asked_about
            return _("I am not sure of {colour}. Is it {die}?", colour=name(die.colour), die=dice_names((die,)))
        case About.DISCOVERY, _:
            first = "" if game.turns or game.mid_turn else _("You take a discovery first.") + " "
            return first + _("Which discovery does he take?")
        case About.TRIBE, _:
            return _("Which tribe does he visit?")
        case About.CARD, Tribe() as tribe:
            return _("How many tepees has the {tribe} on his pile?", tribe=tribe_name(tribe, spoken))
        case About.CARD, Discovery() as card if spoken:
            return _("On his pile: {card}. What are its points, species and tepees?", card=card_name(card, spoken))
        case About.CARD, Discovery() as card:
            return _("What points, species and tepees has {card} on his pile?", card=card_name(card))
    return _("What is on his pile?")


def rule(game: Game, spoken: bool = False) -> str:
    """What goes with the open question."""
    several = sum(not card.complete for card in game.standing.pile) > 1 and not spoken
    rules: dict[About | None, str] = {
        About.DIE: _("Nudge it, or tell me."),
        About.DISCOVERY: _discovery_rule(game),
        About.TRIBE: _("A friendly one before a wary one, then most tepees."),
        About.CARD: _("Or give the sums for all such cards at once, like missing 9 bird t5.") if several else "",
        About.TOTALS: _("Give its points, species and tepees."),
    }
    return rules.get(game.question, "")


def _discovery_rule(game: Game) -> str:
    rarity = ", ".join(map(name, game.rules.rarity))
    return _("The shortest route, then the rarest animal ({rarity}), then most points.", rarity=rarity)


def question_with_rule(game: Game, spoken: bool = False) -> str:
    return f"{question(game, spoken)} {rule(game, spoken)}".strip()


def first_cards(game: Game) -> str:
    """With dice only, no question brings this rule."""
    return f"{_('You take a discovery first.')} {_('Then take one for him.')} {_discovery_rule(game)}"


def example(game: Game) -> str:
    """How to type the answer."""
    tribe = game.incomplete is not None and game.incomplete.kind is Kind.TRIBE
    return {
        About.DIE: _("yes, or red journal"),
        About.DISCOVERY: _("RRM 4 bird, the row with commas, or none"),
        About.TRIBE: _("friendly, wary t2, the row with commas, or none"),
        About.CARD: "t2" if tribe else _("4 bird t1"),
        About.TOTALS: _("his 23 fish bird t4"),
        None: _("red footprints, blue journal, grey native"),
    }[game.question]


def next_move(game: Game) -> str:
    if Kind.DISCOVERY in game.standing.empty_rows:
        return _("Play your last turn, then end the game.")
    return _("Play your turn. Then roll his dice: {dice}.", dice=joined(map(name, game.standing.rollable)))


def missing_die_rule(game: Game) -> str:
    if game.rules.take_any_bank:
        return _("A colour not in his pool comes from the fuller bank, else the other bank, your stock, your board.")
    return _("A colour not in his pool comes from the fuller bank, else your stock, the other bank, your board.")


def dice_to_fetch(sources: Iterable[tuple[str, str]]) -> str:
    text = _("For his roll, take {die} {source}.")
    return " ".join(text.format(die=one_die(colour), source=taken_from(source)) for colour, source in sources)


def fetching(game: Game, sources: Iterable[tuple[str, str]]) -> str:
    """Exactly, if the camera knows the `sources`, and else by the rule."""
    return dice_to_fetch(sources) or missing_die_rule(game)


def last_turn(game: Game) -> str:
    if Kind.DISCOVERY in game.standing.empty_rows:
        return _("He found no new discovery, so you have one more turn before the scoring.")
    return _(
        "If you found no new discovery, he has one more turn: go back and roll for him first. If he found none, "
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


def verdict(game: Game) -> str:
    his, player = (score.total for score in game.scores())
    text = _("You win") if player > his else _("MacKenzie wins") if his > player else _("A draw")
    return _("{verdict}. Final score: MacKenzie {his}, you {player}.", verdict=text, his=his, player=player)
