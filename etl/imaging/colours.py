"""Parts a page into its dark ink and its red ink. Seals are red, and so are some names and titles."""

import cv2
import numpy as np

from .ink import flatten
from .picture import Pixels, as_pixels

_TINT = 28  # red exceeds green by up to this in yellowed paper and in the fringes of black letters


def separate(pixels: Pixels) -> tuple[Pixels, Pixels | None]:
    """Two grey pages on white paper: what is black or blue, and what is red, if anything is."""
    if pixels.ndim == 2:
        return flatten(pixels), None
    green, red = (flatten(as_pixels(cv2.extractChannel(pixels, channel))) for channel in (1, 2))
    redness = cv2.subtract(cv2.subtract(red, green), _TINT)  # type: ignore[call-overload]
    if np.count_nonzero(redness[::2, ::2] > 20) < 100:
        return red, None
    # Black under a seal is dark in both channels, so it stays.
    return as_pixels(cv2.addWeighted(red, 1, redness, 2.5, 0)), as_pixels(cv2.bitwise_not(cv2.add(redness, redness)))
