"""Finds the rows at which a paper's problems begin."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from etl.reading.landmarks import is_capitals
from etl.vietnamese.text import roman

from .rows import PART, POINTS, Label, Row

_IN_OVERVIEW = re.compile(r"\.(?:inp|out|cpp|pas|py)\b|\. ?[*?]|\bgiay\b|\bstdin\b|\ds\b")
_NO_CODES = {"INPUT", "OUTPUT", "INP", "OUT", "YES", "NO", "STT", "CPP", "PAS", "PY", "NOTE"}
Starts = dict[int, Label]  # by the index of the row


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
        if points and points.start() < 12 and not PART.match(rows[index].text) and rows[index].section is None:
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
        if index + 1 < len(rows) and row.section is not None and rows[index + 1].section is not None:
            continue  # it heads further parts
        if row.section and (name := re.match(r"(?i)\W*((?:ph.n |part |section )?\w+)", row.text)):
            numbered[1][index] = Label("", len(numbered[1]) + 1, name[1], name.end())
        elif start := re.match(r"(\d{1,3}|[IVX]{1,4})[.)] ", row.text):
            for found in [numbered[2], *[numbered[0]] * bool(POINTS.search(row.folded[:40]))]:
                if start[1] in (str(len(found) + 1), roman(len(found) + 1)):
                    found[index] = Label("", len(found) + 1, start[1], start.end())
    return next((found for found in numbered if len(found) > 1), {})


def find_starts(rows: list[Row]) -> tuple[Starts, int]:
    """And the row at which the problems end."""
    starts, end = _labelled(rows)
    in_table = all(_IN_OVERVIEW.search(rows[index].folded) for index in starts)
    if len(starts) < 2 or (in_table and max(starts) - min(starts) < 3 * len(starts)):
        starts = _task_codes(rows[:end]) or starts or _plainly_numbered(rows[:end])
    return starts, end
