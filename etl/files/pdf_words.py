"""The words of a PDF page's text layer, with their places."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from etl.reading.page import Box, Line, Word, enclose
from etl.vietnamese import legacy
from etl.vietnamese.syllables import is_syllable
from etl.vietnamese.text import clean

# A hyphen that ends a line arrives as U+FFFE or U+0002, with no line break after it.
_WORD = re.compile(r"[^\s\ufffe\x02]+[\ufffe\x02]?")
_HYPHENS = str.maketrans("\ufffe\x02", "--")
Placer = Callable[[float, float, float, float], Box]


@dataclass
class Layer:
    lines: list[Line]
    askew: list[Line]  # text at another angle than the rest: watermarks and margin notes
    aspect: float  # height over width, upright
    turn: int  # degrees clockwise from the page as shown to upright


def placer(page: pdfium.PdfPage, rotation: int) -> Placer:
    """From PDF coordinates (left, bottom, right, top) to the page turned clockwise by `rotation` degrees."""
    x0, y0, x1, y1 = page.get_bbox()
    w, h = max(x1 - x0, 1), max(y1 - y0, 1)
    placers: dict[int, Placer] = {
        0: lambda a, b, c, d: Box((a - x0) / w, (y1 - d) / h, (c - x0) / w, (y1 - b) / h),
        90: lambda a, b, c, d: Box((b - y0) / h, (a - x0) / w, (d - y0) / h, (c - x0) / w),
        180: lambda a, b, c, d: Box((x1 - c) / w, (b - y0) / h, (x1 - a) / w, (d - y0) / h),
        270: lambda a, b, c, d: Box((y1 - d) / h, (x1 - c) / w, (y1 - b) / h, (x1 - a) / w),
    }
    return placers[rotation]


def _characters(text_page: Any) -> str:
    """One character for each of PDFium's indexes."""
    count = max(0, raw.FPDFText_CountChars(text_page))
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = raw.FPDFText_GetText(text_page, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(0, written)].decode("utf-16-le", "surrogatepass")
    if len(text) == count:
        return text
    return "".join([chr(min(raw.FPDFText_GetUnicode(text_page, i), 0x10FFFF) or 0xFFFD) for i in range(count)])


def _direction(text_page: Any, index: int) -> int:
    """Degrees anticlockwise in which the text runs. The matrix says it: PDFium's own angle takes italics for turned."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text_page, index, matrix)
    return round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360


def _font_name(text_page: Any, index: int) -> str:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    return name.value.decode("latin-1")


def read_layer(page: pdfium.PdfPage, rotation: int | None = None) -> Layer:
    """The page's text, turned by `rotation` or else the way in which most of it runs."""
    with closing(page.get_textpage()) as held:
        text_page = held.raw
        matches = list(_WORD.finditer(_characters(text_page)))
        if rotation is None:
            sampled = Counter(_direction(text_page, m.start()) for m in matches[:: len(matches) // 9 + 1])
            rotation = next((turn for turn, _ in sampled.most_common() if turn % 90 == 0), page.get_rotation())
        runs = _runs(text_page, matches, placer(page, rotation))
        converters = legacy.converters_for([" ".join([word.text for _, word in run]) for run in runs])
        left, bottom, right, top = page.get_bbox()
        aspect = max(top - bottom, 1) / max(right - left, 1)
        layer = Layer([], [], 1 / aspect if rotation % 180 else aspect, (rotation - page.get_rotation()) % 360)
        for run, convert in zip(runs, converters, strict=True):
            if convert:
                run = [(i, _converted(word, convert, _font_name(text_page, i))) for i, word in run]
            if words := _mended([word for _, word in run], layer.aspect):
                bold = "bold" in _font_name(text_page, run[0][0]).lower()
                upright = _direction(text_page, run[0][0]) == rotation
                (layer.lines if upright else layer.askew).append(Line.of(words, 0.2 if bold else 0.1))
    return layer


def _runs(text_page: Any, matches: list[re.Match[str]], place: Placer) -> list[list[tuple[int, Word]]]:
    """Words that follow each other on one line, each with the index of its first character."""
    runs: list[list[tuple[int, Word]]] = []
    first, last, measure = raw.FS_RECTF(), raw.FS_RECTF(), raw.FPDFText_GetLooseCharBox
    previous = None
    for match in matches:
        start, end = match.span()
        measure(text_page, start, first)
        measure(text_page, end - 1, last)
        box = place(min(first.left, last.left), min(first.bottom, last.bottom), max(first.right, last.right), max(first.top, last.top))
        left, top, right, bottom = box
        if right < 0 or left > 1 or bottom < 0 or top > 1:
            continue  # off the page
        if previous is None or left < previous.left or not previous.top < (top + bottom) / 2 < previous.bottom:
            runs.append([])
        runs[-1].append((start, Word(match[0], box)))
        previous = box
    return runs


def _converted(word: Word, convert: legacy.Converter, font: str) -> Word:
    text = convert(word.text)
    return word._replace(text=text.upper() if legacy.is_capitals_font(font) else text)


def _mended(words: list[Word], aspect: float) -> list[Word]:
    """Clean the words, and close the false space that follows a separately drawn accent ("biế n")."""
    joined = " ".join([word.text for word in words])
    if (cleaned := clean(joined.translate(_HYPHENS))) == joined:
        return words
    mended: list[Word] = []
    open_ended = False
    for word, text in zip(words, cleaned.split(" "), strict=True):
        if not text:
            continue
        before = mended[-1] if mended else None
        if before and (unicodedata.combining(text[0]) or (open_ended and _one_syllable(before, word, text, aspect))):
            mended[-1] = Word(clean(before.text + text), enclose([before.box, word.box]))
        else:
            mended.append(Word(text, word.box))
        open_ended = bool(unicodedata.combining(word.text[-1]))
    return mended


def _one_syllable(before: Word, word: Word, text: str, aspect: float) -> bool:
    head, tail = re.split(r"\W", before.text)[-1], re.split(r"\W", text)[0]
    touching = word.box.left - before.box.right < 0.1 * word.box.height * aspect
    return (not tail and touching) or (is_syllable(head + tail) and bool(tail) and (touching or not is_syllable(tail)))
