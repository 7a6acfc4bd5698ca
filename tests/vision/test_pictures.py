import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from mackenzie_engine.dice import Face
from mackenzie_simulation.scene import Scene, row_of
from mackenzie_vision import pictures
from mackenzie_vision.errors import PictureError
from tests.films import RIG

PICTURE = Scene(RIG, dice=row_of(Face.NATIVE, RIG)).picture()
IMAGE = Image.fromarray(PICTURE[..., ::-1])


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def turned(kind, orientation, undone):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved(IMAGE.transpose(undone), kind, exif=exif)


FORMS = {
    "alpha": saved(IMAGE.convert("RGBA"), "PNG"),
    "16 bits": cv2.imencode(".png", PICTURE.astype(np.uint16) * 257)[1].tobytes(),
    "palette": saved(IMAGE.quantize(), "PNG"),
    "CMYK": saved(IMAGE.convert("CMYK"), "JPEG"),
    "progressive": saved(IMAGE, "JPEG", progressive=True),
    "with a film appended": saved(IMAGE, "JPEG") + b"ftypmp42" * 99,
    "WebP": saved(IMAGE, "WEBP"),
    "TIFF": saved(IMAGE, "TIFF"),
    "BMP": saved(IMAGE, "BMP"),
    "turned JPEG": turned("JPEG", 6, Image.Transpose.ROTATE_90),
    "mirrored JPEG": turned("JPEG", 2, Image.Transpose.FLIP_LEFT_RIGHT),
    "turned PNG": turned("PNG", 8, Image.Transpose.ROTATE_270),
    "turned WebP": turned("WEBP", 3, Image.Transpose.ROTATE_180),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_picture_is_the_same_however_it_is_saved(tmp_path, form):
    path = tmp_path / "Würfel am Abend.jpg"
    path.write_bytes(FORMS[form])
    assert np.percentile(cv2.absdiff(pictures.load(path), PICTURE), 99) < 25


@pytest.mark.parametrize("depth", [np.uint8(1), np.uint16(257)])
def test_grey_pictures(depth):
    grey = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)
    assert np.array_equal(pictures.decode(cv2.imencode(".png", grey * depth)[1].tobytes()), np.dstack([grey] * 3))


def claiming(side):
    header = b"IHDR" + struct.pack(">II", side, side) + FORMS["alpha"][24:29]
    return FORMS["alpha"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FORMS["alpha"][33:]


BAD = {
    "empty": b"",
    "not a picture": b"image,x,y",
    "cut short": saved(IMAGE, "JPEG")[:3000],
    "damaged": FORMS["alpha"][:5000],
    "more than 64": claiming(9000),
    "megapixels": claiming(90000),
    "pip install pillow-heif": b"\0\0\0\x18ftypheic" + bytes(99),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_picture_is_refused_by_its_cause(monkeypatch, cause):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PictureError, match=cause):
        pictures.decode(BAD[cause])
