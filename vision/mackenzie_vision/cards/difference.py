"""How two aligned pictures of a card differ, once light, glare and sharpness are evened out."""

from dataclasses import dataclass

import cv2
import numpy as np

from mackenzie_vision.arrays import Array, Picture
from mackenzie_vision.cards import thresholds
from mackenzie_vision.cards.faces import HEIGHT, INSIDE, WIDTH, beyond, contrast, grown


@dataclass(frozen=True)
class Difference:
    gap: Array
    """The difference at each pixel, as a share of the card's contrast."""
    sharp_gap: Array
    """The part of `gap` that has edges, as print has and light has not."""
    edges: Array
    """Where `sharp_gap` stands out from the noise."""
    washed_out: Array
    """Where glare leaves too little contrast to show print."""
    seen: Array
    """The seen card in the taught one's light."""
    patterns: tuple[Array, Array]
    """The fine detail of the taught card and of the seen one."""

    def correlation(self, shown: Array) -> float:
        mine, theirs = (pattern[shown] for pattern in self.patterns)
        return float(mine @ theirs / (np.linalg.norm(mine) * np.linalg.norm(theirs) + 1e-6))

    def detail_left(self, where: Array) -> float:
        """How much fine detail the seen card has there, as a share of the taught one's."""
        mine, theirs = (float(np.linalg.norm(pattern[where])) for pattern in self.patterns)
        return theirs / (mine + 1e-6)


def difference(taught: Picture, seen: Picture, shown: Array) -> Difference:
    """`shown` is where the seen card is worth comparing."""
    mine, theirs = _equally_sharp(taught.astype(np.float32), seen.astype(np.float32), shown)
    expected, gain = _in_light_of(theirs, mine, shown | (grown(shown, thresholds.RIM - 2) & ~INSIDE))
    level = contrast(mine)
    overall = level * float(np.median(gain[shown][::5]))
    scale = np.maximum(level * gain, 0.5 * overall) + 1
    relit = mine + (theirs - expected) * (level / scale)[..., None]
    expected, theirs = _luma_and_chroma(expected), _luma_and_chroma(theirs)
    rest = theirs - expected
    soft = cv2.GaussianBlur(rest, (0, 0), 4)
    headroom = 255 - cv2.erode(theirs[..., 0], np.ones((9, 9), np.uint8))
    glare = (soft[..., 0] > thresholds.FAINT * scale / 2) & (headroom < thresholds.WASHED_OUT * overall)
    faded = level * gain < thresholds.WASHED_OUT * overall
    gap, sharp_gap = _gap(expected, theirs) / scale, _gap(expected + soft, theirs) / scale
    edges = sharp_gap > np.clip(
        thresholds.STANDS_OUT * np.percentile(sharp_gap[shown][::5], 80), *thresholds.FAINT_PRINT
    )
    return Difference(gap, sharp_gap, edges, glare | faded, relit, (_pattern(expected), _pattern(theirs)))


def _pattern(face: Array) -> Array:
    luma = face[..., 0]
    return np.asarray(cv2.GaussianBlur(luma, (0, 0), 0.8) - cv2.GaussianBlur(luma, (0, 0), 3))


def _gap(mine: Array, theirs: Array) -> Array:
    # What a shift of a pixel could explain counts for less.
    near, gaps = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)), cv2.absdiff(mine, theirs)
    for one, other in (mine, theirs), (theirs, mine):
        gaps += np.maximum(beyond(one, other, near), 0)
    return np.asarray(cv2.blur(np.maximum.reduce(cv2.split(gaps)), (3, 3)))


def _luma_and_chroma(face: Array) -> Array:
    """Chroma is blurred, since cameras and JPEG keep it at half the resolution."""
    parts = cv2.cvtColor(face, cv2.COLOR_BGR2YCrCb)
    parts[..., 1:] = cv2.GaussianBlur(parts, (0, 0), 2)[..., 1:] * 1.3
    return parts


