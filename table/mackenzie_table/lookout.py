"""Keeps an eye on all but the tray: the camera itself, the banks, and his die on a tribe."""

from mackenzie_engine.standing import Claim
from mackenzie_engine.turn import Supply
from mackenzie_table.events import Note
from mackenzie_table.game import Game
from mackenzie_table.language import _
from mackenzie_table.sights import CameraNews, DiceSight
from mackenzie_table.words import status, trouble


class Lookout:
    def __init__(self) -> None:
        self.news: str | None = None
        """What is wrong with the camera."""
        self.supply = Supply()
        self.fetch = ""
        self.claim_is_gone = False
        self._moved = False
        self._claim_seen: Claim | None = None

    def hear(self, news: CameraNews) -> list[Note]:
        if news.fault is None:
            self.news = None
            return [Note(_("The camera works again."))]
        self.news, self.supply = trouble.fault(news.fault, news.camera), Supply()
        return [Note(f"{self.news} {_('I keep trying, and typed rolls work meanwhile.')}", urgent=True)]

    def see(self, sight: DiceSight, game: Game) -> list[Note]:
        notes = []
        if sight.camera_moved != self._moved:
            moved = _("The camera has moved, so I do not trust the areas. Put it back, or mark them again.")
            notes.append(Note(moved if sight.camera_moved else _("The areas fit again."), urgent=sight.camera_moved))
        fetch = "" if game.question or game.player or sight.look.fresh else status.dice_to_fetch(game, sight.supply)
        if fetch and fetch != self.fetch:
            notes.append(Note(fetch))
        self._moved, self.supply, self.fetch = sight.camera_moved, sight.supply, fetch
        self._watch_claim(sight, game)
        return notes

    def _watch_claim(self, sight: DiceSight, game: Game) -> None:
        """His die counts as taken only after it has been seen on the card."""
        claim, self.claim_is_gone = game.standing.claim, False
        if claim is None or game.player or claim is not self._claim_seen:
            self._claim_seen = None
        if claim and sight.on_tribes is not None and not game.player:
            if any(die.could_be(claim.colour) for die in sight.on_tribes):
                self._claim_seen = claim
            elif self._claim_seen and not sight.on_tribes:
                self.claim_is_gone, self._claim_seen = True, None
