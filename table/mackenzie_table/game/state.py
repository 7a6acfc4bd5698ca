"""A game as a value, and what each entry makes of it. Nothing here touches a camera, a voice or a file."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from mackenzie_engine import turn as turns
from mackenzie_engine.cards import Card, Kind, choose
from mackenzie_engine.dice import Colour, in_order
from mackenzie_engine.errors import RuleError, WrongKindError
from mackenzie_engine.rules import Rules
from mackenzie_engine.score import Score, Totals, score
from mackenzie_engine.standing import Standing
from mackenzie_engine.steps import Step, Win
from mackenzie_table.game.entries import (
    Answer,
    Configure,
    Correct,
    Detail,
    End,
    Entry,
    His,
    Lost,
    Match,
    Roll,
    with_dice,
)
from mackenzie_table.game.refusals import NotNowError, Reason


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

    @property
    def standing(self) -> Standing:
        return self.turn.standing

    @property
    def needs(self) -> Kind | None:
        return None if self.dice_only or self.player or self.doubt else self.turn.needs

    @property
    def turn_number(self) -> int:
        """Of the turn that is going on, or else of the last."""
        return self.turns + (self.mid_turn or self.doubt is not None)

    @property
    def roll(self) -> Roll | None:
        """The one that is in doubt, or else the last."""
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
        """His and the player's."""
        player, points = self.player or Totals(), self.rules.tepee_points
        return score(self.totals, player, points, self.rules.handicap), score(player, self.totals, points)

    def with_standing(self, standing: Standing) -> "Game":
        return replace(self, turn=replace(self.turn, standing=standing))


def apply(game: Game, entry: Entry) -> Game:
    """Raises a RuleError or a NotNowError for an entry that cannot be."""
    if game.player and isinstance(entry, Roll | Answer | Correct | Lost | Configure):
        raise NotNowError(Reason.ENDED)
    match entry:
        case Roll():
            return _roll(game, entry)
        case Answer():
            return _answer(game, entry)
        case Correct(dice):
            if game.last is None:
                raise NotNowError(Reason.NO_TURN)
            game.last.before.standing.check_roll(dice)
            return _replay(
                game.last, game.last.before, replace(game.last.roll, dice=with_dice(game.last.roll.dice, dice))
            )
        case Lost() if game.last and just_won_claim(game):
            before = game.last.before
            return _replay(game.last, before.with_standing(replace(before.standing, claim=None)), game.last.roll)
        case Lost() | Match() | Configure():
            return _remember(_go_on(_amend(game, entry)), entry)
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
    if game.dice_only:
        turn = turns.Turn(
            replace(game.standing, expedition=None, claim=None), (), turns.by_rule(roll.dice, game.rules, roll.supply)
        )
    else:
        turn = turns.begin(game.standing, roll.dice, game.rules, roll.supply)
    known = game.pile_known and not game.dice_only
    return _go_on(
        replace(before, turn=turn, mid_turn=True, pile_known=known, his_totals=None, last=Played(before, roll))
    )


def _answer(game: Game, answer: Answer) -> Game:
    kind = game.needs
    if kind is None:
        raise NotNowError(Reason.NO_CARD_ASKED)
    for card in answer.cards:
        if card.kind is not kind:
            raise WrongKindError(card)
    slot = choose(answer.cards, game.rules.rarity) if answer.cards else None
    turn = game.turn if game.mid_turn else replace(game.turn, steps=())
    turn = turns.take(
        turn, None if slot is None else answer.cards[slot], slot if len(answer.cards) > 1 else None, game.rules
    )
    if game.mid_turn and game.last:
        return _go_on(replace(game, turn=turn, last=replace(game.last, answers=(*game.last.answers, (kind, answer)))))
    return _remember(replace(game, turn=turn), answer)


def _amend(game: Game, entry: Lost | Match | Configure) -> Game:
    match entry:
        case Configure(rules, dice_only):
            if game.mid_turn and game.turn.hand and dice_only:
                steps = game.turn.steps + turns.by_rule(game.turn.hand, replace(rules, reclaim=False), turns.Supply())
                unknown = replace(game.standing, expedition=None, claim=None)
                game = replace(game, turn=turns.Turn(unknown, (), steps), pile_known=False)
            return replace(game, rules=rules, dice_only=dice_only)
        case Match(standing, parts, reopens_row):
            matched = replace(game.standing, **{part: getattr(standing, part) for part in parts}).checked()
            if reopens_row:
                matched = replace(matched, empty_rows=matched.empty_rows - {Kind.DISCOVERY})
            matched.check_roll(game.turn.hand + (game.doubt.dice if game.doubt else ()))
            game = game.with_standing(matched)
            return replace(game, pile_known=True, his_totals=None) if "pile" in parts else game
    if game.standing.claim is None:
        raise NotNowError(Reason.NO_CLAIM)
    return game.with_standing(replace(game.standing, claim=None))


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


def _replay(played: Played, before: Game, roll: Roll) -> Game:
    """The rows were the same, so the answers that were given serve again."""
    game, answers = _roll(before, roll), list(played.answers)
    while game.mid_turn and (given := next((each for each in answers if each[0] is game.needs), None)):
        answers.remove(given)
        game = _answer(game, given[1])
    for entry in played.later:
        with suppress(RuleError, NotNowError):  # The new turn may have left it no place.
            game = apply(game, entry)
    return game
