"""The place and date of issue: "Hà Nội, ngày 05 tháng 3 năm 2025"."""

import re
from datetime import date

from etl.reading import landmarks
from etl.reading.page import Line, Zone
from etl.vietnamese.text import fold

from .finding import DOUBTFUL, Finding

_IN_WORDS = re.compile(r"n[gq]a[yv](.{0,12}?)(?:t?h[ao]ng|than\w)(.{0,10}?)n[ao]m\W*(\d(?: ?\d){3})?")
_IN_FIGURES = re.compile(r"ngay\s*(\d{1,2})\s*[/.-]\s*(\d{1,2})\s*[/.-]\s*(\d{4})")
CITES = re.compile(r"\b(?:kem theo|can cu|v/v|tu ngay|den ngay)\b|\d/\S+ ngay")
_DIGIT_LOOKALIKES = str.maketrans("oli|/zsbgq", "0111125699")


def find_date_line(head: list[Line]) -> Line | None:
    """Subjects, stamps and cited papers have dates too. The paper's own stands under the motto, or after a place."""
    for line in sorted(head, key=lambda line: line.zone is not Zone.HEAD_RIGHT):
        folded = fold(line.text)
        match = landmarks.DATE_LINE.search(folded)
        if match is None or CITES.search(folded):
            continue
        after_place = "," in folded[: match.start() + 1] and line.text[0].isupper() and match.start() < 45
        if line.zone is Zone.HEAD_RIGHT or (after_place and len(folded) - match.end() < 10):
            return line
    return None


def read_date(line: Line, from_ocr: bool) -> Finding:
    folded = fold(line.text)
    match = _IN_FIGURES.search(folded) or _IN_WORDS.search(folded)
    if match is None:
        return Finding(None, 0, line.words)
    parts = [re.sub(r"[\s._…,:]", "", part or "") for part in match.groups()]
    certainty = 0.98 if all(re.fullmatch("[0-9]+", part) for part in parts) else DOUBTFUL
    if from_ocr:
        parts = [re.sub("[^0-9]", "", part.translate(_DIGIT_LOOKALIKES)) for part in parts]
    words = [word for word in line.words_in(*match.span()) if any(map(str.isdigit, word.text))]
    try:
        issued = date(*map(int, reversed(parts)))
    except (ValueError, OverflowError):  # a blank day is not invented
        return Finding(None, 0, line.words_in(*match.span()))
    return Finding(issued.isoformat(), certainty if 1945 <= issued.year <= date.today().year + 1 else DOUBTFUL, words)


def read_place(line: Line) -> Finding | None:
    match = re.match(r"\W*(\w[^,/\d]{1,40}?)\s*[,.]?\s*n[gq]a[yv]", fold(line.text))
    return Finding(line.text[slice(*match.span(1))], 0.95, line.words_in(*match.span(1))) if match else None
