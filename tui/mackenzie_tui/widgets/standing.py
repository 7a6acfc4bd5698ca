"""His card as routes with the dice on them, his claim, and his pile."""

from dataclasses import replace

from rich.text import Text
from textual.widgets import Static

from mackenzie_engine.cards import RIVER, Card, Tribe
from mackenzie_engine.standing import Expedition, laid_out
from mackenzie_table.game.state import Game
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name, name, points
from mackenzie_tui.paints import paint


def _sign(space: str) -> Text:
    return Text("≈", "bold cyan") if space == RIVER else Text("▲", "bold tan")


def routes(expedition: Expedition) -> list[Text]:
    """A die on a space adds brackets and its colour's letter."""
    lines = []
    for route, dice in expedition.routes:
        spaces = []
        for space, die in zip(route, laid_out(route, dice), strict=True):
            free = Text.assemble(" ", _sign(space), "  ")
            spaces.append(Text(f"[{_sign(space)}{name(die.colour)[0].upper()}]", paint(die.colour)) if die else free)
        lines.append(Text("").join(spaces))
    return lines


def drawn(card: Card) -> Text:
    """On one line, for a card that is being typed."""
    if isinstance(card, Tribe):
        return Text(f"{'□' * (1 + card.wary)} {card_name(card, spoken=True)}")
    signs = Text(" / ").join(Text(" ").join(map(_sign, route)) for route in card.routes)
    return Text.assemble(signs, " ", card_name(replace(card, routes=()), spoken=True))


class StandingPanel(Static):
    def show(self, game: Game) -> None:
        if game.dice_only:
            self.update(Text(_("Dice only: his cards are left to you."), "italic"))
            return
        expedition, claim, pile = game.standing.expedition, game.standing.claim, game.standing.pile
        lines = [
            self._line(_("His card"), card_name(expedition.card) if expedition else "–"),
            *(routes(expedition) if expedition else []),
        ]
        lines.append(self._line(_("Claim"), "" if claim else "–"))
        if claim:
            lines[-1] += Text.assemble((f" {name(claim.colour)} ", paint(claim.colour)), " ", card_name(claim.card))
        lines.append(self._line(_("Pile"), f"{len(pile)} ({points(game.totals.worth)})"))
        self.update(Text("\n").join([*lines, Text(", ".join(map(card_name, reversed(pile[-40:]))), "dim")]))

    @staticmethod
    def _line(label: str, value: str) -> Text:
        return Text.assemble((f"{label}: ", "bold"), value)
