"""A game as a value, and what each entry makes of it. Nothing here touches a camera, a voice or a file."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from mackenzie_engine import turn as turns
from mackenzie_engine.cards import Card, Kind, judge, kind_of
from mackenzie_engine.dice import Colour, Dice, Face, in_order
from mackenzie_engine.errors import RuleError, WrongKindError
from mackenzie_engine.pool import Pool
from mackenzie_engine.rules import Rules
from mackenzie_engine.score import Score, Totals, score
from mackenzie_engine.standing import Expedition, Standing
from mackenzie_engine.steps import Spend, Step, Win
from mackenzie_table.game.entries import (
    Answer,
    Configure,
    Correct,
    Count,
    Detail,
    End,
    Entry,
    His,
    Lost,
    Match,
    NameCard,
    Roll,
    RowsSeen,
    SoFar,
    Took,
    Yours,
    with_dice,
)
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.tally import Tally

CARDS_IN_PLAY, ROW_LENGTH = 30, 3


class About(StrEnum):
    DISCOVERY = "discovery"
    TRIBE = "tribe"
    DIE = "die"
    CARD = "card"
    TOTALS = "totals"


@dataclass(frozen=True, eq=False)
class Played:
    """The last turn, with all that is needed to play it again."""

    before: "Game" = field(repr=False)
    roll: Roll
    answers: tuple[tuple[Kind, Answer], ...] = ()
    later: tuple[Entry, ...] = ()
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Game:
    rules: Rules
    dice_only: bool
    turn: turns.Turn = field(default_factory=lambda: turns.Turn(Standing()))
    mid_turn: bool = False
    turns: int = 0
    pile_known: bool = True
    """False once he has had a turn with dice only."""
    doubt: Roll | None = None
    his_totals: Totals | None = None
    player: Totals | None = None
    """Set by `End`."""
    last: Played | None = field(default=None, compare=False, repr=False)
    taken_by_player: tuple[Card, ...] = ()
    """The tribes that the player took while his die lay on them."""
    pool: Pool = field(default_factory=Pool)
    """Once the moves of his last turn are made, and with what the player has taken from it since."""
    rows_seen: bool = False
    """The camera follows the rows."""
    missed_a_turn: bool = False
    """The player has had a turn in which it did not."""
    yours: tuple[Card | Kind, ...] | None = None
    """The player's cards, in the order of their taking. One that is not in the book has only its kind."""
    first_was_seen: bool = False
    """The camera saw them take their discovery at the set-up."""
    added_by_hand: int = 0
    so_far: Totals | None = None
    """The player's standing as they last gave it. It counts while their cards are not followed."""
    earlier_tally: Tally = field(default_factory=Tally, compare=False, repr=False)
    """Of all steps but those in `turn`."""

    @property
    def tally(self) -> Tally:
        return self.earlier_tally.after(self.turn.steps)

    @property
    def standing(self) -> Standing:
        return self.turn.standing

    @property
    def knows_yours(self) -> bool:
        """Whether the player's cards have been followed from the start."""
        return self.yours is not None and not self.missed_a_turn

    @property
    def first_is_known(self) -> bool:
        """Whether they include the discovery from the set-up."""
        return self.first_was_seen or self.added_by_hand > 0

    @property
    def your_totals(self) -> Totals | None:
        """Of those cards, as far as they have names, and as if all were finished."""
        named = [card for card in self.yours or () if not isinstance(card, Kind)]
        return Totals.of(named) if self.knows_yours else None

    @property
    def untaken(self) -> int | None:
        """How many cards are left in the deck and the rows, if all that were taken are known."""
        if self.yours is None or not self.knows_yours or not self.pile_known:
            return None
        return CARDS_IN_PLAY - len(self.standing.cards) - len(self.yours) - (not self.first_is_known)

    @property
    def deck(self) -> int | None:
        """How many of those are in the deck, once the rows are refilled."""
        return None if self.untaken is None else max(self.untaken - len(Kind) * ROW_LENGTH, 0)

    @property
    def needs(self) -> Kind | None:
        return None if self.dice_only or self.player or self.doubt else self.turn.needs

    @property
    def turn_number(self) -> int:
        """The number of the turn in progress, or else of the last one."""
        return self.turns + (self.mid_turn or self.doubt is not None)

    @property
    def roll(self) -> Roll | None:
        """The roll that is being asked about, or else the last one played."""
        return self.doubt or (self.last.roll if self.last else None)

    @property
    def correctable(self) -> list[Colour]:
        """The colours that this roll could have had."""
        return (self.last.before if self.last and not self.doubt else self).standing.rollable

    @property
    def incomplete(self) -> Card | None:
        return next((card for card in self.standing.pile if not card.complete), None)

    @property
    def question(self) -> About | None:
        if self.player is None:
            return About.DIE if self.doubt else About(self.needs) if self.needs else None
        if self.his_totals:
            return None
        if self.dice_only or not self.pile_known:
            return About.TOTALS
        return About.CARD if self.incomplete else None

    @property
    def ended(self) -> bool:
        return self.player is not None and self.question is None

    @property
    def totals(self) -> Totals:
        return self.his_totals or Totals.of(self.standing.pile)

    def scores(self) -> tuple[Score, Score]:
        """His score and the player's."""
        player, points = self.player or Totals(), self.rules.tepee_points
        return score(self.totals, player, points, self.rules.handicap), score(player, self.totals, points)

    def with_standing(self, standing: Standing) -> "Game":
        return replace(self, turn=replace(self.turn, standing=standing))


