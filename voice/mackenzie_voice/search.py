"""A beam search over Whisper's tokens, which follows only those that keep to the grammar."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mackenzie_models.whisper import Decoding, Floats
from mackenzie_voice import thresholds
from mackenzie_voice.grammar import GrammarState
from mackenzie_voice.tokens import END, Tokenizer


@dataclass(frozen=True)
class Hypothesis:
    state: GrammarState
    partial_word: str = ""
    """The letters since the last word boundary. `state` does not include them yet."""
    text: str = ""
    log_prob: float = 0
    logit_gap: float = 0
    """How far the logit of each token lay below that of Whisper's own first choice, in sum."""
    tokens: tuple[int, ...] = ()
    parent: int = 0
    """The node in the decoding's tree that the last token follows."""

    @property
    def beam_score(self) -> float:
        return self.score(self.state_after_word.rarity or self.state.rarity)

    def score(self, rarity: int) -> float:
        return self.log_prob - thresholds.RARITY_PENALTY * rarity + thresholds.WORD_BONUS * len(self.text.split())

    @cached_property
    def state_after_word(self) -> GrammarState:
        """The state if the word ends here."""
        return self.state.after(self.partial_word) if self.partial_word else self.state


def beam_search(
    decoding: Decoding, initial: list[int], start: GrammarState, tokenizer: Tokenizer, max_tokens: int
) -> list[Hypothesis]:
    """The hypotheses that reached the end token, the likeliest first. Some are only the beginning of a phrase."""
    logits = decoding.add_sequence(initial, logits_from=len(initial) - 1)
    beam, ended = [Hypothesis(start)], list[Hypothesis]()
    for _ in range(max_tokens):
        nodes = range(len(decoding) - len(beam), len(decoding))
        steps = zip(beam, nodes, logits, strict=True)
        extended = [new for old, node, row in steps for new in _extensions(old, node, row, tokenizer)]
        ended += [each for each in extended if each.tokens[-1] == END]
        beam = _prune([each for each in extended if each.tokens[-1] != END], ended)
        if not beam:
            break
        logits = decoding.add([each.tokens[-1] for each in beam], [each.parent for each in beam])
    return sorted((each for each in ended if each.text.strip()), key=lambda each: -each.log_prob)


def logit_gap_after(decoding: Decoding, initial: list[int], tokens: tuple[int, ...]) -> float:
    """The logit gap that these tokens have after other initial ones."""
    logits = decoding.add_sequence([*initial, *tokens[:-1]], logits_from=len(initial) - 1)[:, : END + 1]
    return float(sum(row.max() - row[token] for row, token in zip(logits, tokens, strict=True)))


def _extensions(old: Hypothesis, node: int, logits: Floats, tokenizer: Tokenizer) -> Iterator[Hypothesis]:
    """The hypothesis with one more token, once for each spelling that the grammar allows next."""
    gaps = logits[: END + 1].max() - logits[: END + 1]
    top_log_prob = -float(np.log(np.exp(-gaps).sum()))
    allowed = [*tokenizer.continuations(old.state.words, old.partial_word).items()]
    if old.state_after_word.parses:
        allowed += [*tokenizer.word_starts(old.state_after_word.words).items(), (" ", [END])]
    for spelling, tokens in allowed:
        token = min(tokens, key=gaps.item)
        logit_gap = old.logit_gap + gaps.item(token)
        if logit_gap < thresholds.MAX_LOGIT_GAP:
            # Tokens that differ only in capitals or punctuation count together.
            log_prob = old.log_prob + top_log_prob + float(np.logaddexp.reduce(-gaps[tokens]))
            ends_word = spelling.startswith(" ")
            state, word = (
                (old.state_after_word, spelling[1:]) if ends_word else (old.state, old.partial_word + spelling)
            )
            yield Hypothesis(state, word, old.text + spelling, log_prob, logit_gap, (*old.tokens, token), node)


def _prune(hypotheses: list[Hypothesis], ended: list[Hypothesis]) -> list[Hypothesis]:
    """The next beam. Hypotheses that have reached the same state, such as `2` and `two`, are merged."""
    floor = max((each.beam_score for each in hypotheses + ended), default=0) - thresholds.BEAM_MARGIN
    beam: dict[object, Hypothesis] = {}
    for new in sorted((each for each in hypotheses if each.beam_score >= floor), key=lambda each: -each.beam_score):
        prefix = new.partial_word
        word_may_grow = prefix and any(word.startswith(prefix) and word != prefix for word in new.state.words)
        key = (new.state, prefix) if word_may_grow else new.state_after_word
        if key in beam:
            beam[key] = replace(beam[key], log_prob=np.logaddexp(beam[key].log_prob, new.log_prob))
        elif len(beam) < thresholds.BEAM_SIZE:
            beam[key] = new
    return list(beam.values())
