"""Puts a player's own words into a set phrase of the English grammar, which knows what is on offer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from mackenzie_table.hearing.intents import Intents
from mackenzie_table.hearing.lexicon import NAME, Lexicon, Term, lexicon_of, words_of
from mackenzie_table.hearing.meanings import meaning_of
from mackenzie_table.hearing.things import SORTS, plain_wordings, things_in
from mackenzie_voice.grammar import GrammarState
from mackenzie_voice.matching import Interpretation

_LIKELY, _SURE, _CERTAIN = 0.4, 0.68, 0.9
"""The probability of a set phrase: to be asked about, to be acted on, and for that if it is grave or lacks his name."""
_MANY_THINGS = 3
"""A sentence with so many is about them, whatever else it says."""
_THINGS = "…"
_MOST_WORDS_BESIDE, _MOST_WORDS_A_THING, _MOST_WORDS_BESIDE_YES = 6, 4, 4
"""An answer that lacks his name is no longer than this."""
_LONGEST_LEAD_IN = 3
"""His name calls him after no more words than this, or at the very end. Elsewhere he is only talked about."""


class _Sentence:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        said = [*lexicon.terms(text)]
        self.terms = [term for term in said if term.kind != NAME]
        self.is_named = any(term.kind == NAME for term in [*said[: _LONGEST_LEAD_IN + 1], *said[-1:]])
        self.things = things_in(self.terms)
        self.named_things = [thing for thing in self.things if thing.kind in SORTS and thing.sort != "place"]
        self._strange = sum(not term.kind and term.words[0] not in lexicon.common for term in self.terms)
        self._plurals = {term.kind for term in self.terms if term.words[0] in lexicon.plurals}

    @property
    def is_about_things(self) -> bool:
        """Whether cards, dice or sums make up enough of it to tell it from other talk."""
        count = sum(thing.kind in SORTS for thing in self.things)
        is_short = len(self.terms) <= _MOST_WORDS_BESIDE + _MOST_WORDS_A_THING * count
        return is_short and self._strange < count + any((thing.count or 0) > 1 for thing in self.named_things)

    @property
    def is_complete(self) -> bool:
        """A number that counts nothing, or a plural with no number, shows that a word was misheard."""
        has_counts = all(thing.count is not None for thing in self.things if thing.kind in self._plurals)
        return has_counts and all(thing.kind for thing in self.things[:-1]) and self._strange <= len(self.named_things)

    def slot(self) -> str:
        """The place in "the second card is …", if any."""
        places = (one for one, other in pairwise(self.terms) if other.kind == "card" or other.words == ("one",))
        return next((term.kind for term in places if SORTS.get(term.kind) == "place"), "")

    def yes_or_no(self) -> str | None:
        """The last word on it counts, and "okay" only if there is no other."""
        others = [term for term in self.terms if term.kind not in ("yes", "okay", "no", "not", "fix")]
        is_plain = len(others) <= _MOST_WORDS_BESIDE_YES and all(term.kind != "nothing" for term in others)
        if self.named_things or self._strange or not is_plain:
            return None
        answer, is_denied = None, False
        for term in self.terms:
            if term.kind in ("no", "not"):
                answer, is_denied = "no", term.kind == "not"
            elif not is_denied and (term.kind == "yes" or (term.kind == "okay" and answer is None)):
                answer = "yes"
            is_denied &= not term.ends_clause
        return answer


class Paraphraser:
    def __init__(self, start: GrammarState, language: str) -> None:
        self._start, self._asks_yes_or_no = start, bool(start.after("yes").meanings)
        self._lexicon, self._intents = lexicon_of(language), _intents_of(language)

    def read(self, text: str) -> Interpretation:
        sentence = _Sentence(text, self._lexicon)
        reading = Interpretation(None, sentence.is_named, bool(sentence.named_things) and sentence.is_about_things)
        for phrase, chance in self._set_phrases(sentence):
            state = self._start.after(*["mackenzie"] * sentence.is_named, *words_of(phrase))
            for tags in sorted(state.meanings, key=state.meanings.__getitem__):
                if meaning := meaning_of(tags):
                    is_sure = chance >= (_CERTAIN if meaning.grave else _SURE)
                    return replace(reading, meaning=replace(meaning, trusted=meaning.trusted and is_sure))
        return reading

    def _set_phrases(self, sentence: _Sentence) -> Iterator[tuple[str, float]]:
        """What the sentence may stand for, the likeliest first, each with its probability."""
        best, chance = self._intents.likeliest(_gist(sentence.terms, self._lexicon))
        named, is_likely = sentence.named_things, chance >= (_LIKELY if sentence.is_named else _CERTAIN)
        if is_likely and best and _THINGS not in best and len(named) < _MANY_THINGS and sentence.terms:
            yield best, chance
        # Unasked, a "no" takes something back. Talk is full of words like it.
        if (self._asks_yes_or_no or sentence.is_named) and (answer := sentence.yes_or_no()):
            yield answer, 1
        is_about_them = _THINGS in best or len(named) > 1 or not is_likely
        if is_about_them and (sentence.is_about_things or (sentence.is_named and named)):
            frames = {best: chance} if is_likely and _THINGS in best.removeprefix(_THINGS) else {}
            for frame, its_chance in (frames | {f"{sentence.slot()} {_THINGS}": 1, _THINGS: 1}).items():
                for wording in plain_wordings(sentence.things):
                    yield frame.replace(_THINGS, wording), its_chance * sentence.is_complete


@cache
def _intents_of(language: str) -> Intents:
    lexicon = lexicon_of(language)
    gists = {
        phrase: [_gist([*lexicon.terms(each)], lexicon) for each in said] for phrase, said in lexicon.examples.items()
    }
    return Intents(gists, lexicon.alike)


def _gist(terms: Sequence[Term], lexicon: Lexicon) -> list[str]:
    """The words that matter, with each thing and each number standing for all of its sort."""
    gist: list[str] = []
    for term in terms:
        sort = "0" if term.kind.isdecimal() and term.kind != "1" else SORTS.get(term.kind)
        gist += term.words if sort in (None, "place", "points") else [str(sort).upper()]
    return lexicon.without_fillers(gist) or gist
