"""Things that a player says in their own words. A model wrote them, without sight of the grammar or the examples."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mackenzie_engine.errors import RuleError
from mackenzie_engine.notation import read_card
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.pointing import pointed_at
from mackenzie_table.conversation.replies import Phrase
from mackenzie_table.hearing.phrases import ABOUT
from tests.voice.cases import Case

ROW = tuple(map(read_card, ("RR 3", "MMM bird", "RMM 6 t1")))
_WITH_ROWS_IN_VIEW = topics.NAME_AHEAD, topics.POOL, topics.YOUR_CARDS
SITUATIONS = ABOUT | {
    "nothing": replace(ABOUT["nothing"], commands=ABOUT["nothing"].commands + _WITH_ROWS_IN_VIEW),
    "row": replace(ABOUT["discovery"], answers=(*ABOUT["discovery"].answers, topics.POINTING)),
}


def wordings(name: str) -> Iterator[Case]:
    for line in (Path(__file__).parent / "wordings" / f"{name}.tsv").read_text(encoding="utf-8").splitlines():
        about, text, entry = line.split("\t")
        yield Case(text, about, entry or None, in_own_words=True)


def is_meant(case: Case, phrase: Phrase | None) -> bool:
    if phrase and case.about == "row":
        phrase = pointed_at(phrase, ROW)
    if phrase is None or case.entry is None:
        return phrase is None and case.entry is None
    if not case.in_own_words:
        return case.entry == phrase.entry
    return _as_labelled(case.entry) == _as_labelled(phrase.entry)


def _as_labelled(entry: str) -> str:
    """The writer gives a correction as its die, and leaves out a zero."""
    with suppress(RuleError):
        entry = str(read_card(entry))
    return entry.removeprefix("correct ").removesuffix(" t0")
