"""Draws a rounded cube with recessed symbols, and its shadow, by casting a ray for each pixel."""

from dataclasses import dataclass, field
from itertools import product

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.crops import turn

Paint = tuple[float, float, float]
"""Blue, green and red as a picture shows them, from 0 to 255."""

_CORNERS = np.array(list(product((-0.47, 0.47), repeat=3)))


@dataclass(frozen=True)
class Material:
    """What a die is made of. The default is painted wood."""

    paint: Paint
    ink: Paint
    edge_radius: float = 0.12
    corner_radius: float = 1.0
    """The sphere that cuts the corners off. At 0.71 the faces are circles."""
    gloss: float = 0.08
    polish: float = 12.0
    recess: float = 0.5
    clarity: float = 0.0
    marbling: Array | None = None
    """A square of factors on the paint, for pearl, glitter and wear."""
    inks: Array | None = None
    """In place of `ink`, a square of colours for the faces across each of the three axes."""


@dataclass(frozen=True)
class Lamp:
    direction: Array = field(default_factory=lambda: np.array([-0.35, -0.3, 0.89]))
    """Towards the lamp: right, down and up from the table."""
    ambient: float = 0.5
    softness: float = 0.12
    bounce: float = 0.45
    """The share of the ambient light that reaches a die's sides."""


@dataclass(frozen=True)
class Stance:
    """Where a die is in the picture and how it is seen."""

    centre: Array
    """Of its body, in pixels."""
    view: Array
    """2×3: the pixels that one edge covers to the right, down and up from the table."""
    rotation: Array
    """3×3: from the die's own axes to the table's."""

    @property
    def projection(self) -> Array:
        return np.asarray(self.view @ self.rotation)

    @property
    def top(self) -> Array:
        return np.asarray(self.centre + self.projection[:, 2] / 2)

    @property
    def size(self) -> float:
        return float(np.linalg.norm(self.view[:, :2], 2))


def view_from(size: float, tilt: float, azimuth: float, off_axis: float = 0.0) -> Array:
    """Seen `tilt` radians from above, the top leaning towards `azimuth`.

    A die seen at a slant only because it lies far from the picture's middle (`off_axis` 1) keeps a square top.
    """
    along = np.array([np.cos(azimuth), np.sin(azimuth)])
    stretch = np.cos(tilt) ** -off_axis
    ground = np.eye(2) + (np.cos(tilt) * stretch - 1) * np.outer(along, along)
    return np.asarray(size * np.column_stack([ground, np.sin(tilt) * stretch * along]))


def lying(yaw: float, cocked: float = 0.0) -> Array:
    """The rotation of a die turned by `yaw`, with one edge lifted by `cocked` radians."""
    flat, lifted = np.eye(3), np.eye(3)
    flat[:2, :2], lifted[1:, 1:] = turn(yaw), turn(cocked)
    return flat @ lifted


def window(picture: Picture, centre: Array, reach: float) -> tuple[slice, slice]:
    """The rows and columns within `reach` of `centre`."""
    limits = picture.shape[1], picture.shape[0]
    left, top = np.clip(np.floor(centre - reach), 0, limits).astype(int)
    right, bottom = np.clip(np.ceil(centre + reach) + 1, 0, limits).astype(int)
    return slice(top, bottom), slice(left, right)


def draw_shadow(picture: Picture, stance: Stance, lamp: Lamp) -> None:
    rows, columns = window(picture, stance.centre, 3 * stance.size)
    patch = picture[rows, columns]
    if not patch.size:
        return
    corners = _CORNERS @ stance.rotation.T
    heights = corners[:, 2:] - corners[:, 2].min()
    light = np.ones(patch.shape[:2], np.float32)
    overhead = np.array([0.0, 0.0, 1.0])
    for towards, depth, softness in (lamp.direction, 1 - lamp.ambient**0.6, lamp.softness), (overhead, 0.4, 0.12):
        points = (corners - heights * towards / towards[2]) @ stance.view.T + stance.centre
        hull = cv2.convexHull(np.round((points - (columns.start, rows.start)) * 8).astype(np.int32))
        mask = cv2.fillConvexPoly(np.zeros_like(light), hull, (1.0,), shift=3)
        box = (2 * round(softness * stance.size) + 1,) * 2
        light *= 1 - depth * cv2.blur(cv2.blur(mask, box), box)
    patch[:] = patch * light[..., None]


