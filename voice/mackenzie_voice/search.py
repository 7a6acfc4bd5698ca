"""Lets Whisper write the text token by token, and follows only the tokens that keep to the grammar.

Likelihoods are natural logarithms. The *strain* of a text is how much less likely its tokens were than Whisper's own
choice in their place.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mackenzie_models.whisper import Floats, Transcript
from mackenzie_voice import thresholds
from mackenzie_voice.grammar import GrammarState
from mackenzie_voice.tokens import END, Tokens, TokenSpelling


@dataclass(frozen=True)
class Text:
    place: GrammarState
    begun: str = ""
    """The letters of a word that is still being spelled."""
    words: str = ""
    likelihood: float = 0
    strain: float = 0
    tokens: tuple[int, ...] = ()
    follows: int = 0
    """The transcript's number for the token before the last."""

    @property
    def promise(self) -> float:
        return self.weighed(self.after_word.rarity or self.place.rarity)

    def weighed(self, rarity: int) -> float:
        return self.likelihood - thresholds.RARE * rarity + thresholds.WORD_BONUS * len(self.words.split())

    @cached_property
    def after_word(self) -> GrammarState:
        return self.place.after(self.begun) if self.begun else self.place


def search(
    transcript: Transcript, lead: list[int], start: GrammarState, vocabulary: Tokens, most_tokens: int
) -> list[Text]:
    """The texts that Whisper would end, the likeliest first. Some are only the beginning of a phrase."""
    logits = transcript.add(lead, _chain(transcript, lead), [len(lead) - 1])
    texts, ended = [Text(start)], list[Text]()
    for _ in range(most_tokens):
        numbers = range(len(transcript) - len(texts), len(transcript))
        steps = zip(texts, numbers, logits, strict=True)
        longer = [each for text, number, row in steps for each in _longer(text, number, row, vocabulary)]
        ended += [text for text in longer if text.tokens[-1] == END]
        texts = _best([text for text in longer if text.tokens[-1] != END], ended)
        if not texts:
            break
        logits = transcript.add(
            [text.tokens[-1] for text in texts], [text.follows for text in texts], range(len(texts))
        )
    return sorted((text for text in ended if text.words.strip()), key=lambda text: -text.likelihood)


def strain_after(transcript: Transcript, lead: list[int], text: Text) -> float:
    """The text's strain after another lead."""
    tokens = [*lead, *text.tokens[:-1]]
    logits = transcript.add(tokens, _chain(transcript, tokens), range(len(lead) - 1, len(tokens)))[:, : END + 1]
    return float(sum(row.max() - row[token] for row, token in zip(logits, text.tokens, strict=True)))


def _chain(transcript: Transcript, tokens: list[int]) -> list[int | None]:
    return [None, *range(len(transcript), len(transcript) + len(tokens) - 1)]


def _longer(text: Text, number: int, logits: Floats, vocabulary: Tokens) -> Iterator[Text]:
    strains = logits[: END + 1].max() - logits[: END + 1]
    likeliest = -float(np.log(np.exp(-strains).sum()))
    ways, after_word = vocabulary.going_on(text.place.words, text.begun, False), text.after_word
    if after_word.readings:
        ways = [*ways, *vocabulary.going_on(after_word.words, "", True), (TokenSpelling(True, ""), [END])]
    for piece, numbers in ways:
        token = min(numbers, key=strains.item)
        strain = text.strain + strains.item(token)
        if strain < thresholds.MOST_STRAIN:
            # Spellings that differ only in capitals or punctuation count together.
            likelihood = text.likelihood + likeliest + float(np.logaddexp.reduce(-strains[numbers]))
            place, begun = (after_word, "") if piece.ends_word else (text.place, text.begun)
            words = text.words + " " * piece.ends_word + piece.letters
            yield Text(place, begun + piece.letters, words, likelihood, strain, (*text.tokens, token), number)


def _best(texts: list[Text], ended: list[Text]) -> list[Text]:
    """Texts that have come to the same place, such as `2` and `two`, go on as one."""
    floor = max((text.promise for text in texts + ended), default=0) - thresholds.FARTHEST_RIVAL
    best: dict[object, Text] = {}
    for text in sorted((text for text in texts if text.promise >= floor), key=lambda text: -text.promise):
        is_whole = not any(word.startswith(text.begun) and word != text.begun for word in text.place.words)
        key = text.after_word if is_whole or not text.begun else (text.place, text.begun)
        if key in best:
            best[key] = replace(best[key], likelihood=np.logaddexp(best[key].likelihood, text.likelihood))
        elif len(best) < thresholds.RIVALS:
            best[key] = text
    return list(best.values())
