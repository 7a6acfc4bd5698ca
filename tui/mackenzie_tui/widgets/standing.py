"""His card with the dice on it, the tribe that has his die, his pile, and the player's cards."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text
from textual.widgets import Static

from mackenzie_engine.cards import MOUNTAIN, RIVER, Card, Kind, Tribe
from mackenzie_engine.dice import Die
from mackenzie_engine.standing import Claim, Expedition, laid_out
from mackenzie_table.game.state import Game
from mackenzie_table.telling import status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, name, points, sentence, worth_of
from mackenzie_tui.paints import paint

_TRIBE_SPACE = "□"
_SIGNS = {RIVER: Text("≈", "bold cyan"), MOUNTAIN: Text("▲", "bold tan"), _TRIBE_SPACE: Text(_TRIBE_SPACE, "bold")}
_PILE_DRAWN = 40


def drawn(card: Card) -> Text:
    """The card on one line: its spaces, and what it is worth."""
    if isinstance(card, Tribe):
        return Text(f"{_TRIBE_SPACE * (1 + card.wary)} {card_name(card)}")
    routes = Text(" / ").join(Text(" ").join(_SIGNS[space] for space in route) for route in card.routes)
    return Text.assemble(routes, "  ", worth_of(card))


def _space(space: str, die: Die | None) -> Text:
    """One space of a card. A die on it is named by its colour, for a terminal without colours."""
    if die:
        return Text(f"[{_SIGNS[space].plain}{name(die.colour)}]", paint(die.colour))
    return Text.assemble("[", _SIGNS[space], "]")


def _framed(title: str, card: Card, rows: list[list[Text]]) -> Panel:
    lines = [*(Text(" ").join(row) for row in rows), Text(sentence(card_name(card)))]
    return Panel(Group(*lines), title=Text(title, "bold"), title_align="left", padding=(0, 1))


def _his_card(expedition: Expedition) -> Panel:
    rows = [list(map(_space, route, laid_out(route, dice))) for route, dice in expedition.routes]
    return _framed(_("His card"), expedition.card, rows)


def _tribe(claim: Claim) -> Panel:
    return _framed(_("On a tribe"), claim.card, [[_space(_TRIBE_SPACE, claim.die), _space(_TRIBE_SPACE, None)]])


class StandingPanel(Static):
    def show(self, game: Game, yours_first: bool = False) -> None:
        if game.dice_only:
            self.update(Text(_("Dice only: his cards are left to you."), "italic"))
            return
        expedition, claim, pile = game.standing.expedition, game.standing.claim, game.standing.pile
        parts: list[RenderableType] = [_his_card(expedition) if expedition else Text(_("He has no card."))]
        parts += [_tribe(claim)] if claim else []
        parts.append(Text(f"{_('His pile')}: {len(pile)} ({points(game.totals.worth)})", "bold"))
        parts += map(drawn, reversed(pile[-_PILE_DRAWN:]))
        yours = [Text(status.your_card(card)) if isinstance(card, Kind) else drawn(card) for card in game.yours or ()]
        yours = [Text(f"{_('Your cards')}: {len(yours)}", "bold"), *reversed(yours[-_PILE_DRAWN:])] if yours else []
        in_order = (*yours, *parts) if yours_first else (*parts, *yours)
        self.update(Group(Text(status.supplies(game)), *in_order))
