"""Pictures and numbers inside stored records. Unpacking raises a ValueError for anything malformed."""

import base64

import numpy as np

from mackenzie_vision import pictures
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.errors import PictureError

_MOST_PIXELS = 1_000_000


def pack_picture(picture: Picture, lossless: bool = True) -> str:
    return base64.b64encode(pictures.encode(picture, lossless)).decode()


def unpack_picture(packed: str) -> Picture:
    try:
        return pictures.decode(base64.b64decode(packed, validate=True), _MOST_PIXELS)
    except PictureError as error:
        raise ValueError(str(error)) from error


def unpack_numbers(values: object, *shape: int) -> Array:
    numbers = np.array(values, float).reshape(shape)
    if not (np.abs(numbers) < 1e6).all():
        raise ValueError("a number is out of range")
    return numbers
