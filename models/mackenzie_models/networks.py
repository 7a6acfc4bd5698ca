"""Runs the three networks. Each takes a batch of 8-bit pictures as OpenCV holds them."""

import zlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

NAMES = ("finder", "pose", "symbol")
_BATCH = 32
"""So that memory does not grow with the number of dice."""


class ModelError(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f"the model {name}.onnx is missing or damaged: install MacKenzie again")


def _content(name: str) -> bytes:
    try:
        return (files("mackenzie_models") / f"{name}.onnx").read_bytes()
    except OSError as error:
        raise ModelError(name) from error


@cache
def session(name: str) -> Any:
    return open_session(name, _content(name))


def open_session(name: str, graph: bytes, weights: Mapping[str, NDArray[Any]] | None = None) -> Any:
    """`weights` are for a graph that only names them."""
    import onnxruntime  # Slow to import, and the first screen does not need it.

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    # The camera and the microphone each keep to one core, and idle threads would spin at full load.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in (weights or {}).values()]
    if weights:
        options.add_external_initializers(list(weights), values)  # The session copies them.
        options.enable_cpu_mem_arena = False  # It would keep what the longest phrase needed.
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class.
        raise ModelError(name) from error


def run(name: str, pictures: NDArray[Any]) -> list[NDArray[Any]]:
    """The network's outputs, each with a row for every picture."""
    starts = range(0, len(pictures), _BATCH)
    batches = [session(name).run(None, {"pictures": pictures[start : start + _BATCH]}) for start in starts]
    return [np.concatenate(parts) for parts in zip(*batches, strict=True)]


@cache
def fingerprint() -> str:
    """Changes with the models, so that numbers derived from older ones are not used."""
    return "-".join(f"{zlib.crc32(_content(name)):08x}" for name in NAMES)
