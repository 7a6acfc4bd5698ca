"""Names for the arrays that pass between stages."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Picture = Array
"""Rows × columns × (blue, green, red), 8 bits each."""
Point = tuple[float, float]
