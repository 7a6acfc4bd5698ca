"""Picks the cards, dice and sums out of a sentence, applies the speaker's corrections, and words them plainly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mackenzie_engine.cards import Species
from mackenzie_engine.dice import HIS_DICE, Colour, Face
from mackenzie_table.hearing.lexicon import Term

SORTS = {
    **dict.fromkeys(("river", "mountain"), "stretch"),
    **dict.fromkeys(("friendly", "wary"), "attitude"),
    **dict.fromkeys(("first", "second", "middle", "third", "last"), "place"),
    **dict.fromkeys((*Species, "species"), "species"),
    **dict.fromkeys(Colour, "colour"),
    **dict.fromkeys(Face, "face"),
    **{kind: kind for kind in ("points", "tepees")},
}
"""The kinds of term that name a thing. A correction replaces a thing of the same sort."""
_JOINTS = {"or": "or", "rest": "colour", "same": "same"}
_COUNTED = "stretch", "points", "tepees", "species", "face", "colour"
_CARD_ORDER = "attitude", "stretch", "points", "species", "tepees"
_REACH = 3
"""A "not" reaches over so many other words."""


@dataclass(frozen=True)
class Thing:
    kind: str
    """Empty for a number by itself."""
    count: int | None = None

    @property
    def sort(self) -> str:
        return SORTS.get(self.kind) or _JOINTS.get(self.kind, "")

    def __str__(self) -> str:
        return f"{'' if self.count is None else self.count} {self.kind}".strip()


def things_in(terms: Sequence[Term]) -> list[Thing]:
    """In the order of saying, as they stand after all corrections."""
    first, *corrections = ([*_things(clause)] for clause in _clauses(terms))
    for correction in filter(None, corrections):
        first = _corrected(first, correction)
    return first


def _clauses(terms: Sequence[Term]) -> Iterator[list[Term]]:
    """Splits at each "no" or "I mean". The "no" of "no tepees" is a count."""
    clause: list[Term] = []
    for term, following in zip(terms, [*terms[1:], Term("", ())], strict=False):
        is_count = not term.ends_clause and SORTS.get(following.kind) in ("tepees", "points", "species")
        if term.kind == "no" and is_count:
            clause.append(replace(term, kind="not"))
        elif term.kind in ("no", "fix"):
            yield clause
            clause = []
        else:
            clause.append(term)
    yield clause


def _things(terms: list[Term]) -> Iterator[Thing]:
    denied_until = -1
    for at, term in enumerate(terms):
        if term.kind == "not":
            denied_until = -1 if term.ends_clause else at + _REACH + 1
        elif thing := _thing_at(terms, at):
            if at > denied_until:
                yield thing
            elif thing.kind in ("tepees", "points") and (thing.count or 1) == 1:
                yield Thing(thing.kind, 0)
            denied_until = -1


def _thing_at(terms: list[Term], at: int) -> Thing | None:
    kind = terms[at].kind
    if kind in SORTS or kind in _JOINTS:
        counts = (int(terms[each].kind) for each in range(max(at - _REACH, 0), at) if _counted_at(terms, each) == at)
        return Thing(kind, next(counts, None))
    if not kind.isdecimal() or _counted_at(terms, at) is not None:
        return None
    is_article = kind == "1" and at + 1 < len(terms) and not terms[at].ends_clause
    if not is_article and any(each.kind == "worth" for each in terms[max(at - 2, 0) : at]):
        return Thing("points", int(kind))
    is_pronoun = kind == "1" and at > 0 and not terms[at - 1].ends_clause  # As in "the bird one".
    return None if is_pronoun or is_article else Thing("", int(kind))


def _counted_at(terms: list[Term], at: int) -> int | None:
    """Where the thing stands that this term counts, as "two" does in "two more rivers"."""
    if not terms[at].kind.isdecimal():
        return None
    for later in range(at + 1, min(at + (2 if terms[at].kind == "1" else _REACH + 1), len(terms))):
        if kind := terms[later].kind:
            return later if SORTS.get(kind) in _COUNTED else None
    return None


def _corrected(old: list[Thing], new: list[Thing]) -> list[Thing]:
    """The correction overwrites the things that it is most like, the later the likelier. Its rest is added."""
    if not new[0].kind:
        counted = [at for at, thing in enumerate(old) if thing.count is not None or thing.kind == "tepees"]
        at = counted[-1] if counted else len(old)
        return [*old[:at], replace((*old, new[0])[at], count=new[0].count), *old[at + 1 :], *new[1:]]

    def overlap(start: int) -> list[tuple[Thing, Thing]]:
        pairs = list(zip(old[start:], new, strict=False))
        return pairs[: next((at for at, (one, other) in enumerate(pairs) if not _may_replace(other, one)), len(pairs))]

    def likeness(start: int) -> tuple[int, int, int]:
        return sum(one.kind == other.kind for one, other in overlap(start)), len(overlap(start)), start

    start = max(range(len(old) + 1), key=likeness)
    merged = [replace(other, count=one.count) if other.count is None else other for one, other in overlap(start)]
    kept = [thing for thing in old[start + len(merged) :] if not _is_restated(thing, new[len(merged) :])]
    return [*old[:start], *merged, *new[len(merged) :], *kept]


def _may_replace(new: Thing, old: Thing) -> bool:
    return new.sort == old.sort or (not old.kind and new.count is not None)


def _is_restated(thing: Thing, later: list[Thing]) -> bool:
    return any(thing.sort == each.sort for each in later) and thing.sort not in ("colour", "face")


def plain_wordings(things: list[Thing]) -> list[str]:
    """The ways to put the things in the grammar's words, the likeliest first."""
    sorts = {thing.sort for thing in things}
    if "face" in sorts:
        return _dice([thing for thing in things if thing.sort in ("colour", "face", "same")])
    if "colour" in sorts:
        return [" ".join(str(thing) for thing in things if thing.sort == "colour")]
    things = [thing for thing in things if thing.sort not in ("same", "colour")]
    if sorts & {"stretch", "attitude"}:
        return [_card([thing for thing in things if thing.sort != "place"])]
    named = [thing for thing in things if thing.kind != "or"]
    sums = sorted(named, key=lambda thing: thing.kind not in ("points", ""))
    return [" ".join(map(str, sums)), "the one with " + " ".join(map(str, named))]


