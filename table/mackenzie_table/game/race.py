"""Both sides' standing before the end, as far as it is known."""

from dataclasses import dataclass

from mackenzie_engine.cards import Kind, kind_of
from mackenzie_engine.rules import Rules
from mackenzie_engine.score import Score, Totals, score
from mackenzie_table.game.state import Game


@dataclass(frozen=True)
class Race:
    his: Totals | None
    """None while his cards are left to the player."""
    player: Totals | None
    rules: Rules
    lacks_details: bool
    """A card that counts has no name yet, or only its spaces."""

    @classmethod
    def of(cls, game: Game) -> "Race":
        """The player's latest discovery is the one that they are working on, so it does not count yet."""
        player, lacks_details = game.player or game.so_far, bool(game.incomplete and not game.his_totals)
        if game.knows_yours and not game.player:
            won = list(game.yours or ())
            discoveries = [place for place, card in enumerate(won) if kind_of(card) is Kind.DISCOVERY]
            if discoveries:
                del won[discoveries[-1]]
            named = [card for card in won if not isinstance(card, Kind) and card.complete]
            player, lacks_details = Totals.of(named), lacks_details or len(named) < len(won)
        knows_his = game.his_totals is not None or (game.pile_known and not game.dice_only)
        return cls(game.totals if knows_his else None, player, game.rules, lacks_details)

    @property
    def his_scores(self) -> tuple[Score, ...]:
        return self._scores(self.his, self.player, self.rules.handicap) if self.his else ()

    @property
    def your_scores(self) -> tuple[Score, ...]:
        return self._scores(self.player, self.his) if self.player else ()

    @property
    def his_lead(self) -> int | None:
        return self.his_scores[0].total - self.your_scores[0].total if self.his and self.player else None

    def _scores(self, own: Totals, rival: Totals | None, handicap: int = 0) -> tuple[Score, ...]:
        """One score. While the rival's tepees are not known, two: with the most tepees, and with fewer."""
        rivals = [rival] if rival else [Totals(), Totals(tepees=own.tepees + 1)]
        return tuple(score(own, each, self.rules.tepee_points, handicap) for each in rivals)
