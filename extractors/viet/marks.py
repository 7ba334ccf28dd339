"""Tells a page's own text from what was put on it later: stamps, seals, signatures and notes."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from statistics import fmean

from etl.reading import landmarks
from etl.reading.page import Box, Line, Word, enclose
from etl.reading.values import Reading
from etl.vietnamese.syllables import is_syllable
from etl.vietnamese.text import fold

_STAMP = re.compile(
    r"\bden\b(?! ngay)|\b(?:khan\b|hoa toc|thong tin dien tu|cong ttdt|sao y|ban sao|chuyen\W*:|kinh chuyen"
    r"|luu ho so|gio\W)"
)
_CODE = re.compile(r"/\s?(?:\d{4}|[A-ZĐ]{2})")
_WIDEST_STAMP = 0.42  # of the page


@dataclass
class Layer:
    """What one ink says."""

    lines: list[Line] = field(default_factory=list)
    tables: list[tuple[Box, list[Box]]] = field(default_factory=list)  # each with its cells
    large_marks: list[Box] = field(default_factory=list)
    seals: list[Box] = field(default_factory=list)


def sort_out(dark: Layer, red: Layer | None) -> Reading:
    layers = [dark, red] if red else [dark]
    stamps = [mark for layer in layers for mark in layer.large_marks if _is_stamp(mark, layer.lines)]
    tables = [
        cells
        for frame, cells in dark.tables
        if len(cells) > 1 and not any(s.holds(frame) and frame.width < _WIDEST_STAMP for s in stamps)
    ]
    reading = Reading([], cells=[cell for cells in tables for cell in cells])
    long_lines = [line.box for line in dark.lines if line.box and len(line.words) > 5]
    text_area = enclose(long_lines) if long_lines else Box(0, 0, 1, 1)
    for layer in layers:
        for whole in layer.lines:
            for part, stamped in _apart_from_stamps(whole, stamps):
                line = _legible(part, layer, in_table=any(part.box and cell.holds(part.box) for cell in reading.cells))
                if line is None:
                    reading.scraps += len(part.text)
                elif stamped or _is_beside_text(line, layer, text_area) or (layer is red and not _is_red_text(line)):
                    reading.notes.append(line)
                else:
                    reading.lines.append(line)
    if reading.scraps > 10 * sum(len(line.text) for line in reading.lines):  # a photograph's grain, or noise
        reading.lines = [line for line in reading.lines if _sureness(line.words) > 0.8 and len(line.text) > 7]
    _add_rest_of_signature_notes(reading)
    return reading


def _is_stamp(frame: Box, lines: list[Line]) -> bool:
    """Whether a large mark is the frame of an office's rubber stamp, not a table or a signature."""
    words = [word.text for line in lines for word in line.words if frame.holds(word.box)]
    text = " ".join(words)
    loud = sum(map(str.isupper, text)) > 0.3 * sum(map(str.isalpha, text))
    return frame.height < 0.16 and len(words) < 30 and loud and _STAMP.search(fold(text)) is not None


def _apart_from_stamps(line: Line, stamps: list[Box]) -> list[tuple[Line, bool]]:
    """The line in parts, each with whether it is a stamp's. A line that merely runs under a stamp stays whole."""
    if not stamps:
        return [(line, False)]
    parts = [
        (Line.of(list(words), line.weight), inside)
        for inside, words in groupby(line.words, lambda w: any(s.holds(w.box) for s in stamps))
    ]
    prose = any(inside and _sureness(part.words) > 0.8 and part.text[1:].islower() for part, inside in parts)
    return [(line, False)] if len(parts) > 1 and prose else parts


def _sureness(words: list[Word]) -> float:
    return fmean([word.confidence for word in words], [len(word.text) for word in words])


def _is_word(text: str) -> bool:
    bare = text.strip('.,;:()"“”-/')
    return (len(bare) > 1 and is_syllable(bare)) or (len(bare) > 4 and any(map(str.isdigit, bare)) and "/" in bare)


def _legible(line: Line, layer: Layer, in_table: bool) -> Line | None:
    """The line without the scraps of a seal or signature at its ends; None if it is all scraps."""
    if in_table or (landmarks.NUMBER_LINE.match(fold(line.text)) and _CODE.search(line.text)):
        return line
    words, marks = list(line.words), layer.large_marks + layer.seals
    for end in (0, -1):
        while (
            len(words) > 1
            and not _is_word(words[end].text)
            and words[end].confidence < (0.7 if any(m.holds(words[end].box) for m in marks) else 0.1)
        ):
            words.pop(end)
    letters, real = (
        sum(map(str.isalnum, "".join(word.text for word in words))),
        sum(_is_word(word.text) for word in words),
    )
    needed = 0.85 if letters < 2 else 0.25 if real > max(1, 0.6 * len(words)) else 0.45 if letters > 7 else 0.65
    if letters == 0 or _sureness(words) < needed:
        return None
    return line if len(words) == len(line.words) else Line.of(words, line.weight)


def _is_beside_text(line: Line, layer: Layer, text_area: Box) -> bool:
    box = line.box
    assert box is not None
    # Such as the part of a seal that is stamped across the edges of the sheets.
    marginal = len(line.text) < 12 and (
        box.left > max(text_area.right, 0.9) or box.right < min(text_area.left - 0.01, 0.07)
    )
    titled = landmarks.is_signing_title(line.text, fold(line.text)) or (line.text.istitle() and len(line.words) > 1)
    in_seal = not titled and any(seal.holds(box) and box.width < seal.width for seal in layer.seals)
    scrawl = len(line.text) < 4 and any(mark.holds(box) for mark in layer.large_marks) and not layer.tables
    return (
        marginal
        or in_seal
        or scrawl
        or (box.height < 0.014 and landmarks.SIGNATURE_NOTE.search(fold(line.text)) is not None)
    )


def _is_red_text(line: Line) -> bool:
    """Red that belongs to the text: a stamped name or a coloured title, not a stamp's words."""
    return sum(_is_word(word.text) for word in line.words) >= 2 and not (
        len(line.text) < 30 and _STAMP.search(fold(line.text))
    )


def _add_rest_of_signature_notes(reading: Reading) -> None:
    """A signature's note that was printed with the page: a column of short lines around its date or time."""
    seeds = [
        line
        for line in reading.lines + reading.notes
        if re.fullmatch(r"\d\d[./]\d\d[./]20\d\d|\S*\d\d:\d\d:\d\d.*|\+0?7.?00", line.text)
    ]
    column = [line.box for line in seeds if line.box and line.box.top < 0.12 and line.box.left > 0.5]
    for line in sorted(reading.lines, key=lambda line: -(line.box.top if line.box else 0)):
        box = line.box
        if box and any(
            abs(box.left - other.left) < 0.012 and abs(box.top - other.top) < 2.4 * other.height for other in column
        ):
            column.append(box)
            reading.lines.remove(line)
            reading.notes.append(line)
