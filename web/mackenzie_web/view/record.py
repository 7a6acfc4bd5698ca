"""The record of past games, or the one that has been opened from it."""

from mackenzie_table.running.commands import ListRequest, OpenResult
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import history
from mackenzie_table.telling.history import Block, Figures, Plot, Section
from mackenzie_table.telling.language import _
from mackenzie_web.view.offers import Json, Offers, buttons, text

_GAMES_LISTED = 100


def view(snapshot: Snapshot, offers: Offers) -> list[Json]:
    past, opened = snapshot.listings.results, snapshot.listings.past_game
    if opened:
        back = offers.button("results", _("All games"), ListRequest.RESULTS)
        return [buttons(back), *map(block, history.one_game(opened))]
    latest = past[: -_GAMES_LISTED - 1 : -1]
    games = (offers.button(f"open {each.game}", history.describe(each), OpenResult(each)) for each in latest)
    return [*map(block, history.overview(past)), buttons(*games, title=_("Open a game"), layout="games")]


def block(shown: Block) -> Json:
    match shown:
        case Figures(head, rows):
            return {"kind": "score", "head": head, "lines": rows, "totals": False}
        case Plot(scores, caption):
            return {"kind": "plot", "head": ["MacKenzie", _("You")], "scores": scores, "name": caption}
        case Section(title, lines):
            return {"kind": "list", "title": title, "lines": lines}
    return text(shown)