def apply(game: Game, entry: Entry) -> Game:
    """The reducer: returns the game after the entry. An illegal entry raises a RuleError or a NotNowError."""
    if game.player and isinstance(entry, Roll | Answer | Took | Count | Correct | Lost | Configure):
        raise NotNowError(Reason.ENDED)
    match entry:
        case Roll():
            return _roll(game, entry)
        case Answer():
            return _answer(game, entry)
        case NameCard():
            return game
        case Took():
            return _remember(_took(game, entry), entry)
        case RowsSeen(seen):
            return _remember(replace(game, rows_seen=seen, yours=(game.yours or ()) if seen else game.yours), entry)
        case Yours():
            return _remember(_with_yours(game, entry), entry)
        case SoFar(totals):
            return _remember(replace(game, so_far=totals), entry)
        case Count(counts):
            return _remember(replace(game, pool=game.pool.counted(counts, game.standing.dice_on_cards)), entry)
        case Correct(dice):
            if game.last is None:
                raise NotNowError(Reason.NO_TURN)
            game.last.before.standing.check_roll(dice)
            roll = replace(game.last.roll, dice=with_dice(game.last.roll.dice, dice))
            return _keeping_taken_tribes(game, _replay(game.last, game.last.before, roll))
        case Lost() if game.last and just_won_claim(game):
            return _replay(game.last, _lose_claim(game.last.before), game.last.roll)
        case Lost():
            return _remember(_go_on(_lose_claim(game)), entry)
        case Match():
            matched = _go_on(_match(game, entry))
            if renamed := _with_card_renamed(game, entry):
                others = replace(entry, parts=tuple(part for part in entry.parts if part != "expedition"))
                return _remember(replace(matched, last=renamed), others)
            return _remember(matched, entry)
        case Configure():
            return _remember(_go_on(_configure(game, entry)), entry)
        case End(totals):
            return replace(_close_turn(game), doubt=None, player=totals)
        case His(totals):
            return replace(game, his_totals=totals)
        case Detail(card) if game.question is About.CARD and game.incomplete:
            if card.kind is not game.incomplete.kind:
                raise WrongKindError(card)
            place, pile = game.standing.pile.index(game.incomplete), game.standing.pile
            return game.with_standing(replace(game.standing, pile=(*pile[:place], card, *pile[place + 1 :])))
    raise NotNowError(Reason.NO_CARD_ASKED)


def just_won_claim(game: Game) -> bool:
    """His last turn completed an earlier claim, which the player may in truth have taken from him."""
    claim = game.last.before.standing.claim if game.last else None
    if claim is None or game.last is None or game.standing.claim or game.player:
        return False
    return any(isinstance(step, Win) and step.card == claim.card for step in game.last.steps)


