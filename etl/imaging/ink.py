"""Telling ink from paper."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from .picture import Pixels, as_pixels

_FAINTEST = 22  # of 255: anything paler is the paper's own grain


def flatten(grey: Pixels) -> Pixels:
    """The page with shadows and tint divided out, so that paper is white everywhere."""
    step = max(4, min(grey.shape) // 200)
    paper = cv2.dilate(np.ascontiguousarray(grey[::step, ::step]), np.ones((7, 7), np.uint8))
    if paper.min() >= 250:
        return grey
    paper = cv2.blur(cv2.erode(paper, np.ones((5, 5), np.uint8)), (3, 3))
    return as_pixels(cv2.divide(grey, cv2.resize(paper, grey.shape[::-1]), scale=255))


def sharpened(grey: Pixels) -> Pixels:
    """For an enlarged page, whose letters would otherwise run together."""
    return as_pixels(cv2.addWeighted(grey, 2, cv2.GaussianBlur(grey, (0, 0), 2), -1, 0))


def ink_mask(flat: Pixels) -> Pixels:
    """255 where a flattened page has ink. The threshold follows the darkest ink nearby, so that faint lines count."""
    sample = np.ascontiguousarray(flat[::4, ::4])
    level, _ = cv2.threshold(sample, 0, 255, cv2.THRESH_OTSU)
    usual = max(255 - max(level, 128), _FAINTEST)  # the darkness at which this page's ink begins
    reach = max(3, min(flat.shape) // 160) | 1
    nearby = cv2.blur(cv2.erode(sample, np.ones((reach, reach), np.uint8)), (3, 3))
    limits = np.clip((255 - np.arange(256)) * 0.45, max(0.5 * usual, _FAINTEST), usual)
    threshold = cv2.resize(cv2.LUT(nearby, as_pixels(255 - limits)), flat.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return as_pixels(cv2.compare(flat, threshold, cv2.CMP_LT))


@dataclass(frozen=True)
class Blobs:
    """Connected patches of ink. Patch i has the label i + 1."""

    labels: NDArray[np.int32]
    left: NDArray[np.int32]
    top: NDArray[np.int32]
    width: NDArray[np.int32]
    height: NDArray[np.int32]
    area: NDArray[np.int32]

    @classmethod
    def of(cls, mask: Pixels) -> "Blobs":
        _, labels, stats, _ = cv2.connectedComponentsWithStatsWithAlgorithm(mask, 8, cv2.CV_32S, cv2.CCL_BBDT)
        return cls(np.asarray(labels, np.int32), *np.asarray(stats[1:].T, np.int32))

    def rect(self, index: int) -> tuple[int, int, int, int]:
        """A blob's left, top, right and bottom."""
        left, top = int(self.left[index]), int(self.top[index])
        return left, top, left + int(self.width[index]), top + int(self.height[index])

    def letter_size(self, *, upright: bool = True) -> float:
        """The usual height of a letter, or its longer side on a page that may lie sideways; 0 without any."""
        longest = np.maximum(self.width, self.height)
        size = self.height if upright else longest
        plausible = (size >= 4) & (longest < max(self.labels.shape) / 12) & (self.area >= 8)
        if not plausible.any():
            return 0.0
        # Weighted by length, or accents and specks would outnumber the letters.
        order = np.argsort(size[plausible])
        weights = np.cumsum(longest[plausible][order])
        return float(size[plausible][order][np.searchsorted(weights, weights[-1] / 2)])
