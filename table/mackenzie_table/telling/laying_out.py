"""Words for laying out the table under the camera, and for its areas."""

from collections.abc import Iterable

from mackenzie_engine.dice import Bank
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import area_label, name, sentence


def checklist(camera: bool) -> list[str]:
    lines = [
        _("Set up for two players, with 30 cards and 6 grey dice."),
        _("Put all red, blue and grey dice in MacKenzie's pool."),
        _("Let the camera see the board, both rows and a box lid for his throws."),
        _("You start, so take your discovery card first."),
    ]
    return lines if camera else lines[:2] + lines[3:]


def fallback() -> str:
    return _("No room for that? A tray alone will do, but you then choose his cards.")


def described() -> str:
    """The drawing, for those who cannot see it."""
    return _(
        "The discoveries lie along one long side of the board, and the tribes along the other. "
        "The box lid is at one end, and the phone 55 cm above it all."
    )


def labels() -> dict[str, str]:
    """For the drawing of the table."""
    return {
        "phone": _("phone, 55 cm above"),
        "discoveries": _("discoveries"),
        "travel": area_label(Bank.TRAVEL),
        "talk": area_label(Bank.TALK),
        "tribes": _("tribes"),
        "roll": _("box lid"),
    }


def drawing() -> str:
    """The table from above, in characters."""
    words, cards = labels(), "▐█▌ ▐█▌ ▐█▌"
    return "\n".join(
        [
            f"  {cards} {words['discoveries']}",
            f"┌{'─' * 19}┐ ┌{'─' * 9}┐",
            f"│{words['travel']:^19}│ │{'':9}│",
            f"│{'≈' * 17}◉≈│ │{words['roll']:^9}│",
            f"│{words['talk']:^19}│ │{'':9}│",
            f"└{'─' * 19}┘ └{'─' * 9}┘",
            f"  {cards} {words['tribes']}",
            f"◉ {words['phone']}",
        ]
    )


def overlapping(pairs: Iterable[tuple[str, str]]) -> str:
    text = _("{one} and {other} overlap, so what lies there counts for both.")
    return " ".join(sentence(text.format(one=name(one), other=name(other))) for one, other in pairs)