def _card(things: list[Thing]) -> str:
    """One card is put in order. A row is left as it was said."""
    lacking = "tepees" if any(thing.sort == "attitude" for thing in things) else "points"
    things = [thing if thing.kind else replace(thing, kind=lacking) for thing in things]
    stretches = [at for at, thing in enumerate(things) if thing.sort == "stretch"] or [0]
    things = [thing for at, thing in enumerate(things) if thing.kind != "or" or stretches[0] < at < stretches[-1]]
    once = [thing.sort for thing in things if thing.sort not in ("stretch", "or")]
    if len(once) == len(set(once)):
        things.sort(key=lambda thing: _CARD_ORDER.index("stretch" if thing.kind == "or" else thing.sort))
    return " ".join(f"1 {thing}" if thing == Thing("tepees") else str(thing) for thing in things)


def _dice(things: list[Thing]) -> list[str]:
    """Colours and faces take turns, whichever comes first. Several colours in a row share a face."""
    colours: list[str] = []
    faces: list[Thing] = []
    shown: dict[str, str] = {}
    for at, thing in enumerate(things):
        if thing.kind == "same":
            faces = faces or [Thing(face) for face in list(shown.values())[-1:] if colours]
        elif thing.sort == "face":
            faces.append(thing)
        else:
            colours.append(thing.kind)
        if colours and faces and not _is_shared(things, at):
            for colour in colours:
                others = [each for each in HIS_DICE if each not in shown]
                if colour in shown:
                    return []
                shown |= dict.fromkeys(others if colour == "rest" else [colour], faces[0].kind)
            colours, faces = [], faces[1:]
    if shown:
        is_whole = not (faces or set(colours) - {"rest"})
        return [" ".join(map((" is " if len(shown) == 1 else " ").join, shown.items()))] * is_whole
    if [face.count for face in faces] == [len(HIS_DICE)]:
        return [f"all {faces[0].kind}"]
    return [" ".join(face.kind for face in faces)] * all((face.count or 1) == 1 for face in faces)


def _is_shared(things: list[Thing], at: int) -> bool:
    """Whether the next colour has this one's face too, as in "footprints on red and grey, and blue is a journal"."""
    if [thing.sort for thing in things[at : at + 2]] != ["colour", "colour"]:
        return False
    later = [thing.sort for thing in things[at + 1 :]]
    return later.count("colour") > later.count("face") + later.count("same")