def _roll(game: Game, roll: Roll) -> Game:
    if game.needs:
        raise NotNowError(Reason.QUESTION_OPEN)
    game.standing.check_roll(roll.dice)
    roll = replace(roll, dice=in_order(roll.dice))
    if roll.unsure:
        return replace(game, doubt=roll)
    before = replace(game, doubt=None)
    turn = turns.regain_dice(game.standing, roll.dice, game.rules, roll.supply)
    turn = turns.by_rule(turn) if game.dice_only else turn
    known = game.pile_known and not game.dice_only
    started = replace(before, turn=turn, earlier_tally=game.tally, mid_turn=True, last=Played(before, roll))
    started = replace(started, missed_a_turn=game.missed_a_turn or not game.rows_seen)
    return _go_on(replace(started, pile_known=known, his_totals=None, pool=_pool_after(game, roll, turn.steps)))


def _pool_after(game: Game, roll: Roll, steps: tuple[Step, ...]) -> Pool:
    """His pool after the roll. If the rows were not seen, the player may have taken a tribe, and a grey die with it."""
    pool = game.pool if game.rows_seen else game.pool.changed(Colour.GREY, -1, 0)
    on_cards = game.standing.dice_on_cards
    by_sight = pool.beside(on_cards + roll.supply.in_banks)
    pool = by_sight if by_sight.least == pool.least else pool  # A miscounted bank must not outweigh his rolls.
    dice = turns.as_played(roll.dice, game.rules)
    spent = Counter(die.colour for die in dice if die.face is not Face.JOURNAL)
    return pool.after_roll(dice, steps).beside(on_cards + spent)


def _with_yours(game: Game, entry: Yours) -> Game:
    pile = game.standing.pile if entry.pile is None else entry.pile
    added = len(entry.yours) + len(pile) - len(game.yours or ()) - len(game.standing.pile)
    game = game.with_standing(replace(game.standing, pile=pile))
    so_far = Totals.of([card for card in entry.yours if not isinstance(card, Kind)])
    return replace(game, yours=entry.yours, added_by_hand=game.added_by_hand + added, so_far=so_far)


def _took(game: Game, entry: Took) -> Game:
    game = replace(game, yours=(*(game.yours or ()), entry.taken))
    if kind_of(entry.taken) is Kind.TRIBE:
        return replace(game, pool=game.pool.changed(Colour.GREY, -1, -1))
    if entry.before_him and game.last is None:
        game = game.with_standing(replace(game.standing, expedition=None))
    return replace(game, first_was_seen=game.first_was_seen or game.last is None)


def _answer(game: Game, answer: Answer) -> Game:
    kind = game.needs
    if kind is None:
        raise NotNowError(Reason.NO_CARD_ASKED)
    for card in answer.cards:
        if card.kind is not kind:
            raise WrongKindError(card)
    choice = judge(answer.cards, game.rules.rarity) if answer.cards else None
    if not game.mid_turn:
        game = replace(game, turn=turns.Turn(game.standing), earlier_tally=game.tally)
    turn = turns.take(game.turn, choice, game.rules, in_row=len(answer.cards) > 1)
    if game.mid_turn and game.last:
        return _go_on(replace(game, turn=turn, last=replace(game.last, answers=(*game.last.answers, (kind, answer)))))
    return _remember(replace(game, turn=turn), answer)


def _configure(game: Game, entry: Configure) -> Game:
    if game.mid_turn and game.turn.hand and entry.dice_only:
        game = replace(game, turn=turns.by_rule(game.turn), pile_known=False)
    return replace(game, rules=entry.rules, dice_only=entry.dice_only)


def _lose_claim(game: Game) -> Game:
    claim = game.standing.claim
    if claim is None:
        raise NotNowError(Reason.NO_CLAIM)
    game = _spend(game.with_standing(replace(game.standing, claim=None)), (claim.die,))
    return replace(game, taken_by_player=(*game.taken_by_player, claim.card))


def as_matched(game: Game, entry: Match) -> Game:
    """The table as the player says that it lies. Dice that lay on a card that was changed still lie on the new one."""
    standing = replace(game.standing, **{part: getattr(entry.standing, part) for part in entry.parts})
    if (his := standing.expedition) and (homeless := _homeless_dice(game, entry)):
        standing = replace(standing, expedition=replace(his, dice=his.dice + homeless))
    return game.with_standing(standing)


