"""The code to scan, for a player who has the page open and does not look at the terminal."""

from functools import lru_cache

import segno

from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling import invitation
from mackenzie_table.telling.language import _
from mackenzie_web.view.offers import Json, opener, sheet, text

ANY_TIME, FOR_THE_CAMERA = "code", "code for the camera"
"""The names of its sheets. The second closes by itself once a phone films."""


def lacks_phone(snapshot: Snapshot) -> bool:
    return snapshot.camera.fault == "no page"


def button(name: str) -> Json:
    return opener(name, _("Show the code for a phone"))


def sheets(snapshot: Snapshot) -> Json:
    link = snapshot.link
    if link is None:
        return {}
    picture = {"kind": "image", "src": _picture_of(link.url), "alt": invitation.invitation(link.url)}
    advice = invitation.if_nothing_connects() if link.reachable else invitation.only_this_computer()
    shown = sheet(_("Scan this with your phone's camera."), picture, text(invitation.warning()), text(advice, "hint"))
    return dict.fromkeys([ANY_TIME, *[FOR_THE_CAMERA] * lacks_phone(snapshot)], shown)


@lru_cache(maxsize=1)
def _picture_of(url: str) -> str:
    return segno.make_qr(url, error="L").png_data_uri(scale=8)
