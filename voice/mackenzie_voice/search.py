"""A beam search over Whisper's tokens. Most of the beam keeps to the grammar, and the rest may write freely."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mackenzie_models.whisper import Decoding, Floats
from mackenzie_voice import thresholds
from mackenzie_voice.grammar import GrammarState
from mackenzie_voice.tokens import END, NO_SPEECH, START, Tokenizer
from mackenzie_voice.vocabulary import Vocabulary


@dataclass(frozen=True)
class Hypothesis:
    state: GrammarState | None
    """None once the text has left the grammar."""
    partial_word: str = ""
    """The letters since the last word boundary. `state` does not include them yet."""
    text: str = ""
    """Plain words. Two spaces stand where Whisper wrote punctuation between them."""
    log_prob: float = 0
    logit_gap: float = 0
    """How far the logit of each token lay below that of Whisper's own first choice, in sum."""
    tokens: tuple[int, ...] = ()
    parent: int = 0
    """The node in the decoding's tree that the last token follows."""
    strangeness: float = 0
    """What the vocabulary takes from the score of a text that has left the grammar."""

    @cached_property
    def beam_score(self) -> float:
        if self.state is None:
            return self.score(thresholds.FREE_RARITY) - self.strangeness
        return self.score((self.state_after_word or self.state).rarity or self.state.rarity)

    def score(self, rarity: float) -> float:
        return self.log_prob - thresholds.RARITY_PENALTY * rarity + thresholds.WORD_BONUS * len(self.text.split())

    @cached_property
    def state_after_word(self) -> GrammarState | None:
        """The state if the word ends here, or None if the grammar has no such word."""
        state = self.state.after(self.partial_word) if self.state and self.partial_word else self.state
        return state if state and state.parses else None


@dataclass(frozen=True)
class Search:
    tokenizer: Tokenizer
    start: GrammarState | None
    vocabulary: Vocabulary | None
    """Without one, nothing is written freely."""

    def run(self, decoding: Decoding, initial: list[int], max_tokens: int) -> list[Hypothesis]:
        """The hypotheses that have ended, the best first. Some are only the beginning of a phrase."""
        logits = decoding.add_sequence(initial, logits_from=len(initial) - 1)
        beam, ended = [Hypothesis(self.start)], list[Hypothesis]()
        for _ in range(max_tokens):
            nodes = range(len(decoding) - len(beam), len(decoding))
            steps = zip(beam, nodes, logits, strict=True)
            extended = [new for old, node, row in steps for new in self._extensions(old, node, row)]
            ended += [each for each in extended if has_ended(each) and each.text.strip()]
            beam = _pruned([each for each in extended if not has_ended(each)], ended)
            if not beam:
                break
            logits = decoding.add([each.tokens[-1] for each in beam], [each.parent for each in beam])
        return sorted(ended, key=lambda each: -each.beam_score)

    def _extensions(self, old: Hypothesis, node: int, logits: Floats) -> Iterator[Hypothesis]:
        """The hypothesis with one more token, once for each spelling that the grammar allows or Whisper likes."""
        gaps = logits[: END + 1].max() - logits[: END + 1]
        top_log_prob = -float(np.log(np.exp(-gaps).sum()))
        allowed = self._allowed(old)
        for spelling, tokens in (self._liked(gaps) | allowed).items():
            token = min(tokens, key=gaps.item)
            logit_gap = old.logit_gap + gaps.item(token)
            if logit_gap >= thresholds.MAX_LOGIT_GAP:
                continue
            # Tokens that differ only in capitals or punctuation count together.
            log_prob = old.log_prob + top_log_prob + float(np.logaddexp.reduce(-gaps[tokens]))
            letters = " " if spelling is None else spelling
            new = Hypothesis(None, "", old.text + letters, log_prob, logit_gap, (*old.tokens, token), node)
            if spelling in allowed and letters.startswith(" "):
                yield replace(new, state=old.state_after_word, partial_word=letters[1:])
            elif spelling in allowed:
                yield replace(new, state=old.state, partial_word=old.partial_word + letters)
            elif self.vocabulary:
                yield replace(new, strangeness=self.vocabulary.strangeness(new.text))

    def _allowed(self, old: Hypothesis) -> dict[str | None, list[int]]:
        """The tokens that keep to the grammar, by their spelling. That of the end token is None."""
        allowed: dict[str | None, list[int]] = {}
        if old.state:
            allowed.update(self.tokenizer.continuations(old.state.words, old.partial_word).items())
        if old.state_after_word:
            allowed.update([*self.tokenizer.word_starts(old.state_after_word.words).items(), (None, [END])])
        return allowed

    def _liked(self, gaps: Floats) -> dict[str | None, list[int]]:
        liked = defaultdict(list)
        likely = np.flatnonzero(gaps < thresholds.MAX_LOGIT_GAP)
        for token in likely[np.argsort(gaps[likely])][: thresholds.FREE_TOKENS].tolist() if self.vocabulary else ():
            liked[None if token == END else self.tokenizer.spelling(token)].append(token)
        return liked


def has_ended(hypothesis: Hypothesis) -> bool:
    """Whether it has reached the end token, or is so strange that it can only be other talk."""
    return hypothesis.tokens[-1] == END or hypothesis.strangeness > thresholds.MAX_STRANGENESS


def logit_gap_after(decoding: Decoding, initial: list[int], tokens: Sequence[int]) -> float:
    """The logit gap that these tokens have after other initial ones."""
    return float(sum(row.max() - row[token] for row, token in _forced(decoding, initial, tokens)))


def chance_of_no_speech(decoding: Decoding) -> float:
    (logits,) = decoding.add_sequence([START], logits_from=0)
    return float(1 / np.exp(logits - logits[NO_SPEECH]).sum())


def log_prob_after(decoding: Decoding, initial: list[int], tokens: Sequence[int]) -> float:
    return -float(sum(np.log(np.exp(row - row[token]).sum()) for row, token in _forced(decoding, initial, tokens)))


def _forced(decoding: Decoding, initial: list[int], tokens: Sequence[int]) -> Iterator[tuple[Floats, int]]:
    """Each token, with the logits for its place."""
    logits = decoding.add_sequence([*initial, *tokens[:-1]], logits_from=len(initial) - 1)[:, : END + 1]
    return zip(logits, tokens, strict=True)


def _pruned(hypotheses: list[Hypothesis], ended: list[Hypothesis]) -> list[Hypothesis]:
    """The next beam. Hypotheses that have reached the same state, such as `2` and `two`, are merged."""
    best = max((each.beam_score for each in hypotheses + ended), default=0)
    held: dict[object, Hypothesis] = {}
    free: dict[object, Hypothesis] = {}
    for new in sorted(hypotheses, key=lambda each: -each.beam_score):
        beam, (size, margin) = (held, thresholds.BEAM) if new.state else (free, thresholds.FREE_BEAM)
        if new.beam_score < best - margin:
            continue
        if (key := _likeness(new)) in beam:
            beam[key] = replace(beam[key], log_prob=np.logaddexp(beam[key].log_prob, new.log_prob))
        elif len(beam) < size:
            beam[key] = new
    return [*held.values(), *free.values()]


def _likeness(hypothesis: Hypothesis) -> object:
    """A key that hypotheses share if they go on alike and mean the same."""
    state, prefix = hypothesis.state, hypothesis.partial_word
    if state is None:
        return hypothesis.text.endswith(" "), *hypothesis.text.split()
    word_may_grow = prefix and any(word.startswith(prefix) and word != prefix for word in state.words)
    return (state, prefix) if word_may_grow else hypothesis.state_after_word
