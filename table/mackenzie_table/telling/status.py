"""Where the game stands, what it asks, and what the player is to do next."""

from collections.abc import Iterable

from mackenzie_engine.cards import Kind
from mackenzie_engine.score import Score
from mackenzie_table.game.state import About, Game
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, dice_names, joined, name, points, route_name, sentence


def checklist(camera: bool) -> list[str]:
    lines = [
        _("Set up for two players, with 30 cards and 6 grey dice."),
        _("Put all red, blue and grey dice in MacKenzie's pool."),
        _("Point the camera at a tray or box lid that only his dice are thrown into."),
        _("You start, so take your discovery card first."),
    ]
    return lines if camera else lines[:2] + lines[3:]


def entries() -> str:
    return _(
        "Type his roll, or: roll, correct DIE, set card|dice|claim|pile …, undo, lost, end RESULT, his RESULT, "
        "missing RESULT, dice-only on|off, relight, repeat, mute, quit."
    )


def standing(game: Game) -> str:
    """What should lie on the table."""
    if game.dice_only:
        return _("His cards are left to you.")
    expedition, claim, pile = game.standing.expedition, game.standing.claim, game.standing.pile
    if expedition is None:
        parts = [_("He has no card.")]
    else:
        two = len(expedition.routes) > 1
        lying = [
            dice_names(dice) + (f" ({route_name(route)})" if two else "") for route, dice in expedition.routes if dice
        ]
        parts = [
            _(
                "His card is {card}, with {dice}.",
                card=card_name(expedition.card),
                dice="; ".join(lying) or _("no dice"),
            )
        ]
    if claim:
        parts.append(
            _("{colour} lies on the {card} tribe.", colour=sentence(name(claim.colour)), card=card_name(claim.card))
        )
    worth = points(game.totals.points + game.totals.set_points)
    return " ".join([*parts, _("Cards on his pile: {count}, worth {points}.", count=len(pile), points=worth)])


def question(game: Game) -> str:
    match game.question:
        case About.DIE if game.doubt:
            die = game.doubt.asked_about
            return _("I am not sure of {colour}. Is it {die}?", colour=name(die.colour), die=dice_names((die,)))
        case About.DISCOVERY:
            first = "" if game.turns or game.mid_turn else _("You take a discovery first.") + " "
            return first + _("Which discovery does he take?")
        case About.TRIBE:
            return _("Which tribe does he visit?")
        case About.CARD if game.incomplete and game.incomplete.kind is Kind.TRIBE:
            return _("How many tepees has the {card} tribe on his pile?", card=card_name(game.incomplete))
        case About.CARD if game.incomplete:
            return _("What points, species and tepees has {card} on his pile?", card=card_name(game.incomplete))
    return _("What is on his pile?")


def question_with_rule(game: Game) -> str:
    rarity = ", ".join(map(name, game.rules.rarity))
    several = sum(not card.complete for card in game.standing.pile) > 1
    rules: dict[About | None, str] = {
        About.DIE: _("Nudge it, or tell me."),
        About.DISCOVERY: _("The shortest route, then the rarest animal ({rarity}), then most points.", rarity=rarity),
        About.TRIBE: _("A friendly one before a wary one, then most tepees."),
        About.CARD: _("Or give the sums for all such cards at once, like missing 9 bird t5.") if several else "",
        About.TOTALS: _("Give its points, species and tepees."),
    }
    return f"{question(game)} {rules.get(game.question, '')}".strip()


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
    text = _("For his roll, take a {colour} die from {source}.")
    return " ".join(text.format(colour=name(colour), source=name(source)) for colour, source in sources)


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


def verdict(his: int, player: int) -> str:
    text = _("You win") if player > his else _("MacKenzie wins") if his > player else _("A draw")
    return _("{verdict}. Final score: MacKenzie {his}, you {player}.", verdict=text, his=his, player=player)
