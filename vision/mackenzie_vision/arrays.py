"""The arrays that pass between stages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Picture = Array
"""Rows × columns × (blue, green, red), 8 bits each."""
Point = tuple[float, float]


def middle(values: Array) -> Array:
    """The median of each column, or of the two middle values the higher. On small arrays NumPy's own is far slower."""
    return np.asarray(np.sort(values, axis=0)[len(values) // 2])


def unlike_the_rest(change: Array) -> Array:
    """How far each pixel's log change of colour is from the usual one, which is the light's, in its worst channel."""
    blue, green, red = np.abs(change - middle(change[::4, ::4].reshape(-1, 3))).transpose(2, 0, 1)
    return np.asarray(np.maximum(np.maximum(blue, green), red))


def is_within(area: Array | None, at: Array) -> bool:
    """`area` is a mask of the frame. With none, the whole frame counts."""
    if area is None:
        return True
    column, row = (min(max(int(each), 0), size - 1) for each, size in zip(at.tolist(), area.shape[::-1], strict=True))
    return bool(area[row, column])
