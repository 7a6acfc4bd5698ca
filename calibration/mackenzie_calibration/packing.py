"""Pictures and numbers inside stored records. Unpacking raises a ValueError for anything malformed."""

import base64
import math
import struct

import cv2
import numpy as np

from mackenzie_vision import pictures
from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.errors import PictureError

_MOST_PIXELS = 1_000_000
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def pack_picture(picture: Picture, lossless: bool = True) -> str:
    return base64.b64encode(pictures.encode(picture, lossless)).decode()


def unpack_picture(packed: str) -> Picture:
    content = base64.b64decode(packed, validate=True)
    # A profile's small PNGs go straight to OpenCV, since loading Pillow would slow every start.
    if content.startswith(_PNG) and math.prod(struct.unpack(">II", content[16:24].ljust(8))) <= _MOST_PIXELS:
        picture = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
        if picture is not None:
            return picture
    try:
        return pictures.decode(content, _MOST_PIXELS)
    except PictureError as error:
        raise ValueError(str(error)) from error


def unpack_numbers(values: object, *shape: int) -> Array:
    numbers = np.array(values, float).reshape(shape)
    if not (np.abs(numbers) < 1e6).all():
        raise ValueError("a number is out of range")
    return numbers
