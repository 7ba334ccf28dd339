"""Splits a paper, or a key, into its problems."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from .beginnings import Starts, find_starts
from .rows import ONLY_POINTS, PART, POINTS, Label, Row, points_of

_PASSAGE = re.compile(
    r"(?:read|mark|choose|complete|listen|rewrite|fill)\b.{0,40}\b(?:following|passage|letter|text|best|sentences)\b"
    r"|(?:doc|su dung|dua vao|cho)\b.{0,70}\btra loi\b.{0,25}\bcau (?:hoi )?(?:tu )?(?:cau )?\d"
)
_FIRST_PASSAGE = re.compile(r"doc (?:k[iy] )?(?:doan|van ban|bai tho|ngu lieu|phan trich|cac)")


@dataclass
class Piece:
    """One problem, or a key's entry for one."""

    label: str
    number: int
    section: int = 0
    points: float | None = None
    text: str = ""
    rows: list[Row] = field(default_factory=list)
    floor: Row | None = None  # the row that follows it
    passage: "Piece | None" = None  # which it shares with others


def parts_of(text: str) -> list[tuple[str, str]]:
    """Each part's label and text: a), b)… or 1), 2)… A problem without parts has none."""
    marks: list[re.Match[str]] = []
    for mark in PART.finditer(text):
        if mark[1] == chr(ord(marks[-1][1]) + 1) if marks else mark[1] in "a1":
            marks.append(mark)
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return [(m[1], text[m.end() : end].strip()) for m, end in zip(marks, ends, strict=True)] if len(marks) > 1 else []


def _overview_points(rows: list[Row], label: Label) -> float | None:
    head = next((index for index, row in enumerate(rows) if re.search(r"\bdiem\b", row.folded)), len(rows))
    for row in rows[head + 1 :]:
        if start := re.match(rf"(?:(?:bai|cau) )?{label.number}\b|{re.escape(label.text.lower())}\b", row.folded):
            plain = re.findall(r"(?<!\S)(\d{1,3}(?:[.,]\d+)?)(?!\S| (?:giay|s|[mg]b)\b)", row.folded[start.end() :])
            if plain:
                return float(plain[-1].replace(",", "."))
    return None


def _piece(label: Label, rows: list[Row], floor: Row | None) -> Piece:
    lines, folded = [rows[0].text[label.end :], *(row.text for row in rows[1:])], rows[0].folded[label.end :]
    part, points = PART.search(lines[0].lstrip(".: ")), POINTS.search(folded[:160]) or ONLY_POINTS.match(folded)
    if points and not (part and part.start() < points.start() - 2):
        left_open = "(" * (points[0].count("(") > points[0].count(")") and ")" in folded[points.end() :])
        lines[0] = f"{lines[0][: points.start()].rstrip()} {left_open}{lines[0][points.end() :].lstrip('.:,; ')}"
    elif (
        points := (
            len(rows) > 1
            and len(lines[0]) < 60
            and (POINTS.match(rows[1].folded) or ONLY_POINTS.fullmatch(rows[1].folded))
        )
        or None
    ):
        lines[1] = lines[1][points.end() :]
    text = re.sub(r"^(?:[\s.:)]|[-–] )+", "", "\n".join(filter(str.strip, lines))).strip()
    piece = Piece(
        label.text, label.number, points=points_of(points) if points else None, text=text, rows=rows, floor=floor
    )
    of_parts = [POINTS.search(Row(part).folded) for _, part in parts_of(text)]
    if piece.points is None and of_parts and all(of_parts):
        piece.points = sum(points_of(found) for found in of_parts if found)
    return piece


def _pieces(rows: list[Row], starts: Starts, end: int, after: Row | None) -> Iterator[Piece]:
    last_start = max(starts)
    breaks = {
        index
        for index, row in enumerate(rows[:last_start])
        if index not in starts
        and (
            row.section is not None
            or (_PASSAGE.match(row.folded) and row.text[0].isupper() and not _opens_problem(rows, starts, index))
            or (index < min(starts) and _FIRST_PASSAGE.match(row.folded))
        )
    }
    passage, section, previous = None, 0, 0
    for start, stop in pairwise([*sorted({*starts, *breaks}), end]):
        floor = rows[stop] if stop < len(rows) else after
        if start in breaks:
            section += rows[start].section is not None
            own = [*(passage.rows if passage and not previous else ()), *rows[start:stop]]
            passage, previous = Piece("", 0, text="\n".join(row.text for row in own).strip(), rows=own, floor=floor), 0
            continue
        piece = _piece(starts[start], rows[start:stop], floor)
        section += 0 < piece.number <= previous
        piece.section, piece.passage, previous = max(section, 1), passage, piece.number
        section = piece.section
        piece.points = piece.points or _overview_points(rows[: min(starts)], starts[start])
        yield piece


def _opens_problem(rows: list[Row], starts: Starts, index: int) -> bool:
    return index - 1 in starts and len(POINTS.sub("", rows[index - 1].folded[starts[index - 1].end :])) < 6


def own_rows(rows: list[Row]) -> list[Row]:
    """Up to "HẾT"."""
    return rows[: next((index for index, row in enumerate(rows) if row.is_end and index > 2), len(rows))]


def split(rows: list[Row], after: Row | None = None, starts: Starts | None = None) -> list[Piece]:
    """`after` is the row that follows these in the file. `starts` are given where a model has chosen them."""
    end = len(own_rows(rows))
    if starts is None:
        starts, end = find_starts(rows[:end])
    return list(_pieces(rows, starts, end, after)) if starts else []


def skips_none(numbers: Iterable[int]) -> bool:
    """Whether each number follows the one before, or starts again at 1."""
    return all(b in (1, a + 1) for a, b in pairwise([0, *numbers]))


def is_settled(pieces: list[Piece]) -> bool:
    """Whether the numbers leave no problem out."""
    return bool(pieces) and skips_none(piece.number for piece in pieces)


def grid_answers(rows: list[Row]) -> list[Piece]:
    """A key's table of choices: "1. C 2. A", or a row of numbers over a row of letters."""
    pieces, section = [], 0
    for row, below in pairwise([*rows, Row("")]):
        section += row.section is not None
        pairs = re.findall(r"(?<![\w,.])(\d{1,3}) ?[.:)-]? ?([A-D])(?!\S)", row.text)
        if len(pairs) < 3 or sum(len(a) + 4 for a, _ in pairs) < 0.6 * len(row.text):
            numbers, letters = re.findall(r"\b\d{1,3}\b", row.text), re.findall(r"\b[A-D]\b", below.text)
            pairs = (
                list(zip(numbers, letters, strict=True))
                if len(numbers) == len(letters) > 2 and len(below.text) < 3 * len(letters) + 10
                else []
            )
        pieces += [
            Piece(f"Câu {number}", int(number), max(section, 1), text=letter, rows=[row]) for number, letter in pairs
        ]
    return pieces
