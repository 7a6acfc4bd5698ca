"""The drawing of where the phone, the board, the rows and the box lid go."""

from base64 import b64encode
from html import escape

from mackenzie_table.telling import laying_out
from mackenzie_web.view.offers import Json

_CARDS = "".join(
    f'<rect x="{x}" y="{y}" width="30" height="42" rx="3" fill="{colour}"/>'
    for y, colour in ((10, "#e9d9a8"), (172, "#e6b79a"))
    for x in (40, 95, 150)
)
_THINGS = f"""<rect width="400" height="224" rx="10" fill="#faf6ee"/>
<g stroke="#5c5446" stroke-width="1.5">{_CARDS}
<rect x="10" y="60" width="200" height="104" fill="#cfe0b4"/>
<rect x="270" y="60" width="120" height="104" rx="4" fill="#e3d2b6" stroke-width="4"/></g>
<path d="M11 112q25-18 50 0t50 0t50 0t48 0" fill="none" stroke="#6fa8d6" stroke-width="12"/>
<path d="M226 98 250 52" stroke="#221d16" stroke-dasharray="3 3"/>
<rect x="190" y="98" width="52" height="28" rx="6" fill="#221d16"/><circle cx="200" cy="107" r="4" fill="#86d9ba"/>"""
_PLACES = {
    "discoveries": (188, 20, "start"),
    "tribes": (188, 200, "start"),
    "travel": (110, 84, "middle"),
    "talk": (110, 151, "middle"),
    "roll": (330, 117, "middle"),
    "phone": (392, 46, "end"),
}


def svg() -> str:
    labels = laying_out.labels()
    words = "".join(
        f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(labels[name])}</text>'
        for name, (x, y, anchor) in _PLACES.items()
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 224" width="400" height="224">\n'
        f'{_THINGS}\n<g font-family="sans-serif" font-size="15" fill="#221d16">{words}</g></svg>\n'
    )


def image() -> Json:
    source = f"data:image/svg+xml;base64,{b64encode(svg().encode()).decode()}"
    return {"kind": "image", "src": source, "alt": laying_out.described()}
