"""Handwritten digits: drawn stroke by stroke the Vietnamese way, from script fonts, or from MNIST."""

from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from .glyphs import Face, Glyph, Picture

Points = NDArray[np.float64]
# Commas part forms, and "|" strokes. A point is two digits, x then y, on a 10 × 10 grid with y down.
# The pen rounds off a point unless it is written twice.
_FORMS = {
    "0": ("60 20 05 19 69 95 80 40, 50 13 08 49 86 81 40 32, 71 30 05 29 78 93 60 42 63 92, 40 04 19 79 93 50 23"),
    "1": (
        "09 45 80 80 79, 07 44 70 70 69, 08 47 73 80 80 75 79, 05 70 70 59, 14 60 60 59, 23 50 50 59, 50 49, "
        "05 60 60 49|19 89, 13 60 60 39 39 98, 06 34 70 70 47 59 78, 09 50 50 89, 06 16 70 70 69|39 99, "
        "08 70 70 58 69 98"
    ),
    "2": (
        "12 40 81 74 09 09 99, 12 40 81 66 29 08 16 48 79 98, 33 12 40 81 75 29 08 27 69 98, "
        "11 50 72 09 09 47 79 98, 24 43 31 13 30 70 83 39 08 26 59 89, 11 70 70 19 19 98, 21 60 82 47 19 07 37 89, "
        "22 50 71 55 19 19 38 69 97"
    ),
    "3": (
        "11 50 81 63 34 34 85 88 39 08, 10 80 80 34 34 85 78 29 08, 22 50 81 54 25 34 75 88 49 17, "
        "21 60 72 44 44 75 68 19, 23 11 50 81 44 44 86 59 18 17"
    ),
    "4": (
        "40 06 06 96|73 69, 20 04 26 75|80 69, 70 06 06 96|70 69, 30 15 15 54 81 81 59, 30 07 07 45 95|81 69, "
        "50 16 16 86 74 74 59, 20 13 25 64 80 80 65 69, 69 70 70 06 06 96, 30 18|15 85|80 69, "
        "40 25 07 15 56 85|73 59"
    ),
    "5": (
        "30 14 14 53 85 78 39 07|30 90, 90 30 30 24 24 64 87 49 08, 90 40 22 54 76 59 08, "
        "31 24 24 74 77 39 18|21 61 90, 40 33 65 68 29 07|41 90, 20 24 24 84 88 29|21 90"
    ),
    "6": (
        "70 32 06 29 78 85 45 17, 80 33 17 39 77 65 36 28, 60 14 18 59 86 55 27 48, 81 60 23 07 39 77 55 26, "
        "70 24 08 49 87 66 37"
    ),
    "7": (
        "10 80 80 39|15 95, 12 10 10 41 80 80 49|25 85, 01 30 51 80 80 55 49|16 94, 10 90 90 39, "
        "13 20 20 80 80 49|15 94, 11 80 80 49 49 25 25 95, 02 21 70 70 69|26 95"
    ),
    "8": (
        "81 50 11 34 76 69 19 16 64 81, 70 30 12 55 78 39 08 45 90, 54 21 50 81 54 16 29 79 86 54, "
        "60 21 44 67 39 07 44 82 60, 44 72 60 31 44 67 49 18 26 44"
    ),
    "9": (
        "81 40 02 24 63 81 81 76 49 08, 81 40 12 25 64 80 80 69, 70 21 14 54 81 81 77 39 17, "
        "74 34 12 40 81 85 59 19, 60 12 24 63 81 81 67 29 08 47 95, 71 40 13 34 72 72 56 39"
    ),
}


def _smooth(points: Points) -> Points:
    """Chaikin's corner cutting."""
    for _ in range(3):
        near, far = 0.78 * points[:-1] + 0.22 * points[1:], 0.22 * points[:-1] + 0.78 * points[1:]
        points = np.vstack([points[:1], np.stack([near, far], 1).reshape(-1, 2), points[-1:]])
    return points


