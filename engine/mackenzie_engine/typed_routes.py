"""Parses a run of tokens for rivers, mountains and bare numbers. A space here is one river or mountain of a route.

A number can count the space after it (`2R 1M`), count the space before it (`R2 M1`), or be a card's points (`RRM 4`).
Blanks and plurals mostly tell which. Where they do not, every reading is returned.
"""

from dataclasses import replace
from itertools import pairwise

from mackenzie_engine.cards import Species
from mackenzie_engine.drafts import Draft, Reading, Spelling
from mackenzie_engine.vocabulary import MAX_ROUTE, Role, Token, Tokens, at

_INITIALS = {"f": Species.FISH, "b": Species.BIRD, "m": Species.MAMMAL}


def cut_after_points(run: Tokens, one_card: bool) -> list[Tokens]:
    """Cuts a row without commas, like `RRM 4 RM 3`, wherever a number can only be a card's points."""
    pieces: list[Tokens] = [[]]
    for index, token in enumerate(run):
        piece = pieces[-1]
        piece.append(token)
        if token.role is not Role.NUMBER or at(run, index - 1).role is not Role.SPACE:
            continue
        count_follows = (at(run, index + 1).role, at(run, index + 2).role) == (Role.NUMBER, Role.SPACE)
        letters_follow = _is_in_group(run, index + 1) and not run[index + 1].glued
        may_be_count = piece[0].role is Role.NUMBER or _counts_previous(run, index)
        if count_follows or (letters_follow and not may_be_count and not one_card):
            pieces.append([])
    return pieces


def readings_of(run: Tokens) -> list[Reading]:
    drafts = []
    doubtful = [index for index in range(len(run)) if _is_between_spaces(run, index) and not _is_count(run, index)]
    has_groups = any(_is_in_group(run, index) for index in range(len(run)))
    if doubtful or (not has_groups and any(_counts_previous(run, index) for index in range(len(run)))):
        drafts.append([_read_trailing_counts(run)])
    if _ends_in_initial(run):
        draft = _read_leading_counts(run[:-1])
        drafts.append([draft and replace(draft, species=_INITIALS[run[-1].text])])
    elif ends := _possible_card_ends(run, doubtful):
        cuts = [0, *(index + 1 for index in ends), len(run)]
        drafts.append([_read_leading_counts(run[start:end]) for start, end in pairwise(cuts)])
    if _may_begin_with_points(run):
        drafts.append([_read_leading_counts([*run[1:], run[0]])])
    drafts.append([_read_leading_counts(run)])
    return [tuple(filter(None, reading)) for reading in drafts if all(reading)]


def may_begin_with_stray_number(run: Tokens) -> bool:
    """Whether the first number may belong to what went before, like the 4 in `RRM fish 4 RM 3`."""
    return run[0].role is Role.NUMBER and at(run, 1).role is Role.SPACE and not _counts_next(run, 0)


def _is_letter(token: Token) -> bool:
    return token.role is Role.SPACE and not token.is_word


def _is_in_group(run: Tokens, index: int) -> bool:
    """Whether a letter stands here that touches another, as in `RM`."""
    token = at(run, index)
    after = at(run, index + 1)
    touches_before = token.glued and _is_letter(at(run, index - 1))
    touches_after = after.glued and _is_letter(after)
    return _is_letter(token) and (touches_before or touches_after)


def _is_repeated(run: Tokens, index: int) -> bool:
    """Whether the next space is the same again, as in `RR`. Such spaces are spelled out, so no number counts them."""
    pair = at(run, index), at(run, index + 1)
    return all(token.role is Role.SPACE and not token.is_plural for token in pair) and pair[0].space == pair[1].space


def _is_between_spaces(run: Tokens, index: int) -> bool:
    roles = at(run, index - 1).role, run[index].role, at(run, index + 1).role
    return roles == (Role.SPACE, Role.NUMBER, Role.SPACE)


def _counts_next(run: Tokens, index: int) -> bool:
    """Whether the number is written like a count of the next space: `2R`, `2 rivers`, `1 river`."""
    after = run[index + 1]
    if after.is_word:
        return run[index].is_word or after.is_plural == (run[index].number != 1)
    return after.glued


def _counts_previous(run: Tokens, index: int) -> bool:
    """Whether the number is written like a count of the space before it: `R2`, `rivers 2`."""
    before = at(run, index - 1)
    if run[index].role is not Role.NUMBER or before.role is not Role.SPACE or at(run, index - 2).role is Role.NUMBER:
        return False
    if before.is_word:
        return before.is_plural
    return run[index].glued and not _is_in_group(run, index - 1)


