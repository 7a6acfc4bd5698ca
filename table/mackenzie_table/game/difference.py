"""What has to move so that the table of one game becomes that of another. Every way of taking back uses this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from mackenzie_engine.cards import Card
from mackenzie_engine.dice import Bank, Colour, Face
from mackenzie_engine.steps import ByRule, Journal, Reclaim
from mackenzie_table.game.state import Game


class CardPlace(Enum):
    ROW = auto()
    HIS_CARD = auto()
    PILE = auto()
    PLAYER = auto()


@dataclass(frozen=True)
class OnCard:
    """Where a die lies on a card."""

    card: Card
    copy: int
    """How many cards just like it have left the table before it. That tells such twins apart."""
    route: int = 0
    face: Face | None = None
    """That of the die, which says on which kind of space it lies. None stands for anywhere on the card."""


DiePlace = OnCard | Bank | None
"""None is his pool, which also stands for rolled dice that have yet to act."""
_Dice = Counter[tuple[Colour, DiePlace]]


@dataclass(frozen=True)
class MoveDice:
    colours: tuple[Colour, ...]
    source: DiePlace
    target: DiePlace


@dataclass(frozen=True)
class MoveCard:
    card: Card
    source: CardPlace
    target: CardPlace


@dataclass(frozen=True)
class Conditional:
    """A step whose effect only the player knows, to be made or to be taken back."""

    step: Journal | Reclaim | ByRule
    undone: bool


Move = MoveDice | MoveCard | Conditional


def difference(lying: Game, wanted: Game) -> tuple[Move, ...]:
    """The moves from one table to the other. Dice leave their cards first, then cards move, then dice go on."""
    if lying.player or wanted.player:  # At the scoring, nothing moves any more.
        return ()
    tracked = not (lying.dice_only or wanted.dice_only)
    cards = _card_moves(lying, wanted) if tracked else []
    gone, come = _dice_in(lying, tracked), _dice_in(wanted, tracked)
    dice = _grouped(_die_moves(gone, come, by_way_of_pool=bool(cards)), staying=gone & come)
    old_steps, new_steps = lying.tally.conditional, wanted.tally.conditional
    return (
        *(Conditional(step, undone=True) for step in (old_steps - new_steps).elements()),
        *(move for move in dice if not isinstance(move.target, OnCard)),
        *cards,
        *(move for move in dice if isinstance(move.target, OnCard)),
        *(Conditional(step, undone=False) for step in (new_steps - old_steps).elements()),
    )


def _on(card: Card, game: Game) -> OnCard:
    return OnCard(card, (game.standing.pile + game.taken_by_player).count(card))


def _cards_in(game: Game) -> Counter[tuple[Card, CardPlace, int]]:
    """The cards that are out of the rows, each with its place and its copy's number, oldest first."""
    expedition = game.standing.expedition
    his = [(expedition.card, CardPlace.HIS_CARD, _on(expedition.card, game).copy)] if expedition else []
    pile = [(card, CardPlace.PILE, 0) for card in game.standing.pile]
    return Counter(pile + [(card, CardPlace.PLAYER, 0) for card in game.taken_by_player] + his)


def _card_moves(lying: Game, wanted: Game) -> list[MoveCard]:
    """Cards go back to their rows first, and the latest of them first, so that the deck regains its order."""
    old, new = _cards_in(lying), _cards_in(wanted)
    leaving, moves = [(card, place) for card, place, _copy in (old - new).elements()], []
    for card, target, _copy in (new - old).elements():
        source = next((place for each, place in leaving if each == card and place is not target), CardPlace.ROW)
        if source is not CardPlace.ROW:
            leaving.remove((card, source))
        moves.append(MoveCard(card, source, target))
    return [MoveCard(card, source, CardPlace.ROW) for card, source in reversed(leaving)] + moves


def _dice_in(game: Game, with_cards: bool) -> _Dice:
    """His dice outside the pool, by place. A bank counts only what he brought or took, so it can be negative."""
    dice: _Dice = Counter()
    dice.update(game.tally.banked)
    expedition, claim = game.standing.expedition, game.standing.claim
    if expedition and with_cards:
        card = _on(expedition.card, game)
        for route, lying in enumerate((expedition.dice, expedition.other)):
            dice.update((die.colour, replace(card, route=route, face=die.face)) for die in lying)
    if claim and with_cards:
        dice[claim.colour, _on(claim.card, game)] += 1
    return dice


def _die_moves(lying: _Dice, wanted: _Dice, by_way_of_pool: bool) -> Iterator[tuple[Colour, DiePlace, DiePlace]]:
    """A colour, source and target for each die. With `by_way_of_pool`, none goes straight from card to card."""
    arriving = list((wanted - lying).elements())
    for colour, source in (lying - wanted).elements():
        detour = by_way_of_pool and isinstance(source, OnCard)
        targets = [place for each, place in arriving if each is colour and not (detour and isinstance(place, OnCard))]
        if targets:
            arriving.remove((colour, targets[0]))
        yield colour, source, targets[0] if targets else None
    yield from ((colour, None, target) for colour, target in arriving)


def _grouped(moves: Iterable[tuple[Colour, DiePlace, DiePlace]], staying: _Dice) -> list[MoveDice]:
    """Dice that go the same way make one move. The space that they leave is named only where it could be in doubt."""
    on_cards = [(colour, place.card) for colour, place in staying if isinstance(place, OnCard)]
    groups: defaultdict[tuple[DiePlace, DiePlace], list[Colour]] = defaultdict(list)
    for colour, source, target in moves:
        if isinstance(source, OnCard) and (colour, source.card) not in on_cards and not isinstance(target, OnCard):
            source = OnCard(source.card, source.copy)
        groups[source, target].append(colour)
    return [MoveDice(tuple(sorted(each, key=list(Colour).index)), *way) for way, each in groups.items()]
