"""The OCR engine `viet`."""

import time
from dataclasses import replace

import numpy as np

from etl.imaging.colours import separate
from etl.imaging.ink import Blobs, ink_mask, sharpened
from etl.imaging.picture import Picture, Pixels, resized
from etl.imaging.ruling import Rect, lift_rules
from etl.imaging.seals import Seal, find_seals
from etl.reading.page import Box, Line, Word
from etl.reading.values import OcrEngine, Reading

from .decoding import Decoder, Token
from .filled_in import FilledInReader, ReadSegment
from .language import LanguageModel
from .marks import Layer, sort_out
from .network import Network
from .segments import Segment, find_segments, stroke_weight
from .strip import TEXT

_SMALLEST_LETTER = 12  # pixels; a page with smaller ones is enlarged, or they would run together
_MOST_RETRIES = 12
_MOST_SEGMENTS = 4000  # more than any page of text has; a photograph's grain can make many more


class Viet(OcrEngine):
    def __init__(self) -> None:
        self._network = Network(TEXT)
        self._decoder = Decoder(self._network, LanguageModel())
        self._filled_in = FilledInReader(self._network, self._decoder)

    def check(self) -> str:
        return "the engine viet is loaded"

    def read(self, picture: Picture, timeout: float) -> Reading:
        deadline = time.monotonic() + timeout
        # Try a fine scan at half size first: that is four times less work, and as good unless the print is small.
        scale = 0.5 if picture.dpi > 270 else 1
        while True:
            dark_page, red_page = separate(resized(picture.pixels, scale, scale))
            blobs = Blobs.of(mask := ink_mask(sharpened(dark_page) if scale > 1 else dark_page))
            size = blobs.letter_size()
            if size == 0 or size >= _SMALLEST_LETTER + 2 * (scale < 1) or scale == 2 or dark_page.size > 6_000_000:
                break
            scale *= 2
        dark, red = self._read_layer(dark_page, mask, blobs, size, deadline), None
        if red_page is not None:
            blobs = Blobs.of(mask := ink_mask(red_page))
            red = self._read_layer(red_page, mask, blobs, size or blobs.letter_size(), deadline)
        return sort_out(dark, red)

    def _read_layer(self, page: Pixels, mask: Pixels, blobs: Blobs, size: float, deadline: float) -> Layer:
        if size == 0:
            return Layer()
        page, layer = page.copy(), Layer()
        large = np.flatnonzero(
            (np.minimum(blobs.width, blobs.height) > 2 * size) & (blobs.width < 0.45 * page.shape[1])
        ).tolist()
        layer.large_marks = [_box(page, blobs.rect(index)) for index in large]
        seals = find_seals(
            mask, blobs, [i for i in large if min(blobs.width[i], blobs.height[i]) > 4.5 * size][:6], size
        )
        layer.seals = [_box(page, (x - r, y - r, x + r, y + r)) for x, y, r in seals]
        ruling = lift_rules(page, mask, blobs, size, seals)
        layer.tables = [(_box(page, frame), [_box(page, cell) for cell in cells]) for frame, cells in ruling.frames]
        segments = find_segments(Blobs.of(mask) if ruling.erased else blobs, size, ruling.walls)
        segments = [s for s in segments if len(s.letters) > 6 or not _under(seals, s)]
        segments = sorted(segments, key=lambda segment: -len(segment.letters))[:_MOST_SEGMENTS]
        read = self._read_again_where_poor(page, self._read_segments(page, segments, deadline), deadline)
        layer.lines = [_line(page, segment, tokens) for segment, tokens in self._filled_in.reread(page, read) if tokens]
        return layer

    def _read_segments(self, page: Pixels, segments: list[Segment], deadline: float) -> list[ReadSegment]:
        read: list[ReadSegment] = []
        for batch in (segments[start : start + 50] for start in range(0, len(segments), 50)):
            if time.monotonic() > deadline:
                raise TimeoutError
            strips = [segment.strip(page, TEXT) for segment in batch]
            for segment, strip in zip(batch, strips, strict=True):
                segment.weight = stroke_weight(strip)
            read += zip(batch, map(self._decoder.tokens, self._network.read(strips)), strict=True)
        return read

    def _read_again_where_poor(self, page: Pixels, read: list[ReadSegment], deadline: float) -> list[ReadSegment]:
        """A line that reads badly was most often measured wrongly, so other sizes and baselines are tried."""
        poor = [i for i, (segment, tokens) in enumerate(read) if len(segment.letters) > 2 and _sureness(tokens) < 0.8]
        if len(poor) > 0.7 * len(read) > 7:
            return read  # the whole page is upside down, or is no text
        good = [segment.cap for segment, tokens in read if _sureness(tokens) > 0.8]
        usual = float(np.median(good)) if good else 0
        for index in poor[:_MOST_RETRIES]:
            segment = read[index][0]
            caps = [usual] if usual and not 0.88 < usual / segment.cap < 1.14 else []
            caps += [cap for cap in (segment.cap * 1.4, segment.cap * 0.78) if not 0.88 < usual / cap < 1.14]
            others = [replace(segment, cap=cap) for cap in caps]
            others.append(
                replace(segment, cap=usual or segment.cap, knots=segment.knots - np.array([[0], [0.3 * segment.cap]]))
            )
            best = max(self._read_segments(page, others, deadline), key=lambda entry: _worth(entry[1]))
            if _worth(best[1]) > _worth(read[index][1]) + 1 and _sureness(best[1]) > 0.6:
                read[index] = best
        return read


def _sureness(tokens: list[Token]) -> float:
    return sum(len(t.text) * t.confidence for t in tokens) / max(1, sum(len(t.text) for t in tokens))


def _worth(tokens: list[Token]) -> float:
    return sum(len(token.text) * (token.confidence - 0.3) for token in tokens)


def _under(seals: list[Seal], segment: Segment) -> bool:
    return any(
        seal.covers(segment.left, segment.middle) and seal.covers(segment.right, segment.middle) for seal in seals
    )


def _box(page: Pixels, rect: Rect | tuple[float, ...]) -> Box:
    height, width = page.shape
    left, top, right, bottom = map(float, rect)
    return Box(max(left / width, 0), max(top / height, 0), min(right / width, 1), min(bottom / height, 1))


def _line(page: Pixels, segment: Segment, tokens: list[Token]) -> Line:
    # A letter's frame is somewhere within it, so a word reaches a little further each way.
    left, right = segment.x_at(np.array([(t.first - 0.6, max(t.first, t.last) + 2) for t in tokens]).T).clip(
        segment.left, segment.right
    )
    base = np.interp((left + right) / 2, *segment.knots)
    rects = np.stack([left, base - 1.28 * segment.cap, right, base + 0.32 * segment.cap], axis=1)
    boxes = (rects / (page.shape[::-1] * 2)).clip(0, 1).tolist()
    words = [Word(token.text, Box(*box), token.confidence) for token, box in zip(tokens, boxes, strict=True)]
    return Line.of(words, segment.weight)
