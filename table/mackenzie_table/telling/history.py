"""The record of past games, as tables, plots and lines that every view draws in its own way."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mackenzie_engine.dice import Face
from mackenzie_engine.rules import LEVELS
from mackenzie_table.game import past
from mackenzie_table.game.past import PastGame
from mackenzie_table.game.race import Race
from mackenzie_table.game.records import Result
from mackenzie_table.game.state import Game
from mackenzie_table.telling import levels, moves, race
from mackenzie_table.telling.language import _, _n
from mackenzie_table.telling.names import dice_names, joined, name, sentence

_GAMES_PLOTTED = 40


@dataclass(frozen=True)
class Figures:
    head: Sequence[str]
    """For every column but the first, which names the row."""
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Plot:
    scores: Sequence[tuple[int | None, int | None]]
    """His and the player's, where they are known."""
    caption: str


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str]


Block = str | Figures | Plot | Section


def overview(results: Sequence[Result]) -> list[Block]:
    if not results:
        return [_("No game has ended yet.")]
    scores = [(each.mackenzie, each.player) for each in results[-_GAMES_PLOTTED:]]
    return [
        _summary(results),
        _by_level(results),
        Plot(scores, _("Both scores, the oldest game first")),
        *_dice(results),
    ]


def describe(result: Result) -> str:
    line = _(
        "{date}  MacKenzie {his:3}  you {player:3}  turns {turns:2}",
        date=result.date,
        his=result.mackenzie,
        player=result.player,
        turns=result.turns,
    )
    return f"{line}  {_level_of(result)}" if result.level else line


def one_game(opened: PastGame) -> list[Block]:
    game = opened.game
    if game is None:
        return [describe(opened.result), _("Only the result of this game was kept.")]
    turns = past.turns_of(game)
    blocks: list[Block] = [describe(opened.result), levels.described(game.rules)]
    blocks += [Figures(race.heads(), race.rows(Race.of(game)))]
    blocks += [Plot([_totals(after) for _played, after in turns], _("Both scores, turn by turn"))] if turns else []
    if turns and (opening := turns[0][0].before.turn.steps):
        blocks.append(Section(_("Set-up"), moves.instructions(opening, game.rules)))
    for played, after in turns:
        title = _("Turn {number}: {dice}", number=played.before.turns + 1, dice=dice_names(played.roll.dice))
        standing = ", ".join(f"{who} {total}" for who, total, *_parts in race.rows(Race.of(after)))
        blocks.append(
            Section(
                f"{title} ({standing})" if standing else title, moves.instructions(played.steps, played.before.rules)
            )
        )
    return blocks


def _totals(game: Game) -> tuple[int | None, int | None]:
    """A side whose tepees may bring either place has the lesser."""
    now = Race.of(game)
    his, yours = (min((each.total for each in scores), default=None) for scores in (now.his_scores, now.your_scores))
    return his, yours


def _summary(results: Sequence[Result]) -> str:
    won, lost = (sum(each.outcome == outcome for each in results) for outcome in (1, -1))
    count = len(past.streak(results))
    streaks = {
        1: _n("You won the last game.", "You have won {count} in a row.", count),
        -1: _n("You lost the last game.", "You have lost {count} in a row.", count),
        0: _n("The last game was a draw.", "The last {count} were draws.", count),
    }
    games = _("Games: {count}. Won: {won}. Lost: {lost}.", count=len(results), won=won, lost=lost)
    return f"{games} {streaks[results[-1].outcome]}"


def _level_of(result: Result) -> str:
    return levels.level_name(result.level, result.own_rules) if result.level else _("Before there were levels")


def _by_level(results: Sequence[Result]) -> Figures:
    groups, places = defaultdict[str, list[Result]](list), {level: place for place, level in enumerate(LEVELS)}
    for result in sorted(results, key=lambda each: (places.get(each.level or "", len(places)), each.own_rules)):
        groups[_level_of(result)].append(result)
    rows = [
        [level, *map(str, (len(games), sum(each.outcome > 0 for each in games), max(each.player for each in games)))]
        for level, games in groups.items()
    ]
    return Figures([_("Games"), _("Won"), _("Your best")], rows)


def _dice(results: Sequence[Result]) -> list[Block]:
    rolled = past.faces_rolled(results)
    if not any(rolled.values()):
        return []
    rows = [[sentence(name(face)), *(str(faces[face]) for faces in rolled.values())] for face in Face]
    verdict = _("Fair dice could well have rolled this.")
    if odd := [name(colour) for colour, faces in rolled.items() if past.is_odd(faces)]:
        verdict = _("Odd, or misread: {colours}. Fair dice look so in one record of a thousand.", colours=joined(odd))
    elif any(faces.total() < past.FEWEST_ROLLS for faces in rolled.values()):
        verdict = _("That is too few throws to judge the dice.")
    sides = _("Thrown with real dice, which have two sides each of footprints and journals, and one of the others.")
    return [Figures([sentence(name(colour)) for colour in rolled], rows), f"{sides} {verdict}"]
