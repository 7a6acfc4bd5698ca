"""What his pile still lacks for the score. Only sums matter, so each is asked for once."""

from dataclasses import dataclass, replace

from mackenzie_engine.cards import Card, Discovery, Tribe
from mackenzie_engine.score import Totals
from mackenzie_table.game.entries import Detail, End, Entry, His
from mackenzie_table.game.state import Game


@dataclass(frozen=True)
class Lacking:
    everything: bool
    """His pile is unknown, or it has been scored and its totals may be changed."""
    cards: tuple[Card, ...] = ()

    @property
    def points(self) -> bool:
        """Whether points and species are still needed."""
        return self.everything or any(isinstance(card, Discovery) for card in self.cards)

    @property
    def tepees(self) -> bool:
        return self.everything or bool(self.cards)


def lacking(game: Game) -> Lacking:
    if game.dice_only or not game.pile_known or game.his_totals or game.ended:
        return Lacking(everything=True)
    return Lacking(False, tuple(card for card in game.standing.pile if not card.complete))


def ending(game: Game, player: Totals, his: Totals) -> list[Entry]:
    """The entries that end the game. `his` holds what `lacking` asks for. Unchanged figures are not entered again."""
    if not game.ended:
        return [End(player), *completing(game, his)]
    his_changes: list[Entry] = [His(his)] if his != game.totals else []
    return his_changes if his_changes and player == game.player else [End(player), *his_changes]


def completing(game: Game, sums: Totals) -> list[Entry]:
    wanted = lacking(game)
    if wanted.everything:
        return [His(sums)]
    match wanted.cards:  # Sums for a single card are its details, which the card book can use too.
        case ():
            return []
        case (Tribe() as tribe,) if not (sums.points or sums.species):
            return [Detail(replace(tribe, tepees=sums.tepees))]
        case (Discovery() as card,) if len(sums.species) <= 1:
            return [Detail(Discovery(card.routes, sums.points, next(iter(sums.species), None), sums.tepees))]
    known = Totals.of(game.standing.pile)
    return [His(Totals(known.points + sums.points, known.species + sums.species, known.tepees + sums.tepees))]