def _equally_sharp(mine: Array, theirs: Array, shown: Array) -> tuple[Array, Array]:
    weight = shown.astype(np.float32)

    def sharpness(grey: Array) -> float:
        middle = cv2.GaussianBlur(grey, (0, 0), 1.5)
        bands = grey - middle, middle - cv2.GaussianBlur(middle, (0, 0), 3)
        fine, coarse = (float((band**2 * weight).sum()) for band in bands)
        return fine / (coarse + 1e-6)

    greys = [cv2.GaussianBlur(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), (0, 0), 0.7) for face in (mine, theirs)]
    levels, blurs = [sharpness(grey) for grey in greys], [0.7, 0.7]
    sharper = int(np.argmax(levels))
    for _ in range(10):
        if levels[sharper] < thresholds.EQUALLY_SHARP * levels[1 - sharper]:
            break
        greys[sharper], blurs[sharper] = cv2.GaussianBlur(greys[sharper], (0, 0), 0.6), np.hypot(blurs[sharper], 0.6)
        levels[sharper] = sharpness(greys[sharper])
    return cv2.GaussianBlur(mine, (0, 0), blurs[0]), cv2.GaussianBlur(theirs, (0, 0), blurs[1])


def _small(face: Array) -> Array:
    return cv2.resize(face, (WIDTH // 4, HEIGHT // 4), interpolation=cv2.INTER_AREA)


def _terms(face: Array) -> Array:
    return np.dstack([face, cv2.cvtColor(face, cv2.COLOR_BGR2GRAY) ** 2 / 255, np.full_like(face[..., 0], 100)])


def _in_light_of(theirs: Array, mine: Array, shown: Array) -> tuple[Array, Array]:
    """`mine` as it would look in the light of `theirs`, and the contrast that this leaves at each pixel.

    A colour response for the whole card and smooth fields of light and of glare are fitted in turn, with less and
    less weight on what does not fit. All are far too coarse to absorb a symbol.
    """
    target, terms, visible = _small(theirs), _small(_terms(mine)), _small(shown.astype(np.float32)) + 1e-3
    weight, source = visible, terms[..., :3]
    light = (_around(target, weight, 9) + 10) / (_around(source, weight, 9) + 10)
    fitted, slack = source * light, thresholds.FAINT * contrast(theirs) / 2
    for _ in range(3):
        misfit = np.abs(target - fitted).mean(axis=2)
        weight = visible / (1 + (misfit / max(slack, 2 * float(np.median(misfit)))) ** 2) ** 2
        rows = (terms * weight[..., None]).reshape(-1, 5).astype(float).T
        # A slight pull towards no change keeps a card with few colours from a wild response.
        pull = 10 * weight.sum() * np.eye(5)
        response = np.linalg.solve(
            rows @ terms.reshape(-1, 5) + pull, rows @ (target / light).reshape(-1, 3) + pull[:, :3]
        ).astype(np.float32)
        source = np.maximum(terms @ response, 0)
        light = (_around(target, weight, 6) + 10) / (_around(source, weight, 6) + 10)
        gain, veil = _glare(source * light, target, weight, slack)
        fitted = source * light * gain[..., None] + veil
    light, veil, gain = (cv2.resize(field, (WIDTH, HEIGHT)) for field in (light * gain[..., None], veil, gain))
    expected = np.maximum(_terms(mine) @ response, 0) * light + veil
    kept = cv2.cvtColor(light, cv2.COLOR_BGR2GRAY) * contrast(source) / contrast(terms[..., :3].copy())
    return np.clip(expected, 0, 255), kept


def _glare(source: Array, target: Array, weight: Array, slack: float) -> tuple[Array, Array]:
    """The gain and the added light that turn `source` into `target` around each pixel. Flat parts keep a gain of 1."""
    source_mean, target_mean = _around(source, weight, 4), _around(target, weight, 4)
    spread = (_around(source * source, weight, 4) - source_mean**2).mean(axis=2)
    shared = (_around(source * target, weight, 4) - source_mean * target_mean).mean(axis=2)
    gain = np.clip((shared + slack**2 / 4) / (spread + slack**2 / 4), 0.2, 3)
    return gain, target_mean - gain[..., None] * source_mean


def _around(values: Array, weight: Array, reach: float) -> Array:
    """The weighted mean around each pixel."""
    total = cv2.GaussianBlur(weight, (0, 0), reach)[..., None]
    return np.asarray(cv2.GaussianBlur(values * weight[..., None], (0, 0), reach) / total)
