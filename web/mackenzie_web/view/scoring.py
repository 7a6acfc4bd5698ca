"""The end of a game: both sides' totals by taps, and the score."""

from mackenzie_engine.cards import Species
from mackenzie_engine.score import Totals
from mackenzie_table.game.commands import Finish
from mackenzie_table.game.scoring import lacking
from mackenzie_table.game.state import Game
from mackenzie_table.telling import status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import name, sentence
from mackenzie_web.view import drawings
from mackenzie_web.view.offers import Json, Offers, Values, buttons, opener, text
from mackenzie_web.view.rows import Number, Row

_MOST_OF_A_SPECIES = 30
_HIS, _OWN = "his", "own"


def form(game: Game, offers: Offers) -> list[Json]:
    wanted, blocks, rows = lacking(game), [text(status.last_turn(game), "hint")], list[Row]()
    if wanted.cards:
        title = _("I lack the details of these cards on his pile. Add up only them.")
        blocks.append({"kind": "cards", "title": title, "cards": [drawings.card(card) for card in wanted.cards]})
    if wanted.tepees:
        rows += _rows(_HIS, _("His whole pile") if wanted.everything else _("These cards together"), wanted.points)
    rows += _rows(_OWN, _("Your cards"), with_points=True)
    given = _values(_HIS, game.his_totals) | _values(_OWN, game.player)

    def finish(values: Values) -> list[Finish]:
        return [Finish(_totals(_OWN, values), _totals(_HIS, values))]

    return [*blocks, offers.form("totals", rows, finish, _("Score"), values=given)]


def score(game: Game) -> list[Json]:
    return [
        {"kind": "score", "head": ["MacKenzie", _("You")], "lines": status.score_lines(*game.scores())},
        buttons(opener("setup", _("New game"), strong=True), opener("end", _("Change the figures"))),
    ]


def _rows(whose: str, heading: str, with_points: bool) -> list[Row]:
    tepees = Number(f"{whose}-tepees", _("Tepees"), "tepee", steps=(1, 5), heading="" if with_points else heading)
    if not with_points:
        return [tepees]
    species = [Number(f"{whose}-{each}", sentence(name(each)), each, most=_MOST_OF_A_SPECIES) for each in Species]
    return [Number(f"{whose}-points", _("Points"), "points", steps=(1, 10), heading=heading), *species, tepees]


def _totals(whose: str, values: Values) -> Totals:
    def count(part: str) -> int:
        return values.get(f"{whose}-{part}") or 0

    return Totals(count("points"), tuple(each for each in Species for _card in range(count(each))), count("tepees"))


def _values(whose: str, totals: Totals | None) -> Json:
    if totals is None:
        return {}
    counts = {str(each): totals.species.count(each) for each in Species}
    counts |= {"points": totals.points, "tepees": totals.tepees}
    return {f"{whose}-{part}": count for part, count in counts.items()}
