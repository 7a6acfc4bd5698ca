"""The two rows as a part of the known table: whose the cards are that leave them, and what he can choose from."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from mackenzie_engine.cards import Card, Kind, describes
from mackenzie_engine.steps import Choose, Win
from mackenzie_table.conversation.events import Changed
from mackenzie_table.game.entries import Answer, Configure, Detail, Lost, Match, Roll, Took, Yours
from mackenzie_table.game.state import ROW_LENGTH, Game
from mackenzie_table.seeing.row_reading import Row, RowCard
from mackenzie_table.seeing.sights import Still
from mackenzie_vision.cards.naming import same_picture
from mackenzie_vision.cards.recognition import CardReader

REFILL_WAIT = 6.0
"""Seconds that a row may stay short, until the deck counts as empty."""


class CardRows:
    def __init__(self, game: Game, reader: Callable[[], CardReader]) -> None:
        self.rows: dict[Kind, Row] = {}
        """Those that have been read."""
        self.unknown_yours: dict[int, RowCard] = {}
        """The pictures of the player's cards that are not in the book, by their place among those."""
        self.marked: set[Kind] = set()
        self.now = 0.0
        self._game = game
        self._reader = reader
        self._his_gone = Counter(game.standing.cards)
        """His cards that are out of the rows. One that he has just been given is not."""
        self._his_pictures: list[RowCard] = []
        self._has_twins = False
        """Two cards have shown one picture. Until then, a card that looks the same in a new place was only nudged."""
        self._gaps_are_final = False
        self._deck_ran_out = False

    @property
    def followed(self) -> bool:
        return len(self.rows) == len(Kind)

    @property
    def deck_is_empty(self) -> bool:
        return self._deck_ran_out or (self._game.deck == 0 and self._game.first_is_known)

    def lingering(self, kind: Kind) -> list[Card]:
        """The cards that he has been given, and that still lie in the row."""
        return _of_kind(Counter(self._game.standing.cards) - self._his_gone, kind)

    def to_put_back(self, kind: Kind) -> list[Card]:
        """The cards that he has had to give up, and that are not back in the row."""
        return _of_kind(self._his_gone - Counter(self._game.standing.cards), kind)

    def on_display(self, kind: Kind) -> list[RowCard]:
        """The row that he chooses from. A card that has left it before its time still counts."""
        row = self.rows[kind]
        return [card.replaces if card.replaces and card.replaces in row.gone else card for card in row.cards]

    def is_being_refilled(self, kind: Kind) -> bool:
        row = self.rows[kind]
        is_recent = self._game.last is None or self.now - row.changed_at < REFILL_WAIT
        is_last_to_come = self._game.untaken == len(Kind) * ROW_LENGTH and not self._deck_ran_out
        has_refill = is_last_to_come or not self.deck_is_empty
        return len(row.cards) < ROW_LENGTH and has_refill and (is_recent or not row.cards)

    def see(self, still: Still, only_doubts: bool = False) -> None:
        self.now, self.marked = still.scaled.frame.time, set(still.rows)
        if self._game.dice_only or self._game.player:
            return
        self.rows = {kind: row for kind, row in self.rows.items() if kind in self.marked}
        for kind, outline in still.rows.items():
            if outline is not None or kind in self.rows:
                row = self.rows.setdefault(kind, Row())
                row.in_view = outline is not None
                if outline is not None and (row.needs_another_look or not only_doubts):
                    self._welcome(row.see(still, outline, self._reader()), kind)

    def see_set_up(self, still: Still) -> None:
        """Before a game, the last discovery to have left a full row is the player's first."""
        earlier = [card for row in self.rows.values() for card in row.gone]
        self.see(still)
        for kind, row in self.rows.items():
            left = [card for card in row.gone if card not in earlier]
            is_taken = kind is Kind.DISCOVERY and len(left) <= 1 and len(row.cards) >= ROW_LENGTH - 1
            row.gone = (left or row.gone) if is_taken else []

    def pass_time(self, now: float, still: Still | None) -> None:
        self.now = now
        if still:
            self.see(still, only_doubts=True)

    def close_gaps(self) -> None:
        """The player's turn is over, so a card that they have lifted from a row will not be put back."""
        self._gaps_are_final = True

    def taken(self) -> Iterator[Took | Lost]:
        """Settles whose the cards are that have left. The caller must enter each before it asks for the next."""
        for kind, row in self.rows.items():
            self._settle_his(kind)
            while card := self._next_of_yours(kind):
                row.gone.remove(card)
                yield from self._to_the_player(card, kind)
        self._gaps_are_final = False

    def follow(self, change: Changed) -> None:
        before, entry, self._game = change.before, change.entry, change.log.game
        old, new = Counter(before.standing.cards), Counter(self._game.standing.cards)
        if isinstance(change.undone or entry, Match | Detail | Yours):  # They only say what lies there.
            self._his_gone = new - (old - self._his_gone)
        elif isinstance(entry, Configure) and entry.dice_only != before.dice_only:
            self.rows, self._his_gone = {}, new
        elif isinstance(entry, Roll | Answer):
            self._his_gone &= new
        if isinstance(entry, Answer) and entry.cards and before.needs in self.rows and before.needs:
            self._deck_ran_out |= (
                len(entry.cards) == len(self.rows[before.needs].cards) < ROW_LENGTH and not change.given
            )
        if isinstance(entry, Roll):
            self._begin_turn(old)
        if isinstance(entry, Yours) and len(entry.yours) != len(before.yours or ()):
            self._renumber(before.yours or (), entry.yours)
        for card in (card for row in self.rows.values() for card in row.cards):
            card.had_die &= self._game.standing.claim is not None
            if card.mark in change.forgotten:
                card.rename(None)

    def _begin_turn(self, earlier: Counter[Card]) -> None:
        """A card of his that was moved and still seems to lie there has been replaced by its twin."""
        self.close_gaps()
        for kind, row in self.rows.items():
            self._take_moved_for_twins(_of_kind(earlier - self._his_gone, kind), row)
            for his in _of_kind(earlier - self._his_gone, kind):  # One that is nowhere to be seen has gone unseen.
                self._his_gone[his] += not any(describes(his, each.card) for each in row.cards + row.gone)
            for card in row.cards:
                card.moved = False

    def _take_moved_for_twins(self, his: Iterable[Card], row: Row) -> None:
        for card in his:
            if twin := next((each for each in row.cards if each.moved and describes(card, each.card)), None):
                twin.moved = twin.had_die = False
                self._his_gone[card] += 1

    def _renumber(self, old: tuple[Card | Kind, ...], new: tuple[Card | Kind, ...]) -> None:
        """Keeps the pictures with their cards, unless one without a name is among those added or removed."""
        before, after = ([place for place, card in enumerate(each) if isinstance(card, Kind)] for each in (old, new))
        moves = dict(zip(before, after, strict=True)) if len(before) == len(after) else {}
        self.unknown_yours = {moves[place]: card for place, card in self.unknown_yours.items() if place in moves}

    def _welcome(self, come: list[RowCard], kind: Kind) -> None:
        row = self.rows[kind]
        if len(row.gone) >= ROW_LENGTH and not self.lingering(kind):  # The row was dealt anew, or is another one.
            row.gone = []
        for new in come:
            if back := next((card for card in self.to_put_back(kind) if describes(card, new.card)), None):
                self._his_gone[back] -= 1
                self._his_pictures = []
                row.gone = [card for card in row.gone if card is not new.replaces]  # That one goes back on the deck.
            namesakes = (each for each in row.cards + self._his_pictures if each is not new and each.card == new.card)
            twins = (same_picture(new.seen.face, each.seen.face) for each in namesakes if each.card)
            self._has_twins = self._has_twins or any(twins)
            new.still = None if new.card else new.still
        for card in row.cards:
            card.moved &= not card.has_die
            if card.moved and (self._has_twins or (self._game.standing.claim and card.had_die)):
                card.replaces = RowCard(card.seen, card.still, card.corners, had_die=card.had_die)
                card.moved = card.had_die = False
                row.gone.append(card.replaces)

    def _settle_his(self, kind: Kind) -> None:
        row = self.rows[kind]
        for his in self.lingering(kind):
            named = [card for card in row.gone if describes(his, card.card)]
            lies_there = any(describes(his, card.card) for card in row.cards if card.replaces not in row.gone)
            if card := next(iter(named or ([] if lies_there else row.gone)), None):
                row.gone.remove(card)
                self._his_gone[his] += 1
                self._his_pictures.append(RowCard(card.seen, None, card.corners))
        if self._game.needs is kind:
            self._take_moved_for_twins(self.lingering(kind), row)

    def _next_of_yours(self, kind: Kind) -> RowCard | None:
        game, row = self._game, self.rows[kind]
        has_taken_one = any(isinstance(step, Choose | Win) and step.card.kind is kind for step in game.turn.steps)
        if game.mid_turn and game.needs is kind and has_taken_one:  # The player may have moved his next card too.
            return None
        is_final = row.in_view and row.tidy and (self._gaps_are_final or self.deck_is_empty)
        replaced = [card.replaces for card in row.cards]
        return next((card for card in row.gone if is_final or card in replaced or (card.had_die and row.tidy)), None)

    def _to_the_player(self, card: RowCard, kind: Kind) -> Iterator[Took | Lost]:
        claim, others = self._game.standing.claim, self.rows[kind].cards
        known = card.card if card.card and card.card.kind is kind else None
        if claim and kind is Kind.TRIBE and not any(each.had_die for each in others):
            stays = any(describes(claim.card, each.card) for each in others if each.replaces is not card)
            if card.had_die or (describes(claim.card, known) and not stays):
                known = known or claim.card
                yield Lost()
        if known is None:
            self.unknown_yours[len(self._game.yours or ())] = card
        game = self._game
        is_first = game.last is None and not game.yours and bool(self.lingering(kind))
        yield Took(known or kind, before_him=is_first)


def _of_kind(cards: Counter[Card], kind: Kind) -> list[Card]:
    return [card for card in cards.elements() if card.kind is kind]