def _homeless_dice(game: Game, entry: Match) -> Dice:
    """The dice that lose their space when his card is changed for one with other routes."""
    old, new = game.standing.expedition, entry.standing.expedition
    if not (old and new and "expedition" in entry.parts) or old.card.routes == new.card.routes:
        return ()
    return tuple((Counter(old.dice + old.other) - Counter(new.dice + new.other)).elements())


def _match(game: Game, entry: Match) -> Game:
    standing = replace(game.standing, **{part: getattr(entry.standing, part) for part in entry.parts})
    spent = _homeless_dice(game, entry)
    if (full := standing.expedition) and full.finished:
        standing = replace(standing, expedition=None, pile=(*standing.pile, full.card))
        spent += full.dice + full.other
    if entry.reopens_row:
        standing = replace(standing, empty_rows=standing.empty_rows - {Kind.DISCOVERY})
    standing.checked().check_roll(game.turn.hand + (game.doubt.dice if game.doubt else ()))
    game = _spend(replace(game.with_standing(standing), pool=game.pool.beside(standing.dice_on_cards)), spent)
    return replace(game, pile_known=True, his_totals=None) if "pile" in entry.parts else game


def _with_card_renamed(game: Game, entry: Match) -> Played | None:
    """The last turn as if his card had had its right name all along, so that a correction plays it on that card.

    None if the entry does more than rename the card, or if he did not have that card in that turn.
    """
    last, old, new = game.last, game.standing.expedition, entry.standing.expedition
    if not (last and old and new and "expedition" in entry.parts) or new.finished or game.mid_turn:
        return None
    if Counter(old.dice + old.other) != Counter(new.dice + new.other):
        return None
    if any(isinstance(each, Answer) or (isinstance(each, Match) and "expedition" in each.parts) for each in last.later):
        return None
    if last.answers and last.answers[-1][0] is Kind.DISCOVERY:
        return replace(last, answers=(*last.answers[:-1], (Kind.DISCOVERY, Answer((new.card,)))))
    earlier = last.before.standing.expedition
    had = Counter(earlier.dice + earlier.other if earlier else ())
    main = had & Counter(new.dice)
    renamed = Expedition(new.card, tuple(main.elements()), tuple((had - main).elements()))
    return replace(last, before=last.before.with_standing(replace(last.before.standing, expedition=renamed)))


def _spend(game: Game, dice: Dice) -> Game:
    """Puts dice in their banks, outside the steps of his turn."""
    return replace(game, earlier_tally=game.earlier_tally.after([Spend(dice)]))


def _go_on(game: Game) -> Game:
    if not game.mid_turn or game.last is None:
        return game
    turn = turns.proceed(game.turn, game.rules)
    game = replace(game, turn=turn, last=replace(game.last, steps=turn.steps))
    return game if game.needs else _close_turn(game)


def _close_turn(game: Game) -> Game:
    return replace(game, turn=replace(game.turn, hand=()), mid_turn=False, turns=game.turns + game.mid_turn)


def _remember(game: Game, entry: Entry) -> Game:
    return replace(game, last=game.last and replace(game.last, later=(*game.last.later, entry)))


def _keeping_taken_tribes(old: Game, replayed: Game) -> Game:
    """The player keeps a tribe that his die no longer visits, unless he turns out to have won it first."""
    newly_won = Counter(replayed.standing.pile) - Counter(old.standing.pile)
    kept = Counter(old.taken_by_player) - Counter(replayed.taken_by_player) - newly_won
    return replace(replayed, taken_by_player=(*replayed.taken_by_player, *kept.elements()))


def _replay(played: Played, before: Game, roll: Roll) -> Game:
    """Plays a turn again with another roll, reusing its answers and the entries that followed it."""
    game, answers = _roll(before, roll), list(played.answers)
    while game.mid_turn and (given := next((each for each in answers if each[0] is game.needs), None)):
        answers.remove(given)
        game = _answer(game, given[1])
    for entry in played.later:
        with suppress(RuleError, NotNowError):  # The new turn may have left it no place.
            game = apply(game, entry)
    return game
