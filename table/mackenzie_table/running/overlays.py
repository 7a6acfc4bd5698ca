"""What the camera has found, as the plain values that views draw on its picture."""

from collections.abc import Iterable, Mapping

from mackenzie_table.running.port import Mark, Outline, Overlay
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_vision.arrays import Array, Point
from mackenzie_vision.cards.recognition import SeenCard
from mackenzie_vision.dice.reader import SeenDie


def of_table(camera: TableCamera | None, cards: Iterable[SeenCard] = ()) -> Overlay:
    if camera is None or camera.at_rest is None:
        return Overlay()
    return Overlay(dice_marks(camera.at_rest.dice.values()), area_outlines(camera.outlines) + card_outlines(cards))


def area_outlines(areas: Mapping[str, Array]) -> tuple[Outline, ...]:
    return tuple(Outline(tuple(map(tuple, corners.tolist())), name) for name, corners in areas.items())


def card_outlines(cards: Iterable[SeenCard]) -> tuple[Outline, ...]:
    return tuple(Outline(tuple(map(point, card.corners)), card.name, is_card=True) for card in cards)


def point(centre: Array) -> Point:
    return float(centre[0]), float(centre[1])


def dice_marks(dice: Iterable[SeenDie]) -> tuple[Mark, ...]:
    return tuple(Mark((die.x, die.y), die.face, die.colour, die.sure, die.size) for die in dice if die.solid)