def _is_count(run: Tokens, index: int) -> bool:
    """Whether a number between two spaces surely counts the second."""
    number = run[index]
    after = run[index + 1]
    if run[0].role is Role.NUMBER:  # The first count shows how this person writes them.
        if after.is_word or after.glued:
            return True
        return not (number.glued or run[1].glued or _is_in_group(run, index + 1))
    if not _counts_next(run, index) or _counts_previous(run, index):
        return False
    if after.is_word:
        # `Fluss 1 Berg 2` may be a list with a count after each word.
        may_be_list = run[index - 1].is_word and at(run, index + 2).role is Role.NUMBER
        return after.is_plural or number.is_word or not may_be_list
    return not number.glued and not (_is_in_group(run, index - 1) and _is_in_group(run, index + 1))


def _possible_card_ends(run: Tokens, doubtful: list[int]) -> list[int]:
    """The doubtful numbers that may end a card. `RR2M4` may be two cards; in `RR2M 4` a blank would part them."""
    spaced = [index for index in doubtful if not (run[index].glued and run[index + 1].glued)]
    if spaced:
        return spaced
    has_groups_after = any(_is_in_group(run, index + 1) for index in doubtful)
    ends_squeezed = run[-1].role is Role.NUMBER and run[-1].glued
    return doubtful if has_groups_after or ends_squeezed else []


def _may_begin_with_points(run: Tokens) -> bool:
    """Whether the first number may be the points, as in `4 RM`. In `4 R`, `2RM` and `2 R 1 M` it is a count."""
    if run[0].role is not Role.NUMBER or len(run) < 3 or any(token.role is Role.NUMBER for token in run[1:]):
        return False
    return _precedes_repeat(run, 0) or not _counts_next(run, 0)


def _precedes_repeat(run: Tokens, index: int) -> bool:
    """Whether the number stands before a repeated space, like the 4 in `4 RRM`."""
    return _is_repeated(run, index + 1) and (run[index + 2].glued or not _counts_next(run, index))


def _ends_in_initial(run: Tokens) -> bool:
    """In `RRM 4 b` the last letter may be short for a species."""
    last = len(run) - 1
    has_shape = run[last].text in _INITIALS and at(run, last - 1).role is Role.NUMBER and _is_in_group(run, last - 2)
    return has_shape and not run[last - 1].glued and sum(token.role is Role.NUMBER for token in run) == 1


def _read_leading_counts(run: Tokens) -> Draft | None:
    """Reads `2R 1M 4`, and with it `RRM 4`."""
    points = None
    if run[-1].role is Role.NUMBER:
        points = run[-1].number
        run = run[:-1]
    counts = {}
    for index, token in enumerate(run):
        if token.role is Role.NUMBER:
            if at(run, index + 1).role is not Role.SPACE or _precedes_repeat(run, index):
                return None
            counts[index + 1] = token.number
    return _draft(run, counts, points)


def _read_trailing_counts(run: Tokens) -> Draft | None:
    """Reads `R2 M1 4`."""
    if any(_is_repeated(run, index) for index in range(len(run))):
        return None
    points = None
    last = len(run) - 1
    if run[last].role is Role.NUMBER:
        set_apart = not run[last].glued and any(token.role is Role.NUMBER and token.glued for token in run)
        if set_apart or at(run, last - 1).role is Role.NUMBER:
            points = run[last].number
            run = run[:last]
    counts = {}
    for index, token in enumerate(run):
        if token.role is Role.NUMBER:
            ends_group = _is_in_group(run, index - 1) and not (token.glued and at(run, index + 1).glued)
            if at(run, index - 1).role is not Role.SPACE or ends_group:
                return None
            counts[index - 1] = token.number
    if len({run[index + 1].glued for index in counts}) > 1:  # In `R4 M 5 R2` the 5 is something else.
        return None
    return _draft(run, counts, points)


def _draft(run: Tokens, counts: dict[int, int], points: int | None) -> Draft | None:
    """`counts` tells how often the space at an index in the run is meant."""
    indices_by_route: list[list[int]] = [[]]
    for index, token in enumerate(run):
        if token.role is Role.OR:
            indices_by_route.append([])
        elif token.role is Role.SPACE:
            indices_by_route[-1].append(index)
    if not all(indices_by_route):
        return None
    # Counts are capped just above the limit, which is enough to have the route refused later.
    routes = tuple(
        "".join(run[index].space * min(counts.get(index, 1), MAX_ROUTE + 1) for index in indices)
        for indices in indices_by_route
    )
    first, last = (_spelling(run, indices_by_route[end], counts) for end in (0, -1))
    return Draft(routes, points=points, first_spelling=first, last_spelling=last)


def _spelling(run: Tokens, indices: list[int], counts: dict[int, int]) -> Spelling:
    return Spelling(
        in_words=all(run[index].is_word for index in indices),
        is_mixed=len({run[index].space for index in indices}) > 1,
        is_counted=any(index in counts for index in indices),
    )
