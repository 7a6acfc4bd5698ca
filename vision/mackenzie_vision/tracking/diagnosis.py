"""Finds out why something has landed in the tray and no die came of it."""

import numpy as np

from mackenzie_vision import thresholds
from mackenzie_vision.arrays import Array
from mackenzie_vision.crops import cut
from mackenzie_vision.dice.doubts import Doubt, flaws_of, is_smeared
from mackenzie_vision.tracking.blobs import landed_blobs
from mackenzie_vision.tracking.motion import ScaledFrame
from mackenzie_vision.tracking.patches import TablePatch
from mackenzie_vision.tracking.rest_reading import RestReading
from mackenzie_vision.tracking.tracks import Track


def unread_blobs(reading: RestReading, before: ScaledFrame, strays: list[Track], die_size: float) -> list[Array]:
    """The centres of what has come to rest since `before`, and was not read as a die."""
    scaled, changed = reading.scaled, reading.scaled.changes_since(before)
    blobs = landed_blobs(scaled, before, changed, reading.solid_centres, die_size)
    smaller_than_a_card = np.count_nonzero(changed) < thresholds.BLOB[1] * (die_size * scaled.scale) ** 2
    if strays and smaller_than_a_card:  # Blurred dice may be too smooth to count as a change.
        centres = [track.centre for track in strays]
        places = [(at, die_size) for at in centres] + [(np.mean(centres, axis=0), 2 * die_size)]
        blobs += [at for at, size in places if TablePatch(before, at, size).is_taken(scaled)]
    return [at for at in blobs if not scaled.moves_at(at, die_size)]


def why_unread(reading: RestReading, blobs: list[Array], die_size: float) -> Doubt | None:
    """The flaw of the picture that explains the `blobs`. None in a good picture, where they are coins or tokens."""
    if not reading.thrown and any(die.sure for die in reading.seen.values()):
        return None
    picture, dice = reading.scaled.frame.picture, reading.solid_centres
    extent = np.array(picture.shape[1::-1])
    blobs = [at for at in blobs if all(np.hypot(*(at - die)) > thresholds.SHADOW * die_size for die in dice)]
    inside = [at for at in blobs if np.minimum(at, extent - at).min() > die_size / 2]
    if blobs and not inside and reading.thrown:  # Alone, a blob at the edge is more likely a fingertip.
        return Doubt.OUT_OF_VIEW
    # Dice say best whether the picture is sharp: another thing may be smooth by nature.
    witnesses = [die.centre for die in reading.thrown.values()] or (dice or inside if inside else [])
    crops = [cut(picture, at, die_size) for at in witnesses]
    may_lack_one = reading.short or is_smeared(crops)
    return next(iter(flaws_of(picture, crops)), None) if inside or may_lack_one else None
