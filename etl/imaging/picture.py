"""A page as pixels."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
MAX_PAGE_PIXELS = 24_000_000  # an A3 sheet at 300 DPI has 17 million


def as_pixels(array: object) -> Pixels:
    return np.asarray(array, np.uint8)


@dataclass(frozen=True)
class Picture:
    pixels: Pixels  # grey, or blue, green and red
    dpi: float

    @property
    def aspect(self) -> float:
        return float(self.pixels.shape[0] / self.pixels.shape[1])

    def grey(self) -> Pixels:
        return self.pixels if self.pixels.ndim == 2 else as_pixels(cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY))

    def jpeg(self, down_to: float = 1, down_from: float = 0) -> bytes:
        """Between these shares of its height."""
        first = min(round(len(self.pixels) * down_from), len(self.pixels) - 1)
        strip = self.pixels[first : max(first + 1, round(len(self.pixels) * down_to))]
        return cv2.imencode(".jpg", strip, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()

    def turned(self, degrees: int) -> "Picture":
        """Turned clockwise by a multiple of 90 degrees."""
        codes = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
        return Picture(as_pixels(cv2.rotate(self.pixels, codes[degrees % 360])), self.dpi) if degrees % 360 else self

    def straightened(self, degrees: float) -> "Picture":
        """Turned a little anticlockwise, about its middle. The sheet grows if corners would be lost."""
        height, width = self.pixels.shape[:2]
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
        spread = abs(math.sin(math.radians(degrees))) if abs(degrees) > 2 else 0
        size = (round(width + height * spread), round(height + width * spread))
        matrix[:, 2] += ((size[0] - width) / 2, (size[1] - height) / 2)
        paper = np.median(self.pixels[::32, ::32], axis=(0, 1)).reshape(-1).tolist()
        return Picture(as_pixels(cv2.warpAffine(self.pixels, matrix, size, borderValue=paper)), self.dpi)


def resized(pixels: Pixels, across: float, down: float) -> Pixels:
    size = (max(1, round(pixels.shape[1] * across)), max(1, round(pixels.shape[0] * down)))
    while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:  # OpenCV is quick only at whole ratios
        pixels = as_pixels(
            cv2.resize(
                pixels[: pixels.shape[0] & -2, : pixels.shape[1] & -2],
                None,
                fx=0.5,
                fy=0.5,
                interpolation=cv2.INTER_AREA,
            )
        )
    if size == pixels.shape[1::-1]:
        return pixels
    return as_pixels(cv2.resize(pixels, size, interpolation=cv2.INTER_CUBIC if across * down > 1 else cv2.INTER_LINEAR))


def fitted(pixels: Pixels, dpi: tuple[float, float], most_dpi: float) -> Picture:
    """With square pixels, and no finer than `most_dpi` or the pixel budget allows."""
    inches = pixels.shape[1] / dpi[0] * pixels.shape[0] / dpi[1]
    target = min(max(dpi), math.sqrt(MAX_PAGE_PIXELS / inches))
    if target > 1.1 * most_dpi:
        target = most_dpi
    if max(abs(target / dots - 1) for dots in dpi) < 0.03:
        return Picture(pixels, target)
    return Picture(resized(pixels, target / dpi[0], target / dpi[1]), target)
