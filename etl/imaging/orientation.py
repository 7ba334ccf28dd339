"""Finds which way up a page is, and how far it is skewed, from the way its letters line up."""

import numpy as np
from numpy.typing import NDArray

from .ink import Blobs, flatten, ink_mask
from .picture import Picture, resized

Floats = NDArray[np.float64]
_WORKING_DPI = 125
_FEWEST_LETTERS = 12


def _sharpness(along: Floats, across: Floats, angles: Floats, size: float) -> Floats:
    """For each angle, how tightly the points gather into lines that run that way."""
    radians = np.radians(angles)[:, None]
    depth = across * np.cos(radians) - along * np.sin(radians)
    bins = ((depth - depth.min(axis=1, keepdims=True)) / size * 8).astype(np.intp)
    scores = []
    for row in bins:
        counts = np.convolve(np.bincount(row), (1, 2, 1))
        scores.append(counts @ counts)
    return np.array(scores, np.float64)


def _best_angle(along: Floats, across: Floats, size: float, most: float) -> tuple[float, float]:
    coarse = np.arange(-most, most + 0.01, 0.5)
    scores = _sharpness(along, across, coarse, size * 2)
    fine = coarse[np.argmax(scores - np.abs(coarse))] + np.arange(-0.5, 0.51, 0.05)
    scores = _sharpness(along, across, fine, size)
    return float(fine[np.argmax(scores)]), float(scores.max())


def _neighbour_pairs(x: Floats, y: Floats, size: float) -> int:
    """How many letters have another right beside them. Letters stand closer along a line than across lines."""
    cells = set(zip((x / size * 2).astype(int).tolist(), (y / size * 2).astype(int).tolist(), strict=True))
    return sum((a + 1, b) in cells or (a + 2, b) in cells for a, b in cells)


def find_orientation(picture: Picture, max_degrees: float) -> tuple[int, float]:
    """The clockwise turn (0, 90, 180 or 270) and then the anticlockwise degrees that set the page upright."""
    scale = 0.5 if picture.dpi > 1.5 * _WORKING_DPI else 1
    blobs = Blobs.of(ink_mask(flatten(resized(picture.grey(), scale, scale))))
    size, longest = blobs.letter_size(upright=False), np.maximum(blobs.width, blobs.height)
    letters = (longest > 0.55 * size) & (longest < 3.5 * size)
    if letters.sum() < _FEWEST_LETTERS:
        return 0, 0.0
    left, top, width, height = (
        v[letters].astype(np.float64) for v in (blobs.left, blobs.top, blobs.width, blobs.height)
    )
    x, y, turn = left + width / 2, top + height / 2, 0
    if _neighbour_pairs(y, x, size) > 1.15 * _neighbour_pairs(x, y, size):
        x, y, height, turn = -y, x, width, 90
    # Letters share their baseline more often than their top, as accents and ascenders vary.
    angle, on_bottoms = _best_angle(x, y + height / 2, size, max_degrees)
    near = angle + np.arange(-0.3, 0.31, 0.05)
    on_tops = _sharpness(x, y - height / 2, near, size)
    if on_tops.max() > 1.08 * on_bottoms:
        return turn + 180, float(near[np.argmax(on_tops)])
    return turn, angle
