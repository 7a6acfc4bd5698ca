"""What a run of rivers, mountains and bare numbers can mean.

A number can count the space after it (`2R 1M`), count the space before it (`R2 M1`), or be a card's points (`RRM 4`).
Spacing and grammar mostly tell which. Where they do not, every reading is returned.
"""

from dataclasses import replace
from itertools import pairwise

from mackenzie_engine.cards import Species
from mackenzie_engine.drafts import Draft, Reading, Spelling, Style
from mackenzie_engine.vocabulary import MAX_ROUTE, Role, Token, Tokens, at

_INITIALS = {"f": Species.FISH, "b": Species.BIRD, "m": Species.MAMMAL}


def cut_after_points(run: Tokens, one_card: bool) -> list[Tokens]:
    """Cuts a row without commas, like `RRM 4 RM 3`, wherever a number can only be a card's points."""
    pieces: list[Tokens] = [[]]
    for place, token in enumerate(run):
        piece = pieces[-1]
        piece.append(token)
        if token.role is not Role.NUMBER or at(run, place - 1).role is not Role.SPACE:
            continue
        count_follows = (at(run, place + 1).role, at(run, place + 2).role) == (Role.NUMBER, Role.SPACE)
        letters_follow = _is_in_group(run, place + 1) and not run[place + 1].glued
        may_be_count = piece[0].role is Role.NUMBER or _trails(run, place)
        if count_follows or (letters_follow and not may_be_count and not one_card):
            pieces.append([])
    return pieces


def readings_of(run: Tokens) -> list[Reading]:
    drafts = []
    doubtful = [place for place in range(len(run)) if _is_between_spaces(run, place) and not _is_count(run, place)]
    if doubtful or _has_trailing_counts(run):
        drafts.append([_counts_after(run)])
    if _ends_in_initial(run):
        drafts.append([_with_initial(run)])
    elif ends := _possible_card_ends(run, doubtful):
        cuts = [0, *(place + 1 for place in ends), len(run)]
        drafts.append([_counts_before(run[start:end]) for start, end in pairwise(cuts)])
    if _may_begin_with_points(run):
        drafts.append([_counts_before([*run[1:], run[0]])])
    drafts.append([_counts_before(run)])
    return [tuple(filter(None, reading)) for reading in drafts if all(reading)]


def may_begin_with_stray_number(run: Tokens) -> bool:
    """Whether the first number may belong to what went before, like the 4 in `RRM fish 4 RM 3`."""
    return run[0].role is Role.NUMBER and at(run, 1).role is Role.SPACE and not _fits_next(run, 0)


def _is_letter(token: Token) -> bool:
    return token.role is Role.SPACE and not token.is_word


def _is_in_group(run: Tokens, place: int) -> bool:
    """Whether a letter stands here that touches another, as in `RM`."""
    token = at(run, place)
    after = at(run, place + 1)
    touches_before = token.glued and _is_letter(at(run, place - 1))
    touches_after = after.glued and _is_letter(after)
    return _is_letter(token) and (touches_before or touches_after)


def _is_repeated(run: Tokens, place: int) -> bool:
    """Whether the next space is the same again. Who writes `RR` is not counting those rivers."""
    pair = at(run, place), at(run, place + 1)
    return all(token.role is Role.SPACE and not token.is_plural for token in pair) and pair[0].space == pair[1].space


def _is_between_spaces(run: Tokens, place: int) -> bool:
    roles = at(run, place - 1).role, run[place].role, at(run, place + 1).role
    return roles == (Role.SPACE, Role.NUMBER, Role.SPACE)


def _fits_next(run: Tokens, place: int) -> bool:
    """Whether the number is written like a count of the next space: `2R`, `2 rivers`, `1 river`."""
    after = run[place + 1]
    if after.is_word:
        return run[place].is_word or after.is_plural == (run[place].number != 1)
    return after.glued


def _trails(run: Tokens, place: int) -> bool:
    """Whether the number is written like a count of the space before it: `R2`, `rivers 2`."""
    before = at(run, place - 1)
    if run[place].role is not Role.NUMBER or before.role is not Role.SPACE or at(run, place - 2).role is Role.NUMBER:
        return False
    if before.is_word:
        return before.is_plural
    return run[place].glued and not _is_in_group(run, place - 1)


def _has_trailing_counts(run: Tokens) -> bool:
    places = range(len(run))
    return any(_trails(run, place) for place in places) and not any(_is_in_group(run, place) for place in places)


