"""To whom the paper goes, and how urgently."""

import re

from etl.reading import landmarks
from etl.reading.page import Line, Page, Zone
from etl.vietnamese.text import fold

from .finding import Finding

_URGENCIES = {"hoa toc hen gio": "hỏa tốc hẹn giờ", "hoa toc": "hỏa tốc", "thuong khan": "thượng khẩn", "khan": "khẩn"}
_BULLETS = ("-", "–", "+", "•")


def find_urgency(page: Page) -> Finding | None:
    """The urgency stamp. "khẩn" in a sentence is not one."""
    for line in page.lines[:25] + page.notes:
        if landmarks.is_capitals(line.text) and (urgency := _URGENCIES.get(re.sub(r"^\W+|\W+$", "", fold(line.text)))):
            return Finding.from_lines(urgency, 0.95, [line])
    return None


def _listed(lines: list[Line], first: str) -> Finding | None:
    entries = [first] if first else []
    for line in lines[1:]:
        if line.text.startswith(_BULLETS) or not entries or entries[-1].endswith(";"):
            entries.append(line.text)
        else:
            entries[-1] += " " + line.text
    kept = [entry.strip("-–+• ;.,") for entry in entries if not re.match(r"\W*(?:luu\b|nhu tren)", fold(entry))]
    return Finding.from_lines("; ".join(kept), 0.9, lines, exact=False) if any(kept) else None


def find_recipients(pages: list[Page]) -> tuple[Page, Finding] | None:
    """Those after "Kính gửi", else those under "Nơi nhận"."""
    lines = pages[0].lines[:30]
    for index, line in enumerate(lines):
        if greeting := landmarks.GREETING.match(fold(line.text)):
            block, first = [line], line.text[greeting.end() :].strip(" :")
            for following in lines[index + 1 :]:
                open_ended = (len(block) == 1 and not first) or block[-1].text.endswith((",", ";"))
                wrapped = following.text[0].islower() or (len(following.text) < 45 and not block[-1].text.endswith("."))
                if not (following.text.startswith(_BULLETS) or open_ended or wrapped) or block[-1].text.endswith("."):
                    break
                block.append(following)
            if found := _listed(block, first):
                return pages[0], found
    for page in pages:
        if (block := [line for line in page.lines if line.zone is Zone.RECIPIENTS]) and (found := _listed(block, "")):
            return page, found
    return None
