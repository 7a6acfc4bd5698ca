"""Opens picture files as cameras, phones and editors save them."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from mackenzie_vision.arrays import Picture
from mackenzie_vision.errors import PictureError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS, MAX_BYTES = 64_000_000, 400_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "HEIF", "AVIF")


def load(path: Path) -> Picture:
    """The picture, upright. OpenCV's own `imread` fails on Windows when a path is not ASCII."""
    try:
        if not path.is_dir() and path.exists() and not path.is_file():
            raise PictureError("it is not a file")
        if path.stat().st_size > MAX_BYTES:
            raise PictureError("it is larger than {size} MB", size=MAX_BYTES // 1_000_000)
        return decode(path.read_bytes())
    except (OSError, PictureError, ValueError) as error:
        raise PictureError("cannot read {path}: {cause}", path=path, cause=error) from error


def decode(content: bytes, most_pixels: int = MAX_PIXELS) -> Picture:
    from PIL import Image, UnidentifiedImageError

    if not content:
        raise PictureError("it is empty")
    if content[4:8] == b"ftyp" and content[8:11] in (b"hei", b"hev", b"mif", b"msf"):
        _allow_heic()
    too_large = PictureError("it has more than {count} megapixels", count=most_pixels // 1_000_000)
    try:
        with warnings.catch_warnings(action="ignore"):
            Image.preinit() if content[:2] in (b"\xff\xd8", b"\x89P") else Image.init()
            image = Image.open(io.BytesIO(content), formats=[name for name in _FORMATS if name in Image.OPEN])
            if image.width * image.height > most_pixels:
                raise too_large
            # OpenCV needs a third of the memory, but would pass a JPEG that is cut short.
            if (
                image.format in ("JPEG", "MPO")
                and image.mode != "CMYK"
                and content.rstrip(b"\0\r\n").endswith(b"\xff\xd9")
            ):
                picture = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
                if picture is not None:
                    return picture
            return _flattened(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise PictureError("it is not a picture (JPEG, PNG, WebP, TIFF, BMP, GIF or HEIC)") from None
    except (OSError, ValueError, SyntaxError, EOFError, cv2.error) as error:
        raise PictureError("it is damaged or cut short ({cause})", cause=str(error).strip()) from error


def encode(picture: Picture, lossless: bool = True) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes() if lossless else jpeg(picture, 95)


def jpeg(picture: Picture, quality: int) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _allow_heic() -> None:
    try:
        import pillow_heif
    except ImportError:
        raise PictureError("it is HEIC: run `pip install pillow-heif`, or save it as JPEG") from None
    pillow_heif.register_heif_opener()


def _flattened(image: "Image") -> Picture:
    from PIL import Image, ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer, image = image.convert("RGBA"), Image.new("RGB", image.size, "grey")
        image.paste(layer, mask=layer)
    picture = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, 256):  # In strips, to keep one copy of a large picture and not three.
        strip = image.crop((0, top, image.width, min(top + 256, image.height))).convert("RGB")
        picture[top : top + 256] = cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR)
    return picture
