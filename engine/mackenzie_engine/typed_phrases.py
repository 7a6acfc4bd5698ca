"""Groups typed words into phrases: a run of routes, `4 points`, `a bird`, `t2`, `wary`."""

from collections.abc import Iterator
from dataclasses import dataclass

from mackenzie_engine.drafts import Draft, Reading
from mackenzie_engine.typed_routes import cut_after_points, may_begin_with_stray_number, readings_of
from mackenzie_engine.vocabulary import SPECIES_WORDS, Role, Tokens, at

_SEPARATORS = Role.AND, Role.COMMA, Role.SEMICOLON
_IN_ROUTES = Role.SPACE, Role.OR, Role.NUMBER
_TRIBES_BY_SPACES = {"1": Draft(wary=False), "2": Draft(wary=True)}


@dataclass(frozen=True)
class TypedPhrase:
    separator: Role | None
    """The comma, semicolon or `and` before it, if there is one."""
    readings: list[Reading]
    """Its possible parses. There are none if it makes no sense."""


def phrases_of(tokens: Tokens, one_card: bool) -> Iterator[TypedPhrase]:
    for separator, clause in _clauses(tokens):
        for index, readings in enumerate(_read_clause(clause, one_card)):
            yield TypedPhrase(None if index else separator, readings)


def _clauses(tokens: Tokens) -> Iterator[tuple[Role, Tokens]]:
    """Splits at separators. Yields each clause with the separator before it."""
    separator = Role.SEMICOLON
    clause: Tokens = []
    for index, token in enumerate(tokens):
        if token.role is Role.COMMA and at(tokens, index + 1).role is Role.OR:
            continue
        if token.role not in _SEPARATORS:
            clause.append(token)
        elif clause:
            yield separator, clause
            separator = token.role
            clause = []
        elif separator is not Role.SEMICOLON:  # In `, and` the last one counts.
            separator = token.role
    if clause:
        yield separator, clause


def _read_clause(clause: Tokens, one_card: bool) -> Iterator[list[Reading]]:
    """The readings of each phrase in turn. Details come out first, with their numbers, and routes are what is left."""
    may_be_tribe = _may_be_tribe(clause)
    start = index = 0  # The tokens from `start` up to `index` are a run of routes.
    while index < len(clause):
        if detail := _detail(clause, index):
            length, drafts = detail
            yield from _read_run(clause[start:index], start > 0, may_be_tribe, one_card)
            yield [(draft,) for draft in drafts]
            start = index = index + length
        else:
            index += 1
    yield from _read_run(clause[start:], start > 0, may_be_tribe, one_card)


def _may_be_tribe(clause: Tokens) -> bool:
    """Whether the clause may be a tribe that is given by its number of spaces, like `2` or `2 t3`."""
    return len(clause) <= 3 and all(token.role in (Role.NUMBER, Role.TEPEES) for token in clause)


def _read_run(run: Tokens, after_detail: bool, may_be_tribe: bool, one_card: bool) -> Iterator[list[Reading]]:
    if len(run) == 1 and run[0].role is Role.NUMBER:
        points = Draft(points=run[0].number, is_bare_number=True)
        tribe = _TRIBES_BY_SPACES.get(run[0].text) if may_be_tribe else None
        yield [(points,), (tribe,)] if tribe else [(points,)]
    elif run:
        first, *others = cut_after_points(run, one_card)
        readings = readings_of(first)
        if after_detail and may_begin_with_stray_number(first):
            readings = [(Draft(points=first[0].number), *rest) for rest in readings_of(first[1:])] + readings
        yield readings
        yield from map(readings_of, others)


def _detail(clause: Tokens, index: int) -> tuple[int, list[Draft]] | None:
    """The attitude or detail that begins here: how many tokens it takes, and what it can mean."""
    token = clause[index]
    after = at(clause, index + 1)
    match token.role, after.role:
        case Role.FRIENDLY | Role.WARY, _:
            return 1, [Draft(wary=token.role is Role.WARY)]
        case Role.SPECIES, _:
            return 1, [Draft(species=SPECIES_WORDS[token.text])]
        case Role.NUMBER, Role.SPECIES:
            return _counted_species(clause, index)
        case Role.NUMBER, Role.POINTS:
            return 2, [Draft(points=token.number)]
        case Role.POINTS, Role.NUMBER:
            return 2, [Draft(points=after.number)]
        case Role.NUMBER, Role.TEPEES if after.is_word and not _has_number_after(clause, index + 1):
            drafts = [Draft(tepees=token.number)]
            if token.number > 1 and not after.is_plural:  # `RRM 4 tepee`
                drafts.append(Draft(points=token.number, tepees=1))
            return 2, drafts
        case Role.TEPEES, Role.NUMBER:
            return 2, [Draft(tepees=after.number)]
    return None if token.role in _IN_ROUTES else (1, [])


def _counted_species(clause: Tokens, index: int) -> tuple[int, list[Draft]] | None:
    """`a bird` is only a bird. In `RRM 1 bird` the number is the points, and in `RRM, 1 bird` it may be."""
    number = clause[index]
    species = SPECIES_WORDS[clause[index + 1].text]
    if number.is_word and number.number == 0:
        return 2, []
    if number.number != 1:
        return None
    if number.is_word:
        return 2, [Draft(species=species)]
    if index == 0 or clause[index - 1].role in (Role.POINTS, Role.NUMBER):
        is_after_other_detail = at(clause, index - 2).role is Role.TEPEES
        alone = [] if is_after_other_detail else [Draft(species=species)]
        return 2, [Draft(points=1, species=species), *alone]
    return None


def _has_number_after(clause: Tokens, index: int) -> bool:
    """Whether the tepees' number follows their word, as in `RRM 4 tepees 2` but not in `RRM 2 tepees 4 points`."""
    if at(clause, index + 1).role is not Role.NUMBER:
        return False
    has_points_already = at(clause, index - 2).role in (Role.NUMBER, Role.POINTS)
    following = at(clause, index + 2)
    counts_a_space = following.role is Role.SPACE and (following.is_word or following.glued)
    return not (has_points_already or counts_a_space or following.role is Role.POINTS)
