"""His last roll, as large as there is room for."""

from rich.text import Text
from textual.widget import Widget

from mackenzie_engine.dice import Colour, Dice, Face
from mackenzie_table.telling.names import name
from mackenzie_tui.paints import paint

_DRAWINGS = {
    Face.FOOTPRINTS: """
        ............
        .......##...
        ..##..####..
        .####.####..
        .####..##...
        ..##........
        .......##...
        ..##...##...
        ..##........
        ............""",
    Face.HORSESHOE: """
        ............
        ....####....
        ...##..##...
        ..##....##..
        ..##....##..
        ..##....##..
        ...#....#...
        ..###..###..
        ............
        ............""",
    Face.JOURNAL: """
        ............
        ............
        ..#..#......
        .#.#.#......
        .###.###.##.
        .#.#.#.#.#..
        .#.#.###.##.
        ............
        ............
        ............""",
    Face.NATIVE: """
        ............
        ....#.#.#...
        ....#####.#.
        ...#######..
        ...#.######.
        ..######....
        ...#####.#..
        ....####....
        .....####...
        ............""",
}


def _lines(face: Face, zoom: int) -> list[str]:
    rows = ["".join(dot * zoom for dot in row) for row in _DRAWINGS[face].split() for _ in range(zoom)]
    halves = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
    return [
        "".join(halves[upper + lower] for upper, lower in zip(*rows[at : at + 2], strict=True))
        for at in range(0, len(rows), 2)
    ]


class RolledDice(Widget):
    _dice: Dice = ()
    _unsure: tuple[Colour, ...] = ()

    def show(self, dice: Dice, unsure: tuple[Colour, ...]) -> None:
        self._dice, self._unsure = dice, unsure
        self.display = bool(dice)
        self.refresh()

    def render(self) -> Text:
        zoom = max(0, min((self.size.height - 1) // 5, (self.size.width // 3 - 2) // 12))
        width = min(self.size.width // 3 - 1, max(12 * zoom + 2, 18))
        tiles = []
        for die in self._dice:
            words = [name(die.colour).upper(), name(die.face) + (" ?" if die.colour in self._unsure else "")]
            lines = [*_lines(die.face, zoom), " ".join(words)] if zoom else words
            tiles.append([Text(line.center(width)[:width], paint(die.colour)) for line in lines])
        return Text("\n", no_wrap=True).join(Text(" ").join(row) for row in zip(*tiles, strict=True))
