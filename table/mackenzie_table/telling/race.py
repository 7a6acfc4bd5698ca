"""Both sides' standing, for the screens and in his own words."""

from collections.abc import Iterable

from mackenzie_engine.score import Score, Totals
from mackenzie_table.game.race import Race
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import points, tepees


def heads() -> list[str]:
    return [_("Total"), _("Points"), _("Species sets"), _("Tepees")]


def rows(race: Race) -> list[list[str]]:
    """A name and a cell for each of the `heads`, for each side of which something is known."""
    sides = ("MacKenzie", race.his, race.his_scores), (_("You"), race.player, race.your_scores)
    return [[who, *_cells(totals, scores)] for who, totals, scores in sides if totals]


def caveat(race: Race) -> str:
    return _("Cards that I do not know in full are not counted.") if race.lacks_details else ""


def in_words(race: Race) -> str:
    lead = race.his_lead
    verdict = "" if lead is None else _("We are level.")
    if lead:
        verdict = (_("I lead by {count}.") if lead > 0 else _("You lead by {count}.")).format(count=abs(lead))
    his, yours = _("You keep my cards, so I do not know my score."), _("I do not know your cards.")
    if race.his:
        his = _("I have {standing}.", standing=_standing(race.his, race.his_scores))
    if race.player:
        yours = _("You have {standing}.", standing=_standing(race.player, race.your_scores))
    return " ".join(filter(None, (verdict, his, yours, caveat(race))))


def _either(numbers: Iterable[int]) -> str:
    return _(" or ").join(map(str, dict.fromkeys(numbers)))


def _cells(totals: Totals, scores: tuple[Score, ...]) -> list[str]:
    for_tepees = _("{count}, worth {points}", count=totals.tepees, points=_either(each.tepees for each in scores))
    return [
        _either(each.total for each in scores),
        str(totals.points),
        str(totals.set_points),
        for_tepees if totals.tepees else "0",
    ]


def _standing(totals: Totals, scores: tuple[Score, ...]) -> str:
    parts = [points(totals.points)]
    parts += [_("{count} for species", count=totals.set_points)] * bool(totals.species)
    worth = _either(each.tepees for each in scores)
    parts += [_("{count} for {tepees}", count=worth, tepees=tepees(totals.tepees))] * bool(totals.tepees)
    parts += [_("a handicap of {count}", count=scores[0].handicap)] * bool(scores[0].handicap)
    return f"{_either(each.total for each in scores)}: {', '.join(parts)}" if len(parts) > 1 else parts[0]
