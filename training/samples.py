"""Sets text in type and wears it down: the seeded stream of training samples."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from extractors.viet.strip import DIGITS, TEXT, StripFormat

from . import wear
from .glyphs import ZOOM, Face, Glyph, Picture, TypeCase, paste
from .pen import Pen
from .texts import HAND_END, HAND_START, Writer

WIDTHS = {TEXT: 256, DIGITS: 224}
_ROWS, _BASELINE = 160, 96  # of the canvas that a line is set on


class Sampler:
    def __init__(self, case: TypeCase, writer: Writer, pen: Pen, form: StripFormat) -> None:
        self._case, self._writer, self._pen, self._form = case, writer, pen, form
        self._last_line: Picture = np.zeros((_ROWS, 1), np.uint8)

    def sample(self, rng: Random) -> tuple[NDArray[np.float32], str]:
        form, width = self._form, WIDTHS[self._form]
        scale = rng.triangular(0.82, 1.16, 1.0)
        stretch = scale * rng.triangular(0.8, 1.15, 0.98)
        header = form is DIGITS or rng.random() < 0.07
        text = self._writer.header_line(rng) if header else self._writer.line(rng)
        face = self._face(rng)
        if not header and rng.random() < 0.05:
            text, face = self._writer.names(rng), rng.choice([face, *self._case.scripts])
        elif not header and rng.random() < 0.12:
            text, face = self._writer.english(rng), rng.choice([face, rng.choice(self._case.sans)])
        canvas, label = self._set(self._glyphs(text, face, rng), int(width * ZOOM / stretch), rng)
        if rng.random() < 0.015:
            canvas, label = self._junk(canvas, rng), ""
        else:
            canvas = self._between_neighbours(canvas, rng)
        if form is TEXT and rng.random() < 0.05:
            wear.seal(canvas, self._face(rng), rng)
        wear.clutter(canvas, _BASELINE, rng)
        tilt, shear = rng.gauss(0, 0.004), rng.gauss(0, 0.03)
        drop = form.baseline * ZOOM + rng.gauss(0, 1.4) - _BASELINE * scale - tilt * width
        matrix = np.array([[stretch, shear, -shear * _BASELINE], [tilt, scale, drop]])
        placed = cv2.warpAffine(canvas, matrix, (width * ZOOM, form.height * ZOOM)).astype(np.uint8)
        return wear.scan(placed, (width, form.height), rng), "".join(c for c in label if c in form.alphabet)

    def _face(self, rng: Random) -> Face:
        return rng.choices(self._case.faces, self._case.shares)[0]

    def _glyphs(self, text: str, face: Face, rng: Random) -> Iterator[tuple[str, Glyph]]:
        for index, part in enumerate(re.split(f"[{HAND_START}{HAND_END}]", text)):
            if index % 2:
                yield from zip(part, self._filled_in(part, rng), strict=True)
                continue
            for letter in part:
                if letter == " " and rng.random() < 0.03:
                    face = self._face(rng)
                if letter == " " and rng.random() < 0.01:  # a dotted leader reads as a space
                    yield from [(" ", face["."])] * rng.randint(6, 14)
                if letter in face:
                    yield letter, face[letter]

    def _filled_in(self, digits: str, rng: Random) -> list[Glyph]:
        if rng.random() < 0.85:
            return self._pen.write(digits, rng, 62 if self._form is DIGITS else 48)
        face, size, drop = self._face(rng), rng.uniform(0.9, 1.5), rng.randint(-8, 8)  # a numbering stamp
        narrow, gap = size * rng.uniform(0.7, 1.05), rng.uniform(0, 8)
        return [
            Glyph(
                cv2.resize(g.ink, None, fx=narrow, fy=size).astype(np.uint8),
                g.left,
                round(g.top * size) + drop,
                g.advance * narrow + gap,
            )
            for g in map(face.__getitem__, digits)
        ]

    def _set(self, glyphs: Iterator[tuple[str, Glyph]], width: int, rng: Random) -> tuple[Picture, str]:
        canvas, label = np.zeros((_ROWS, width), np.uint8), ""
        x, tracking = rng.uniform(3, 30), rng.triangular(-2, 2.5, 0) if rng.random() < 0.5 else 0
        word_gap = rng.triangular(0.55, 2.2, 0.95)
        for letter, glyph in glyphs:
            if x + max(glyph.advance, glyph.left + glyph.ink.shape[1]) > width - 3:
                break
            if letter == " " and not glyph.ink.any():
                glyph = replace(glyph, advance=glyph.advance * (word_gap if rng.random() < 0.98 else rng.uniform(3, 9)))
            paste(canvas, glyph, x, _BASELINE)
            x += glyph.advance + tracking + rng.gauss(0, 0.4)
            label += letter
        return canvas, " ".join(label.split())

    def _between_neighbours(self, line: Picture, rng: Random) -> Picture:
        canvas, other, self._last_line = line.copy(), self._last_line, line
        width = min(canvas.shape[1], other.shape[1])
        for side in (-1, 1):
            if rng.random() < 0.45:
                shifted = np.roll(other[:, :width], (side * rng.randint(53, 68), rng.randrange(width)), (0, 1))
                np.maximum(canvas[:, :width], shifted, out=canvas[:, :width])
        return canvas

    @staticmethod
    def _junk(line: Picture, rng: Random) -> Picture:
        """Ink that is no line of text: a signature, or the slanting letters of a seal."""
        turn = cv2.getRotationMatrix2D((rng.uniform(0, line.shape[1]), _BASELINE), rng.uniform(35, 145), 1)
        canvas = cv2.warpAffine(line, turn, line.shape[::-1]).astype(np.uint8)
        for _ in range(rng.randint(1, 7)):
            wear.scribble(canvas, rng)
        return canvas
