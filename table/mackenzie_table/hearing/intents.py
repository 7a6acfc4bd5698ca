"""Tells which set phrase a sentence comes closest to, by logistic regression on the words of examples."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_STEPS, _STEP_SIZE, _DECAY = 200, 0.7, 0.02
"""Of the training. More decay keeps less closely to single examples."""
_PART_LENGTH, _PART_WEIGHT, _PAIR_WEIGHT = 4, 0.4, 0.7
"""Parts of words let "exploring" count for "explore", and a compound for its members."""
_UNFAMILIAR_WEIGHT = 1.2
"""Words that only one example has stand in for those that none has, and teach what such words are a sign of."""

Words = Sequence[str]


class Intents:
    def __init__(self, examples: Mapping[str, Sequence[Words]], alike: Mapping[str, str]) -> None:
        self._phrases, self._alike = list(examples), alike
        sentences = [sentence for each in examples.values() for sentence in each]
        uses = Counter(alike.get(word, word) for sentence in sentences for word in sentence)
        self._familiar = {word for word, count in uses.items() if count > 1}
        counts = Counter(feature for sentence in sentences for feature in self._features(sentence))
        self._columns = {feature: column for column, feature in enumerate(counts)}
        self._rarity = np.log(1 + len(sentences) / np.array([*counts.values()], np.float32))
        rows = np.stack([self._vector(sentence) for sentence in sentences])
        wanted = np.repeat(np.eye(len(examples), dtype=np.float32), [len(each) for each in examples.values()], axis=0)
        likeness, pulls = rows @ rows.T, np.zeros_like(wanted)
        for _ in range(_STEPS):  # The weights are a sum of the examples, which are far fewer than the features.
            pulls += _STEP_SIZE * (wanted - _softmax(likeness @ pulls) - _DECAY * pulls)
        self._weights = rows.T @ pulls

    def likeliest(self, sentence: Words) -> tuple[str, float]:
        """The set phrase, and its probability."""
        chances = _softmax(self._vector(sentence) @ self._weights)
        return self._phrases[chances.argmax()], float(chances.max())

    def _vector(self, sentence: Words) -> NDArray[np.float32]:
        """Of length 1 with the features that no example has, so that strange words lower the probability."""
        vector, strange = np.zeros(len(self._columns), np.float32), 0.0
        for feature, weight in self._features(sentence).items():
            if (column := self._columns.get(feature)) is None:
                strange += (weight * float(self._rarity.mean()) / 2) ** 2
            else:
                vector[column] = weight * self._rarity[column]
        vector /= max(math.sqrt(float(vector @ vector) + strange), 1e-6)
        return vector

    def _features(self, sentence: Words) -> dict[str, float]:
        marked = [f"<{word}>" for word in sentence]
        parts = (word[at : at + _PART_LENGTH] for word in marked for at in range(len(word) - _PART_LENGTH + 1))
        senses = [self._alike.get(word, word) for word in sentence]
        pairs = map(" ".join, pairwise(["", *senses, ""]))
        unfamiliar = sum(sense not in self._familiar for sense in senses)
        return {
            **dict.fromkeys((f"-{part}" for part in parts), _PART_WEIGHT),
            **dict.fromkeys(pairs, _PAIR_WEIGHT),
            **dict.fromkeys(senses, 1),
            **dict.fromkeys(["?" * count for count in range(1, unfamiliar + 1)], _UNFAMILIAR_WEIGHT),
        }


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
