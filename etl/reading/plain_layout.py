"""Reading order for text without positions, where tabs or runs of spaces stand for columns."""

import re
from collections.abc import Iterable

from etl.vietnamese.legacy import converters_for
from etl.vietnamese.text import clean, fold

from . import landmarks
from .page import Line, Zone

_COLUMN_BREAK = re.compile(r"\s*\t\s*| {3,}")
_HEAD_LINES, _CLOSING_LINES = 14, 60
_RULE = re.compile(r"[\W_]+")


def lines_from_text(texts: Iterable[str]) -> list[Line]:
    """Clean lines in reading order, with legacy encodings converted."""
    raw = [line for text in texts for line in text.splitlines() if line.strip()]
    rows = [clean(convert(line) if convert else line) for line, convert in zip(raw, converters_for(raw), strict=True)]
    rows = [row for row in rows if row.strip()]
    lines, index = _head(rows)
    while index < len(rows):
        if len(rows[index]) < 300 and landmarks.RECIPIENTS.match(fold(_cells(rows[index])[0])):
            closing, index = _closing(rows, index)
            lines += closing
        else:
            lines.append(_line(rows[index]))
            index += 1
    return lines


def _line(text: str, zone: Zone = Zone.BODY) -> Line:
    return Line(" ".join(text.split()), zone=zone)


def _cells(row: str) -> list[str]:
    return _COLUMN_BREAK.split(row.strip())


def _split_head(row: str) -> tuple[str, str]:
    """A header row's left and right parts."""
    cells, text = _cells(row), " ".join(row.split())
    if (start := landmarks.motto_start(fold(text))) is not None:
        return text[:start], text[start:]
    if landmarks.DATE_LINE.search(fold(text)) and not fold(text).startswith("v/v"):
        if number := re.match(r"(?i)S[ốo]\b[^/]*/\s*\S+(?: - \S+)*", text):
            return number[0], text[number.end() :]
        if len(text) < 70:
            dated = next((i for i, cell in enumerate(cells) if "ngay" in fold(cell)), 0)
            return " ".join(cells[:dated]), " ".join(cells[dated:])
    return " ".join(cell for cell in cells if not _RULE.fullmatch(cell)), ""


def _head(rows: list[str]) -> tuple[list[Line], int]:
    """The header's lines, and the number of rows that they came from."""
    parts = [_split_head(row) if len(row) < 400 else (row, "") for row in rows[:_HEAD_LINES]]
    if not any(landmarks.motto_start(fold(right)) == 0 for _, right in parts[:6]):
        return [], 0
    dated = (i for i, (_, right) in enumerate(parts) if landmarks.DATE_LINE.search(fold(right)))
    end = 1 + next(dated, max(i for i, (_, right) in enumerate(parts[:6]) if right))
    while end < len(parts) and (landmarks.NUMBER_LINE.match(fold(parts[end][0])) or rows[end].endswith("\t")):
        end += 1  # a row that ends in a tab is the rest of a table's left cell
    lefts = [_line(left, Zone.HEAD_LEFT) for left, _ in parts[:end] if left.strip()]
    return lefts + [_line(right, Zone.HEAD_RIGHT) for _, right in parts[:end] if right.strip()], end


def _closing(rows: list[str], start: int) -> tuple[list[Line], int]:
    left, right, end = [], [], start
    for row in rows[start : start + _CLOSING_LINES]:
        first, *others = _cells(row)
        listed = end == start or first[0] in "-–+•" or first[-1] in ";,." or row.endswith("\t")
        if not listed and not others and not row[0].isspace():
            break
        if listed or (others and not row[0].isspace()):
            left.append(_line(first, Zone.RECIPIENTS))
        else:
            others.insert(0, first)
        right += [_line(" ".join(others), Zone.SIGNATURE)] if others else []
        end += 1
    return left + right, end
