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


def is_within(area: Array | None, at: Array) -> bool:
    """`area` is a mask of the frame. With none, the whole frame counts."""
    if area is None:
        return True
    column, row = np.clip(at, 0, np.array(area.shape[::-1]) - 1).astype(int)
    return bool(area[row, column])