def draw_die(
    picture: Picture, stance: Stance, material: Material, symbols: list[Array], lamp: Lamp
) -> tuple[Array, ...]:
    """Draws a die whose six `symbols` are masks, the top one first.

    Returns the rows and columns of its pixels, which of them are on the top face, and how much ink they have.
    """
    eye = np.cross(*stance.projection)
    eye = (eye / np.linalg.norm(eye)).astype(np.float32)
    rows, columns, points, cover = _cast(picture, stance, material, eye)
    if not len(rows):
        return rows, columns, cover > 0, cover
    normals = _normals(points, material)
    axis = np.abs(points).argmax(axis=0)
    ink, slope, ghost = _symbols_at(points, axis, symbols, stance.size)
    towards = (stance.rotation.T @ lamp.direction).astype(np.float32)
    halfway = (towards + eye) / np.linalg.norm(towards + eye)
    up = stance.rotation[2].astype(np.float32)

    direct = np.minimum(np.maximum(towards @ normals, 0) / lamp.direction[2], 2.2)
    sky = (lamp.bounce + (1 - lamp.bounce) * np.maximum(up @ normals, 0) ** 1.5) * (0.85 + 0.3 * (up @ points))
    light = lamp.ambient * sky + (1 - lamp.ambient) * direct
    light *= np.clip(1 + material.recess * (towards[:2] @ slope - 0.25 * np.abs(slope).sum(axis=0)), 0.2, 2)
    paint = np.tile(np.array(material.paint, np.float32) / 255, (len(rows), 1))
    if material.marbling is not None:
        last = len(material.marbling) - 1
        u, v = np.clip(((points[:2] + 0.6 * points[2]) * 0.6 + 0.5) * last, 0, last).astype(int)
        marbling = material.marbling[v, u].reshape(len(rows), -1)
        paint = np.minimum(paint * marbling + 0.16 * np.maximum(marbling - 1, 0), 1)
    behind = picture[rows, columns].astype(np.float32) / 255
    ink_colour = np.array(material.ink, np.float32) / 255
    if material.inks is not None:
        u, v = (np.clip(points[:2] + 0.5, 0, 0.999) * material.inks.shape[1]).astype(int)
        ink_colour = material.inks[axis, v, u] / np.float32(255)
    if material.clarity:
        paint += material.clarity * (paint * behind - paint + 0.45 * ghost[:, None] * (paint + 0.1) * ink_colour)
    surface = paint + ink[:, None] * (ink_colour - paint)
    shine = material.gloss * np.maximum(halfway @ normals, 1e-3) ** material.polish
    shown = np.sqrt(surface**2 * np.maximum(light, 0)[:, None] + shine[:, None])
    picture[rows, columns] = np.clip((behind + cover[:, None] * (shown - behind)) * 255, 0, 255)
    return rows, columns, (axis == 2) & (cover > 0.5), ink


def _distance(points: Array, material: Material) -> Array:
    outside = np.maximum(np.abs(points) - (0.5 - material.edge_radius), 0)
    box = np.sqrt((outside * outside).sum(axis=0)) - material.edge_radius
    return np.asarray(np.maximum(box, np.sqrt((points * points).sum(axis=0)) - material.corner_radius))


def _cast(picture: Picture, stance: Stance, material: Material, eye: Array) -> tuple[Array, Array, Array, Array]:
    """The pixels that the die covers, the point on it that each one sees, and how much of each is covered."""
    projection = stance.projection
    rows, columns = np.mgrid[window(picture, stance.centre, np.abs(projection).sum(axis=1).max() / 2)].reshape(2, -1)
    origins = (np.linalg.pinv(projection) @ (np.stack([columns, rows]) - stance.centre[:, None])).astype(np.float32)
    ray = np.where(np.abs(eye) < 1e-5, np.float32(1e-5), eye)[:, None]
    enter = ((0.5 * np.sign(ray) - origins) / ray).min(axis=0)
    leave = ((-0.5 * np.sign(ray) - origins) / ray).max(axis=0)
    inside = enter > leave
    points = (origins + enter * ray)[:, inside]
    nearest = np.ones(points.shape[1], np.float32)
    for _ in range(7):
        distance = _distance(points, material)
        nearest = np.minimum(nearest, distance)
        points -= 1.2 * distance * ray
    cover = np.clip(1.1 - nearest * stance.size, 0, 1)
    hit = cover > 0
    return rows[inside][hit], columns[inside][hit], points[:, hit], cover[hit]


def _normals(points: Array, material: Material) -> Array:
    outside = np.maximum(np.abs(points) - (0.5 - material.edge_radius), 1e-6)
    length, radius = np.linalg.norm(outside, axis=0), np.linalg.norm(points, axis=0)
    on_corner = np.clip(0.5 + 25 * (radius - material.corner_radius - length + material.edge_radius), 0, 1)
    normals = (1 - on_corner) * np.sign(points) * outside / length + on_corner * points / radius
    return np.asarray(normals / np.linalg.norm(normals, axis=0))


def _symbols_at(points: Array, axis: Array, symbols: list[Array], size: float) -> tuple[Array, Array, Array]:
    """The ink at each point, the slope of its recess, and the ink that would shine through from below."""
    side = len(symbols[0])
    pixel = max(1, round(side / size))
    atlas = cv2.blur(np.hstack(symbols), (pixel | 1, pixel | 1)).astype(np.float32) / 255
    soft = cv2.GaussianBlur(atlas, (0, 0), side / 40)
    slopes = [cv2.Sobel(soft, -1, *order, scale=side / 90) for order in ((1, 0), (0, 1))]
    layers = cv2.merge([atlas, *slopes, np.roll(soft, (side // 9, side // 7 - side), (0, 1))])
    tile = 2 * (2 - axis) + (np.take_along_axis(points, axis[None], 0)[0] < 0)
    u = np.clip(np.where(axis == 0, points[1], points[0]) + 0.5, 0.02, 0.98)
    v = np.clip(np.where(axis == 2, points[1], points[2]) + 0.5, 0.02, 0.98)
    sampled = layers[(v * side).astype(int), ((tile + u) * side).astype(int)].T
    return sampled[0], sampled[1:3], sampled[3]