def _is_count(run: Tokens, place: int) -> bool:
    """Whether a number between two spaces surely counts the second."""
    number = run[place]
    after = run[place + 1]
    if run[0].role is Role.NUMBER:  # The first count shows how this person writes them.
        if after.is_word or after.glued:
            return True
        return not (number.glued or run[1].glued or _is_in_group(run, place + 1))
    if not _fits_next(run, place) or _trails(run, place):
        return False
    if after.is_word:
        # `Fluss 1 Berg 2` may be a list with a count after each word.
        may_be_list = run[place - 1].is_word and at(run, place + 2).role is Role.NUMBER
        return after.is_plural or number.is_word or not may_be_list
    return not number.glued and not (_is_in_group(run, place - 1) and _is_in_group(run, place + 1))


def _possible_card_ends(run: Tokens, doubtful: list[int]) -> list[int]:
    """`RR2M4` may be two cards, but who puts a space in `RR2M 4` would put one between two cards."""
    spaced = [place for place in doubtful if not (run[place].glued and run[place + 1].glued)]
    if spaced:
        return spaced
    has_groups_after = any(_is_in_group(run, place + 1) for place in doubtful)
    ends_squeezed = run[-1].role is Role.NUMBER and run[-1].glued
    return doubtful if has_groups_after or ends_squeezed else []


def _may_begin_with_points(run: Tokens) -> bool:
    """`4 RM` may, but `4 R`, `2RM` and `2 R 1 M` are counted."""
    if run[0].role is not Role.NUMBER or len(run) < 3 or any(token.role is Role.NUMBER for token in run[1:]):
        return False
    return _miscounts(run, 0) or not _fits_next(run, 0)


def _miscounts(run: Tokens, place: int) -> bool:
    """Whether the number stands before a repeated space, like the 4 in `4 RRM`."""
    return _is_repeated(run, place + 1) and (run[place + 2].glued or not _fits_next(run, place))


def _ends_in_initial(run: Tokens) -> bool:
    """In `RRM 4 b` the last letter may be short for a species."""
    last = len(run) - 1
    has_shape = run[last].text in _INITIALS and at(run, last - 1).role is Role.NUMBER and _is_in_group(run, last - 2)
    return has_shape and not run[last - 1].glued and sum(token.role is Role.NUMBER for token in run) == 1


def _with_initial(run: Tokens) -> Draft | None:
    draft = _counts_before(run[:-1])
    return draft and replace(draft, species=_INITIALS[run[-1].text])


def _counts_before(run: Tokens) -> Draft | None:
    """Reads `2R 1M 4`, and with it `RRM 4`."""
    points = None
    if run[-1].role is Role.NUMBER:
        points = run[-1].number
        run = run[:-1]
    counts = {}
    for place, token in enumerate(run):
        if token.role is Role.NUMBER:
            if at(run, place + 1).role is not Role.SPACE or _miscounts(run, place):
                return None
            counts[place + 1] = token.number
    return _draft(run, counts, points)


def _counts_after(run: Tokens) -> Draft | None:
    """Reads `R2 M1 4`."""
    if any(_is_repeated(run, place) for place in range(len(run))):
        return None
    points = None
    last = len(run) - 1
    if run[last].role is Role.NUMBER:
        set_apart = not run[last].glued and any(token.role is Role.NUMBER and token.glued for token in run)
        if set_apart or at(run, last - 1).role is Role.NUMBER:
            points = run[last].number
            run = run[:last]
    counts = {}
    for place, token in enumerate(run):
        if token.role is Role.NUMBER:
            ends_group = _is_in_group(run, place - 1) and not (token.glued and at(run, place + 1).glued)
            if at(run, place - 1).role is not Role.SPACE or ends_group:
                return None
            counts[place - 1] = token.number
    if len({run[place + 1].glued for place in counts}) > 1:  # In `R4 M 5 R2` the 5 is something else.
        return None
    return _draft(run, counts, points)


def _draft(run: Tokens, counts: dict[int, int], points: int | None) -> Draft | None:
    """`counts` tells how often the space at a place in the run is meant."""
    places_by_route: list[list[int]] = [[]]
    for place, token in enumerate(run):
        if token.role is Role.OR:
            places_by_route.append([])
        elif token.role is Role.SPACE:
            places_by_route[-1].append(place)
    if not all(places_by_route):
        return None
    # One space too many is enough to have the route refused.
    routes = tuple(
        "".join(run[place].space * min(counts.get(place, 1), MAX_ROUTE + 1) for place in places)
        for places in places_by_route
    )
    return Draft(
        routes=routes,
        points=points,
        first_spelling=_spelling(run, places_by_route[0], counts),
        last_spelling=_spelling(run, places_by_route[-1], counts),
    )


def _spelling(run: Tokens, places: list[int], counts: dict[int, int]) -> Spelling:
    is_counted = any(place in counts for place in places)
    style = Style.COUNTED_LETTERS if is_counted else Style.LETTERS
    if all(run[place].is_word for place in places):
        style = Style.WORDS
    is_mixed = len({run[place].space for place in places}) > 1
    return Spelling(style, is_mixed, is_counted)
