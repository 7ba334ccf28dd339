"""Splits a paper, or a key, into its problems."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from etl.reading.landmarks import is_capitals
from etl.vietnamese.text import roman

from .rows import ONLY_POINTS, POINTS, Label, Row, points_of

_PASSAGE = re.compile(
    r"(?:read|mark|choose|complete|listen|rewrite|fill)\b.{0,40}\b(?:following|passage|letter|text|best|sentences)\b"
    r"|(?:doc|su dung|dua vao|cho)\b.{0,70}\btra loi\b.{0,25}\bcau (?:hoi )?(?:tu )?(?:cau )?\d"
)
_FIRST_PASSAGE = re.compile(r"doc (?:k[iy] )?(?:doan|van ban|bai tho|ngu lieu|phan trich|cac)")
_IN_OVERVIEW = re.compile(r"\.(?:inp|out|cpp|pas|py)\b|\. ?[*?]|\bgiay\b|\bstdin\b|\ds\b")
_NO_CODES = {"INPUT", "OUTPUT", "INP", "OUT", "YES", "NO", "STT", "CPP", "PAS", "PY", "NOTE"}
_PART = re.compile(r"(?:^|(?<=\n)|(?<=[.:;?)] ))\(?([a-h]|[1-9])(?:\)|[./](?= ))")
Starts = dict[int, Label]  # by the index of the row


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
    for mark in _PART.finditer(text):
        if mark[1] == chr(ord(marks[-1][1]) + 1) if marks else mark[1] in "a1":
            marks.append(mark)
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return [(m[1], text[m.end() : end].strip()) for m, end in zip(marks, ends, strict=True)] if len(marks) > 1 else []


def _overview_end(rows: list[Row], labels: Starts) -> int:
    """A table of the problems can repeat their labels, before they begin again."""
    again = next((i for i, label in list(labels.items())[1:] if label.number == 1), 0)
    listed = [i for i in labels if i < again]
    in_table = sum(bool(_IN_OVERVIEW.search(rows[i].folded)) and not POINTS.search(rows[i].folded) for i in listed)
    titled = any("tong quan" in row.folded for row in rows[: listed[0]]) if listed else False
    close = all(b - a < 5 for a, b in pairwise(listed))
    return again if listed and close and (titled or 2 * in_table > len(listed)) else 0


def _damaged(rows: list[Row], start: int, end: int, like: Label, number: int) -> Starts:
    """A label that OCR has spoilt still has its points."""
    for index in range(start, end):
        points = POINTS.search(rows[index].folded[:30])
        if points and points.start() < 12 and not _PART.match(rows[index].text) and rows[index].section is None:
            word, numeral = like.text.rsplit(" ", 1)
            return {
                index: Label(
                    like.word, number, f"{word} {number if numeral.isdigit() else roman(number)}", points.start()
                )
            }
    return {}


def _labels_within(rows: list[Row], after: int, reach: int) -> Iterator[Label]:
    return (row.label for row in rows[after + 1 : after + reach] if row.label)


def _labelled(rows: list[Row]) -> tuple[Starts, int]:
    """The labels that count on from each other, and the row at which the problems end."""
    labels = {index: row.label for index, row in enumerate(rows) if row.label}
    first = _overview_end(rows, labels)
    chosen: Starts = {}
    nested, at, last = None, first - 1, None
    for index, label in labels.items():
        if index < first or label.word == nested:
            continue
        since = rows[max(at + 1, index - 150) : index]
        sectioned = any(row.section is not None for row in since)
        if last and label.text.endswith(" 11") and last.text.endswith(" I"):
            label = label._replace(number=2, text=label.text[:-2] + "II")
        step = label.number - (last.number if last else 0)
        if last and label.number == 1 and not sectioned:
            if label.word != last.word and any(
                o[:2] == (last.word, last.number + 1) for o in _labels_within(rows, index, 300)
            ):
                nested = label.word
                continue
            if last.number == 1 and label.word == last.word:
                continue
            if label.word == last.word and not any(is_capitals(r.text) and POINTS.search(r.folded) for r in since):
                return chosen, index  # the problems again: answers, with no heading
        elif step != 1 and not (sectioned and label.number == 1):
            expected = (last.number if last else 0) + 1
            comes_later = any(o.number == expected for o in _labels_within(rows, index, 60))
            if step < 1 or comes_later or (last and step > 3 and not sectioned):
                continue
            chosen |= _damaged(rows, at + 1, index, label, expected) if step == 2 else {}
        chosen[index], at, last = label, index, label
    if last and rows[at].by_ocr:
        chosen |= _damaged(rows, at + 2, len(rows), last, last.number + 1)
    return chosen, len(rows)


def _task_codes(rows: list[Row]) -> Starts:
    """Programming papers may head a problem with its file's name, which their overview lists too."""
    overview = " ".join(row.text for row in rows[:30] if _IN_OVERVIEW.search(row.folded))
    listed, found = (
        list(dict.fromkeys(c for c in re.findall(r"\b[A-Z][A-Z0-9_]+\b", overview) if c not in _NO_CODES)),
        dict[int, Label](),
    )
    for index, row in enumerate(rows):
        code = re.fullmatch(r"([A-Z][A-Z0-9_]{1,14})(?: ?[(\[:–-].{0,60})?", row.text)
        if code and code[1] not in _NO_CODES and not _IN_OVERVIEW.search(row.folded):
            near = [
                c
                for c in listed
                if c == code[1] or (row.by_ocr and len(c) > 2 and Levenshtein.distance(c, code[1]) < 2)
            ]
            if near:
                listed.remove(name := code[1] if code[1] in near else near[0])
                found[index] = Label("", len(found) + 1, name, len(code[1]))
    return found


def _plainly_numbered(rows: list[Row]) -> Starts:
    """With no "Câu": numbers that carry points, else the paper's parts, else any numbers."""
    numbered: list[Starts] = [{}, {}, {}]
    for index, row in enumerate(rows):
        if row.section and (name := re.match(r"(?i)\W*((?:ph.n |part |section )?\w+)", row.text)):
            numbered[1][index] = Label("", len(numbered[1]) + 1, name[1], name.end())
        elif start := re.match(r"(\d{1,3}|[IVX]{1,4})[.)] ", row.text):
            for found in [numbered[2], *[numbered[0]] * bool(POINTS.search(row.folded[:40]))]:
                if start[1] in (str(len(found) + 1), roman(len(found) + 1)):
                    found[index] = Label("", len(found) + 1, start[1], start.end())
    return next((found for found in numbered if len(found) > 1), {})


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
    part, points = _PART.search(lines[0].lstrip(".: ")), POINTS.search(folded[:160]) or ONLY_POINTS.match(folded)
    if points and not (part and part.start() < points.start() - 2):
        lines[0] = lines[0][: points.start()].rstrip() + " " + lines[0][points.end() :].lstrip(".: ")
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
        starts, end = _labelled(rows[:end])
        if len(starts) < 2 or (
            all(_IN_OVERVIEW.search(rows[index].folded) for index in starts)
            and max(starts) - min(starts) < 3 * len(starts)
        ):
            starts = _task_codes(rows[:end]) or starts or _plainly_numbered(rows[:end])
    return list(_pieces(rows, starts, end, after)) if starts else []


def is_settled(pieces: list[Piece]) -> bool:
    """Whether the numbers leave no problem out."""
    numbers = [0, *(piece.number for piece in pieces)]
    return bool(pieces) and all(b in (1, a + 1) for a, b in pairwise(numbers))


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
