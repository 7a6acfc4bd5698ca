"""How dice look on the screen. A die always carries its colour's name or letter too."""

from rich.style import Style

from mackenzie_table.telling.names import name

_PAINTS = {
    "red": ("#ffffff", "#b3261e"),
    "blue": ("#ffffff", "#1f57b8"),
    "grey": ("#ffffff", "#666a70"),
    "yellow": ("#000000", "#e6c229"),
    "white": ("#000000", "#eeeeee"),
}


def paint(colour: str | None) -> Style:
    ink, ground = _PAINTS.get(colour or "", _PAINTS["white"])
    return Style(color=ink, bgcolor=ground, bold=True)


def initials(colour: str | None, face: str) -> str:
    shares_letter = colour != "grey" and name(colour)[0] == name("grey")[0]  # Gelb and grau.
    return (name(colour)[: 1 + shares_letter].upper() if colour else "") + name(face)[0].lower()