def draw_stroke(canvas: Picture, points: Points, thickness: int, shade: int = 255) -> None:
    path = (_smooth(points) * 16).astype(np.int32)
    cv2.polylines(canvas, [path], False, (shade,), thickness, cv2.LINE_AA, 4)


class Pen:
    def __init__(self, hands: list[Face], mnist_csv: Path) -> None:
        rows = np.loadtxt(mnist_csv, delimiter=",", dtype=np.uint8)  # 784 pixels, then the digit
        self._mnist = {str(d): rows[rows[:, -1] == d, :-1].reshape(-1, 28, 28) for d in range(10)}
        self._hands = hands

    def write(self, digits: str, rng: Random, tallest: float) -> list[Glyph]:
        """The digits in one hand, about `tallest` pixels high at most."""
        height, slant, squeeze = rng.uniform(26, tallest), rng.uniform(-0.1, 0.5), rng.uniform(0.42, 0.85)
        source, hand, thickness = rng.random(), rng.choice(self._hands), rng.choice((1, 2, 2, 2, 3, 3, 4))
        drop, spacing = (height - 33) * rng.uniform(0, 0.5) + rng.gauss(0, 3), rng.uniform(-0.12, 0.2)
        glyphs = []
        for digit in digits:
            size, lean = height * rng.uniform(0.85, 1.15), slant + rng.gauss(0, 0.07)
            if source < 0.7:
                ink = self._drawn(digit, rng, size, squeeze * rng.uniform(0.85, 1.15), lean, thickness)
            else:
                shape = self._mnist_digit(digit, rng) if source < 0.9 else hand[digit].ink
                ink = _warped(shape, size, squeeze + 0.3, lean - 0.1)
            left, top, width, tall = cv2.boundingRect(ink)
            advance = max(0.3 * size, width - abs(lean) * tall * 0.45) + spacing * size
            rise = tall - drop - rng.gauss(0, 2) - (digit in "79") * rng.uniform(0, 5)
            ink = ink[top : top + tall, left : left + width]
            glyphs.append(Glyph(ink, round((advance - width) / 2), -round(rise), advance))
        return glyphs

    def _mnist_digit(self, digit: str, rng: Random) -> Picture:
        large = cv2.resize(rng.choice(self._mnist[digit]), None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
        return cv2.erode(large, np.ones((rng.randint(1, 4),) * 2, np.uint8)).astype(np.uint8)

    @staticmethod
    def _drawn(digit: str, rng: Random, size: float, squeeze: float, lean: float, thickness: int) -> Picture:
        canvas = np.zeros((int(size * 1.6), int(size * 2.4)), np.uint8)
        wobble, bend = rng.uniform(0.2, 0.65), [rng.gauss(0, 0.6) for _ in range(4)]
        for stroke in rng.choice(_FORMS[digit].split(", ")).split("|"):
            spots = stroke.split()
            moved = {p: (int(p[0]) + rng.gauss(0, wobble), int(p[1]) + rng.gauss(0, wobble * 0.7)) for p in spots}
            x, y = (np.array([moved[p] for p in spots]) / 9).T
            x, y = x + bend[0] * y * (1 - y) * 0.5, y + bend[1] * y * (1 - y) * 0.4 + bend[2] * (x - 0.5) * 0.15
            x = 0.5 + (x - 0.5) * (1 + bend[3] * (y - 0.5) * 0.5)
            points = np.stack([x * squeeze + (1 - y) * lean + 0.5, y + 0.3], 1) * size
            draw_stroke(canvas, points, thickness, rng.randint(200, 255))
        return canvas


def _warped(shape: Picture, size: float, squeeze: float, lean: float) -> Picture:
    left, top, width, height = cv2.boundingRect(shape)
    scale = size / max(height, 8)
    matrix = np.array([[scale * squeeze, -lean * scale, size * 0.6], [0, scale, 2]])
    ink = cv2.warpAffine(shape[top : top + height + 1, left : left + width + 1], matrix, (int(size * 3), int(size) + 5))
    ink[ink.shape[0] // 2, int(size * 0.7)] |= 1  # never wholly empty
    return ink.astype(np.uint8)
