"""Checks a model's value for a field: it must have the field's form, and stand in the text where that field does."""

import re
from datetime import date

from etl.reading import landmarks
from etl.reading.page import Line, Page, Zone
from etl.vietnamese.names import FAMILY_NAMES
from etl.vietnamese.syllables import is_syllable
from etl.vietnamese.text import fold

from .issue_date import CITES
from .issuer import STARTS_A_NAME
from .title import BODY_START, TYPES

_HEAD_LINES = 20


def has_form(name: str, value: str) -> bool:
    words = value.split()
    match name:
        case "number":
            return re.fullmatch(r"[0-9]{1,6}[a-z]?[/-][\w&,./-]*[A-ZĐ][\w&,./-]*", value) is not None
        case "issued_on":
            try:
                return (
                    date(1945, 1, 1) <= (day := date.fromisoformat(value)) <= date(date.today().year + 1, 12, 31)
                    and str(day) == value
                )
            except ValueError:
                return False
        case "doc_type":
            return value in TYPES
        case "issuer":
            return (
                len(words) > 1
                and STARTS_A_NAME.match(fold(value)) is not None
                and not value.lower().startswith(tuple(TYPES))
            )
        case "signer":
            return (
                2 <= len(words) <= 6
                and words[0].title() in FAMILY_NAMES
                and all(is_syllable(w) and w[0].isupper() for w in words)
            )
    return len(words) > 2 and landmarks.motto_start(fold(value)) is None


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _head(page: Page) -> list[Line]:
    lines = page.lines[:_HEAD_LINES]
    return lines[: next((i for i, line in enumerate(lines) if i > 2 and BODY_START.match(fold(line.text))), None)]


def find_in_text(name: str, value: str, pages: list[Page]) -> tuple[Page, list[Line]] | None:
    """The whole lines that say the value. A body cites other papers' numbers and names, so it does not count."""
    if name == "signer":
        signed = (
            (p, line)
            for p in pages
            for i, line in enumerate(p.lines)
            if line.zone is Zone.SIGNATURE or i >= len(p.lines) - 3
        )
        return next(
            ((page, [line]) for page, line in signed if line.text.endswith(value) and len(line.text) < len(value) + 16),
            None,
        )
    head = _head(pages[0])
    for index, line in enumerate(head):
        folded = fold(line.text)
        if name == "number":
            if re.match(
                rf"\W*(?:so|no|ky hieu|ma)\b[^\d]{{0,20}}{re.escape(fold(value))}\W*$",
                re.sub(r"\s*([/-])\s*", r"\1", folded),
            ):
                return pages[0], [line]
        elif name == "issued_on":
            year, month, day = map(int, value.split("-"))
            if (
                re.search(rf"(?<!\d)0?{day}\D{{1,9}}0?{month}\D{{1,7}}{year}\W*$", folded)
                and len(folded) < 60
                and not CITES.search(folded)
            ):
                return pages[0], [line]
        elif lines := _run_saying(head[index : index + 8], value):
            return pages[0], lines
    return None


def _run_saying(lines: list[Line], value: str) -> list[Line] | None:
    said = ""
    for count, line in enumerate(lines, 1):
        said += _letters(re.sub(r"(?i)^\W*(?:v/v|trích yếu)", "", line.text) if count == 1 else line.text)
        if said == _letters(value):
            return lines[:count]
    return None
