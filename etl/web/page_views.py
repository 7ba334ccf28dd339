"""A stored page as the console shows it: its text in pieces, with doubtful and sought words marked."""

import re
from bisect import bisect_right
from typing import Any

from etl.documents.page_store import to_page
from etl.documents.search import word_spans
from etl.documents.tables import Document, StoredPage

_MOST_SHOWN = 100_000  # characters; a spreadsheet is one page, however long
Piece = tuple[str, str]  # text, and "", "doubt" or "found"


def in_pieces(text: str, marks: list[tuple[int, int, str]]) -> list[Piece]:
    pieces, at = [], 0
    for start, end, kind in sorted(marks):
        if start >= at:
            pieces += [(text[at:start], ""), (text[start:end], kind)]
            at = end
    return [*pieces, (text[at:], "")]


def page_view(document: Document, number: int, terms: list[str]) -> dict[str, Any]:
    stored = StoredPage.get_or_none(document=document.serial, number=number)
    view = {
        "number": number,
        "has_picture": document.total_pages is not None,
        "read": False,
        "error": stored and stored.error,
    }
    if stored is None or stored.engine is None:
        return view | {"boxes": [], "turn": 0}
    page, text = to_page(stored), stored.text[:_MOST_SHOWN]
    words = [word for line in page.lines for word in line.words]
    spans = [match.span() for match in re.finditer(r"\S+", text)]
    marks = [(*span, "found") for span in word_spans(text, terms)] if terms else []
    if not terms and stored.corrected_text is None and len(spans) == len(words):
        marks = [
            (*span, "doubt") for span, word in zip(spans, words, strict=True) if word.confidence < page.low_confidence
        ]
    starts = [match.start() for match in re.finditer(r"\S+", page.text[:_MOST_SHOWN])]
    sought = word_spans(page.text[:_MOST_SHOWN], terms) if terms and len(starts) == len(words) else []
    boxes = [words[index].box for index in sorted({bisect_right(starts, start) - 1 for start, _ in sought})]
    cut = len(text) < len(stored.text)
    shown = {
        "read": True,
        "pieces": in_pieces(text, marks),
        "text": text,
        "cut": cut,
        "notes": [note.text for note in page.notes],
    }
    return view | shown | {"boxes": boxes, "turn": f"{page.turn}{page.skew:+}"}
