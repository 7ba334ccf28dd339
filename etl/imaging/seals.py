"""Finds round seals, whose letters and emblem are no part of the text."""

from typing import NamedTuple

import cv2
import numpy as np

from .ink import Blobs
from .picture import Pixels

_RADII = (5.0, 13.0)  # in letter sizes; an official seal is 30 to 42 mm across
_WORKING_LETTER = 5  # pixels


class Seal(NamedTuple):
    x: float
    y: float
    radius: float

    def covers(self, x: float, y: float) -> bool:
        return (x - self.x) ** 2 + (y - self.y) ** 2 < (1.03 * self.radius) ** 2


def find_seals(mask: Pixels, blobs: Blobs, candidates: list[int], size: float) -> list[Seal]:
    """Look around each of the large blobs named, which may be all of a ring or a part."""
    seals: list[Seal] = []
    scale, reach = _WORKING_LETTER / size, int(8 * size)
    for index in candidates:
        left, top = max(0, blobs.left[index] - reach), max(0, blobs.top[index] - reach)
        if any(
            seal.covers(blobs.left[index] + blobs.width[index] / 2, blobs.top[index] + blobs.height[index] / 2)
            for seal in seals
        ):
            continue
        around = mask[
            top : blobs.top[index] + blobs.height[index] + reach, left : blobs.left[index] + blobs.width[index] + reach
        ]
        small = cv2.GaussianBlur(cv2.resize(around, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), (3, 3), 0)
        least, most = (int(radius * _WORKING_LETTER) for radius in _RADII)
        circles = cv2.HoughCircles(
            small, cv2.HOUGH_GRADIENT_ALT, 1.5, least, param1=150, param2=0.7, minRadius=least, maxRadius=most
        )
        if circles is not None:
            x, y, radius = (float(v) / scale for v in max(np.asarray(circles)[0], key=lambda circle: circle[2]))
            seals.append(Seal(left + x, top + y, radius))
    return seals
