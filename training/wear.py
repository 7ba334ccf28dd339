"""What paper, stamps, scanners and phones do to a line of print."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from .glyphs import Face, Picture, paste
from .pen import draw_stroke

_NOISE = np.random.default_rng(0).standard_normal((512, 2048)).astype(np.float32)
_GRAIN = cv2.GaussianBlur(_NOISE, (0, 0), 1.0) * 3.5
_BLOTCHES = cv2.GaussianBlur(_NOISE, (0, 0), 9) * 32


def _patch(field: NDArray[np.generic], shape: tuple[int, ...], rng: Random) -> NDArray[np.float32]:
    top, left = rng.randrange(field.shape[0] - shape[0]), rng.randrange(field.shape[1] - shape[1])
    return np.asarray(field[top : top + shape[0], left : left + shape[1]], np.float32)


def scribble(canvas: Picture, rng: Random) -> None:
    """Part of a signature, or the rim of a seal."""
    height, width = canvas.shape
    marks, x = np.zeros_like(canvas), rng.randrange(width)
    if rng.random() < 0.5:
        points = np.array([(x + rng.gauss(0, 70), rng.uniform(-0.5, 1.5) * height) for _ in range(rng.randint(2, 6))])
        draw_stroke(marks, points, rng.randint(1, 3), rng.randint(110, 255))
    else:
        radius = rng.randint(130, 200)
        centre = (x, height // 2 + round(rng.choice((-1, -1, 1)) * radius * rng.uniform(0.5, 1.1)))
        for ring in range(rng.randint(1, 2)):
            cv2.circle(marks, centre, radius + 8 * ring, (rng.randint(110, 255),), rng.randint(1, 4), cv2.LINE_AA)
    np.maximum(canvas, marks, out=canvas)


def seal(canvas: Picture, face: Face, rng: Random) -> None:
    """The edge of a round seal over the line: a heavy ring, a light one, and letters between them."""
    height, width = canvas.shape
    marks, radius, bearing = np.zeros_like(canvas), rng.randint(170, 240), rng.uniform(0, 2 * np.pi)
    reach = radius - rng.uniform(-25, 35)
    x, y = rng.randrange(width) + reach * np.cos(bearing), height / 2 + reach * np.sin(bearing)
    for inset, thickness in ((0, rng.randint(3, 9)), (rng.randint(9, 13), rng.randint(1, 3)), (62, 2)):
        cv2.circle(marks, (round(x), round(y)), radius - inset, (255,), thickness, cv2.LINE_AA)
    for angle in np.arange(-1.2, 1.2, rng.uniform(0.2, 0.35)) + bearing + np.pi:
        letter = np.zeros((80, 80), np.uint8)
        paste(letter, face[rng.choice("ABCDGHNOPTUVY")], 24, 56)
        turn = cv2.getRotationMatrix2D((40, 40), -np.degrees(angle) - 90, 0.95)
        turn[:, 2] += (x + (radius - 37) * np.cos(angle) - 40, y + (radius - 37) * np.sin(angle) - 40)
        np.maximum(marks, cv2.warpAffine(letter, turn, (width, height)), out=marks, casting="unsafe")
    worn = np.clip(rng.uniform(0.5, 1.2) + 0.2 * _patch(_BLOTCHES, marks.shape, rng), 0, 1)
    np.maximum(canvas, (marks * worn).astype(np.uint8), out=canvas)


def clutter(canvas: Picture, baseline: int, rng: Random) -> None:
    """Underlines, table rules, specks and stray pen strokes."""
    height, width = canvas.shape
    if rng.random() < 0.10:
        y = baseline + rng.randint(4, 16) if rng.random() < 0.8 else baseline - rng.randint(42, 52)
        start = rng.randint(-width // 2, width // 2)
        cv2.line(
            canvas, (start, y), (start + rng.randint(100, 2 * width), y + rng.randint(-2, 2)), (255,), rng.randint(1, 3)
        )
    if rng.random() < 0.2:
        for _ in range(rng.randint(1, 10)):
            cv2.circle(
                canvas,
                (rng.randrange(width), rng.randrange(height)),
                rng.choice((0, 1, 1, 1, 2)),
                (rng.randint(90, 255),),
                -1,
            )
    if rng.random() < 0.07:
        scribble(canvas, rng)


def scan(canvas: Picture, size: tuple[int, int], rng: Random) -> NDArray[np.float32]:
    """The line as the engine meets it: a strip of `size` (width, height), from 0 for paper to 1 for ink."""
    ink = cv2.GaussianBlur(canvas.astype(np.float32) / 255, (0, 0), rng.uniform(0.4, 1.25))
    if rng.random() < 0.25:  # uneven toner, or a worn stamp
        ink *= np.clip(1 + rng.uniform(0.08, 0.25) * _patch(_BLOTCHES, ink.shape, rng), 0.35, 1.2)
    ink += rng.uniform(0, 0.12) * _patch(_GRAIN, ink.shape, rng) * np.minimum(ink * 4, 1)
    bilevel, coarse = rng.random() < 0.45, rng.random() < 0.4
    if coarse:
        factor = rng.uniform(0.5, 0.9) if bilevel else rng.triangular(0.21, 0.75, 0.28)
        ink = cv2.resize(ink, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    if bilevel:
        ink = (ink > rng.triangular(0.16, 0.62, 0.4)).astype(np.float32)
    else:
        ink = np.clip(ink * rng.uniform(0.9, 1.7) - rng.uniform(0, 0.15), 0, 1)
        if rng.random() < 0.1:  # the back of the sheet shows through
            ink = np.maximum(ink, ink[::-1, ::-1] * rng.uniform(0.05, 0.25))
        ink += rng.uniform(0, 0.05) * _patch(_NOISE, ink.shape, rng)
        if rng.random() < 0.4:
            quality = [cv2.IMWRITE_JPEG_QUALITY, rng.randint(20, 80)]
            _, packed = cv2.imencode(".jpg", np.clip(240 - ink * 220, 0, 255).astype(np.uint8), quality)
            ink = (240 - np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE), np.float32)) / 220
    shrinking = ink.shape[0] > size[1]
    strip = cv2.resize(ink, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC)
    return np.clip(strip / max(float(strip.max()), 0.3) * rng.uniform(0.65, 1.25), 0, 1).astype(np.float32)
