"""The page of slips to print and cut up."""

import io

from PIL import Image, ImageDraw, ImageFont

from mackenzie_table.seeing.sights import Slip
from mackenzie_table.telling.language import N_, _
from mackenzie_vision.markers import draw_marker

FORMATS = {".pdf": "PDF", ".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}
_DPI, _PAGE, _CELL, _MARKER = 150, (1240, 1650), (540, 490), 294  # Fits both A4 and Letter. A marker is 5 cm.
_LABELS = {
    Slip.FRIENDLY: N_("friendly"),
    Slip.WARY: N_("wary"),
    Slip.EMPTY: N_("the row is empty"),
    Slip.LOST: N_("I took his tribe"),
    Slip.UNDO: N_("undo"),
}


def page(suffix: str) -> bytes:
    sheet = Image.new("L", _PAGE, 255)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(36)
    for place, (slip, label) in enumerate(_LABELS.items()):
        left, top = 80 + place % 2 * _CELL[0], 90 + place // 2 * _CELL[1]
        pen.rectangle((left, top, left + _CELL[0], top + _CELL[1]), outline=170, width=2)
        sheet.paste(Image.fromarray(draw_marker(slip, _MARKER)), (left + (_CELL[0] - _MARKER) // 2, top + 60))
        pen.text((left + _CELL[0] / 2, top + 420), _(label), 0, font, anchor="mm")
    content = io.BytesIO()
    sheet.save(content, FORMATS[suffix], dpi=(_DPI, _DPI))
    return content.getvalue()
