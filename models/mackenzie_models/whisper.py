"""Runs Whisper. The graphs come with MacKenzie, and the weights from OpenAI's `model.safetensors`."""

import json
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mackenzie_models.networks import ModelError, open_session

MEL_BANDS, AUDIO_POSITIONS, TEXT_POSITIONS, VOCABULARY_SIZE, HEAD_WIDTH = 80, 1500, 448, 51865, 64
Floats = NDArray[np.float32]

_EMBEDDING = "decoder.embed_tokens.weight"
_MAX_QUANTIZED = 63
"""Weights get seven bits. With eight, ONNX Runtime's sums overflow on x86 processors that lack VNNI."""
_ROWS_AT_ONCE = 4096


class _Weights:
    """Reads tensors in parts. The safetensors library maps the whole file, which counts as memory in use."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            self._index, self._start = json.loads(file.read(length)), 8 + length
        self.embedding = lru_cache(2048)(self.embedding)  # type: ignore[method-assign]

    def shape(self, name: str) -> list[int]:
        return list(self._index[f"model.{name}"]["shape"])

    def _read(self, name: str, first: int, rows: int) -> Floats:
        all_rows, *row = self.shape(name)
        length = int(np.prod(row))
        offset = self._start + self._index[f"model.{name}"]["data_offsets"][0] + 4 * first * length
        return np.fromfile(self._path, "<f4", min(rows, all_rows - first) * length, offset=offset).reshape(-1, *row)

    def embedding(self, token: int) -> Floats:
        return self._read(_EMBEDDING, token, 1).ravel()

    def for_graph(self, names: list[str]) -> dict[str, NDArray[Any]]:
        """The tensors that a graph needs. `NAME:steps` is a matrix in int8, and `NAME:step` each column's scale."""
        arrays: dict[str, NDArray[Any]] = {}
        for wanted in names:
            name, _, form = wanted.partition(":")
            if form == "steps":
                arrays[wanted], arrays[f"{name}:step"] = self._quantized(name)
            elif not form:
                arrays[name] = self._read(name, 0, self.shape(name)[0])
        return arrays

    def _quantized(self, name: str) -> tuple[NDArray[np.int8], Floats]:
        rows, columns = self.shape(name)
        steps, step = np.empty((columns, rows), np.int8), np.empty(rows, np.float32)
        for first in range(0, rows, _ROWS_AT_ONCE):
            part, here = self._read(name, first, _ROWS_AT_ONCE), slice(first, first + _ROWS_AT_ONCE)
            step[here] = np.abs(part).max(axis=1) / _MAX_QUANTIZED + 1e-12
            steps[:, here] = np.rint(part / step[here, None]).astype(np.int8).T
        return steps, step


class Whisper:
    def __init__(self, weights: Path, graphs: Traversable | None = None) -> None:
        self.weights = _Weights(weights)
        graphs = graphs or files("mackenzie_models")
        self.encoder, self.decoder = (self._load(graphs, f"whisper-{part}") for part in ("encoder", "decoder"))

    def _load(self, graphs: Traversable, name: str) -> Any:
        try:
            graph, names = (graphs / f"{name}.onnx").read_bytes(), json.loads((graphs / f"{name}.json").read_bytes())
        except (OSError, ValueError) as error:
            raise ModelError(name) from error
        return open_session(name, graph, self.weights.for_graph(names))


class EncoderInput(NamedTuple):
    spectrogram: Floats
    positions: NDArray[np.int64]
    counts: Floats
    """For how many positions of the full 30-second window each of `positions` stands."""


class Decoding:
    """The decoder's state for one utterance. All tokens tried so far form a tree, and share one key-value cache."""

    def __init__(self, whisper: Whisper, audio: EncoderInput) -> None:
        self._whisper = whisper
        bias = np.log(audio.counts)
        encoded = _run(whisper.encoder, {"spectrum": audio.spectrogram[None], "places": audio.positions, "bias": bias})
        heads = len(encoded["sound_k0"])
        self._cache = {**encoded, "bias": bias}
        for name in encoded:
            shape = (heads, HEAD_WIDTH, 0) if "_k" in name else (heads, 0, HEAD_WIDTH)
            self._cache[name.replace("sound", "old")] = np.zeros(shape, np.float32)
        self._paths: list[list[int]] = []

    def __len__(self) -> int:
        return len(self._paths)

    def add_sequence(self, tokens: Sequence[int], logits_from: int) -> Floats:
        """Adds tokens that follow one another, from a new root."""
        return self.add(tokens, [None, *range(len(self), len(self) + len(tokens) - 1)], logits_from)

    def add(self, tokens: Sequence[int], parents: Sequence[int | None], logits_from: int = 0) -> Floats:
        """Adds a node for each token, numbered in order. Returns the next-token logits of `tokens[logits_from:]`."""
        for parent in parents:
            self._paths.append([*([] if parent is None else self._paths[parent]), len(self)])
        paths = self._paths[-len(tokens) :]
        mask = np.full((len(paths), len(self)), -np.inf, np.float32)
        for row, path in zip(mask, paths, strict=True):
            row[path] = 0  # A token attends only to its own ancestors.
        inputs: dict[str, NDArray[Any]] = {
            "embedded": np.stack([self._whisper.weights.embedding(token) for token in tokens]),
            "places": np.array([len(path) - 1 for path in paths], np.int64),
            "mask": mask,
            "wanted": np.arange(logits_from, len(tokens), dtype=np.int64),
        }
        outputs = _run(self._whisper.decoder, self._cache | inputs)
        logits = outputs.pop("logits")
        self._cache |= {name.replace("all", "old"): value for name, value in outputs.items()}
        return logits


def _run(session: Any, inputs: dict[str, NDArray[Any]]) -> dict[str, Floats]:
    return dict(zip((output.name for output in session.get_outputs()), session.run(None, inputs), strict=True))
