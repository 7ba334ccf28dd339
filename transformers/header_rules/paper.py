"""Applies all the rules to one paper, and weighs their findings against each other."""

import re

from etl.documents.values import FIELD_NAMES, FieldValue
from etl.reading import landmarks
from etl.reading.page import Box, Page, Zone, enclose
from etl.vietnamese.text import fold

from .addressing import find_recipients, find_urgency
from .finding import DOUBTFUL, Finding, is_spelled_well
from .issue_date import find_date_line, read_date, read_place
from .issuer import find_issuer
from .number import find_number
from .signer import find_signer
from .title import find_title, letter_subject, titled_subject

_OPENING_LINES = 45


def read_fields(pages: list[Page]) -> dict[str, FieldValue]:
    pages = [page for page in pages if page.lines]
    found: dict[str, tuple[Page, Finding] | None] = {}
    if pages:
        # A routing slip or a cover can come before the paper itself.
        front = next(
            (p for p in pages if p.number <= 2 and any(line.zone is Zone.HEAD_RIGHT for line in p.lines)), pages[0]
        )
        if front is not pages[0] and len(pages[0].lines) > 15:
            front = pages[0]
        pages = pages[pages.index(front) :]
        found = {name: (front, finding) for name, finding in _from_front(front).items() if finding}
        found |= {"signer": find_signer(pages), "recipients": find_recipients(pages)}
    return {name: _field(found.get(name)) for name in FIELD_NAMES}


def _field(found: tuple[Page, Finding] | None) -> FieldValue:
    if found is None:
        return FieldValue(None, 0.0, "rules")
    page, finding = found
    if finding.value and finding.exact and not is_spelled_well(finding.value):
        finding = finding.capped(DOUBTFUL)
    box = enclose(word.box for word in finding.words) if finding.words else None
    box = box and Box(*(round(side, 4) for side in box))
    return FieldValue((finding.value and finding.value[:2000]) or None, finding.confidence, "rules", page.number, box)


def _from_front(page: Page) -> dict[str, Finding | None]:
    lines = page.lines[:_OPENING_LINES]
    title = find_title(lines, page.from_ocr)
    greeted = next((i for i, line in enumerate(lines) if landmarks.GREETING.match(fold(line.text))), None)
    head = lines[: title.index if title else greeted if greeted is not None else 14]
    issuer, date_line = find_issuer(head, page.from_ocr), find_date_line(head)
    number = find_number(head, page.from_ocr, (issuer and issuer.value) or "")
    issued_on = read_date(date_line, page.from_ocr) if date_line else None
    year = re.search(r"/(\d{4})/", (number and number.value) or "")
    if number and year and issued_on and issued_on.value and year[1] != issued_on.value[:4] and page.from_ocr:
        number, issued_on = number.capped(DOUBTFUL), issued_on.capped(DOUBTFUL)
    about = letter_subject(head)
    doc_type: Finding | None
    if title and not (
        about and any(line.zone is Zone.HEAD_LEFT and "v/v" in fold(line.text) for line in head) and title.rest
    ):
        doc_type, subject = title.doc_type, titled_subject(lines, title) or about
    else:
        is_letter = about or (greeted is not None and (number or date_line))
        doc_type = (
            Finding("công văn", 0.95 if about else 0.8 if is_letter else DOUBTFUL) if is_letter or number else None
        )
        subject = about
    return {
        "number": number,
        "issued_on": issued_on,
        "doc_type": doc_type,
        "issuer": issuer,
        "subject": subject,
        "urgency": find_urgency(page),
        "place": read_place(date_line) if date_line else None,
    }
