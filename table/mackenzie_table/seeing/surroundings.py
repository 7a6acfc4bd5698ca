"""Keeps track of all but the tray: whether the areas fit, the banks, and his die on a tribe."""

from mackenzie_engine.dice import Colour
from mackenzie_engine.position import Position
from mackenzie_engine.standing import Claim
from mackenzie_engine.turn import Supply
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.state import Game
from mackenzie_table.seeing.sights import DiceSight

Sources = tuple[tuple[Colour, str], ...]


class Surroundings:
    def __init__(self) -> None:
        self.supply = Supply()
        self.to_fetch: Sources = ()
        """The colours that his pool lacks, each with the place that it comes from."""
        self.claim_is_gone = False
        self.camera_moved = False
        self._claim_seen: Claim | None = None

    def lose_sight(self) -> None:
        self.supply = Supply()
        self.to_fetch = ()

    def see(self, sight: DiceSight, game: Game) -> list[Note]:
        notes = []
        if sight.camera_moved != self.camera_moved:
            notes.append(Note(Remark.CAMERA_MOVED, urgent=True) if sight.camera_moved else Note(Remark.AREAS_FIT))
        self.camera_moved = sight.camera_moved
        self.supply = sight.supply
        to_fetch = () if game.question or game.player or sight.at_rest.fresh else _to_fetch(game, sight.supply)
        if to_fetch and to_fetch != self.to_fetch:
            notes.append(Note(Remark.FETCH, {"sources": to_fetch}))
        self.to_fetch = to_fetch
        self._watch_claim(sight, game)
        return notes

    def _watch_claim(self, sight: DiceSight, game: Game) -> None:
        """Notices that the tribe with his die has gone, if the die had been seen on it."""
        claim = game.standing.claim
        self.claim_is_gone = False
        if claim is None or game.player or claim is not self._claim_seen:
            self._claim_seen = None
        if claim and sight.on_tribes is not None and not game.player:
            if any(die.could_be(claim.colour) for die in sight.on_tribes):
                self._claim_seen = claim
            elif self._claim_seen and not sight.on_tribes:
                self.claim_is_gone = True
                self._claim_seen = None


def _to_fetch(game: Game, supply: Supply) -> Sources:
    """Each colour that his pool lacks, with where it comes from. Empty unless all dice are in view."""
    if supply.camp is None or supply.stock is None or game.dice_only:
        return ()
    pool = Position(standing=game.standing, camp=supply.camp, stock=supply.stock).pool
    lacking = [colour for colour in game.standing.rollable if pool[colour] <= 0]
    return tuple((colour, source) for colour in lacking if (source := supply.source_of(colour, game.rules)))
