"""Ruled lines: lifting them off the letters that they touch, and the cells that they enclose."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from .ink import Blobs
from .picture import Pixels, as_pixels
from .seals import Seal

Rect = tuple[int, int, int, int]  # left, top, right, bottom in pixels


@dataclass
class Ruling:
    frames: list[tuple[Rect, list[Rect]]] = field(default_factory=list)  # each table or boxed stamp, with its cells
    walls: Pixels | None = None  # the upright rules, which no line of text crosses
    erased: bool = False


def _runs(mask: Pixels, shape: tuple[int, int]) -> Pixels:
    """The ink that lies in straight runs of this shape. A rule may waver by a pixel."""
    thick = cv2.dilate(mask, np.ones((1, 3) if shape[0] > 1 else (3, 1), np.uint8))
    return as_pixels(cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(shape, np.uint8)))


def lift_rules(page: Pixels, mask: Pixels, blobs: Blobs, size: float, seals: list[Seal]) -> Ruling:
    """Erase rules and underlines from `mask`, and upright rules from `page` too. `size` is a letter's."""
    ruling = Ruling()
    wide, tall = blobs.width > 7 * size, blobs.height > 4 * size
    for index in np.flatnonzero((wide & (blobs.height > 0.5 * size)) | tall).tolist():
        left, top, right, bottom = blobs.rect(index)
        if right - left < 0.5 * mask.shape[1] and any(left < x < right and top < y < bottom for x, y, _ in seals):
            continue
        window = np.s_[top:bottom, left:right]
        own = as_pixels(blobs.labels[window] == index + 1)
        rules = _runs(own, (1, int(4 * size) | 1))
        if not tall[index] and rules.mean() > 0.45 and blobs.height[index] < 2.5 * size:
            continue  # bold letters that have run together
        if blobs.height[index] > 2.2 * size:
            upright = _runs(own, (int(2.2 * size) | 1, 1))
            if ruling.walls is None:
                ruling.walls = np.zeros_like(mask)
            ruling.walls[window] |= upright
            page[window][upright > 0] = 255
            rules |= upright
            if cells := _cells(rules, size, left, top):
                ruling.frames.append(((left, top, right, bottom), cells))
        mask[window][rules > 0] = 0
        ruling.erased = ruling.erased or bool(rules.any())
    return ruling


def _cells(rules: Pixels, size: float, left: int, top: int) -> list[Rect]:
    step = 3  # coarser is quicker, and closes small breaks
    closed = cv2.dilate(rules, np.ones((2 * step + 1,) * 2, np.uint8))[::step, ::step]
    _, _, stats, _ = cv2.connectedComponentsWithStats(as_pixels(closed == 0), connectivity=4)
    return [
        (left + (x - 1) * step, top + (y - 1) * step, left + (x + w + 1) * step, top + (y + h + 1) * step)
        for x, y, w, h, area in stats[1:].tolist()
        if min(w, h) * step > 0.8 * size
        and area > 0.75 * w * h
        and min(x, y) > 0
        and x + w < closed.shape[1]
        and y + h < closed.shape[0]
    ]
