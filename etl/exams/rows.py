"""A paper as rows of text that know where they stand, and the signs by which rows are told apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from etl.reading.page import Page
from etl.vietnamese.text import fold, roman

_FOOTER = re.compile(r"\W*(?:(?:trang|page) \d+(?: ?(?:/|of) ?\d+)?(?:\W+ma de.{0,12})?|\d\d? ?/ ?\d\d?)\W*")
_CANDIDATE = re.compile(
    r"\bho,? (?:va |& )?ten(?: (?:cua )?(?:thi|hoc) sinh\b| ?[:.…])|\bso bao danh\b|\bsbd ?[:.…\d]"
    r"|^\W*(?:ten )?thi sinh ?:|^\W*chu k[iy] "
)
_BEFORE_SOLUTION = re.compile(r"(?<=[.?$]) (?=(?:Lời giải|Hướng dẫn(?: giải)?|Đáp án)(?: chi tiết)? ?:)")
_LABEL = re.compile(
    r"\W{0,3}(bai(?: tap| toan)?|cau(?: hoi)?|question|problem|exercise|task) ?(?:so )?(\d{1,3}|[ivxl1|]{1,5})"
    r"(?![a-z\d]|\.(?:inp|out|cpp|pas|py|\*)|\.\d(?![.,] ?\d| ?d))"
)
_SECTION = re.compile(
    r"\W{0,2}(?:(?:phan|part|section) (?:thu )?(\d|[ivx]{1,4}|[a-e])\b(?! [a-z]+ [a-z]+ [a-z]+ [a-z]+ [a-z]+ [a-z]+ )"
    r"|([ivx]{1,4}|[a-e])[.)/-] ?(?:phan )?(?:trac nghiem|tu luan|doc\W+hieu|lam van|viet|tap lam van|nghi luan"
    r"|tieng viet|listening|reading|writing|phonetics|grammar|lexico|use of|vocabulary)"
    r"|phan (?:trac nghiem|tu luan|doc\W+hieu|lam van|viet|bat buoc|tu chon|chung|rieng)\b)"
)
_AMOUNT = r"(\d{1,3}(?: ?[.,] ?\d{1,3})?) ?"
POINTS = re.compile(
    rf"[(\[] ?{_AMOUNT}(?:diem|d|points?|pts?|marks?)\.? ?[)\]]|\({_AMOUNT}diem\b"
    rf"|{_AMOUNT}diem ?\)|[-:] {_AMOUNT}diem\.?$"
)
PART = re.compile(r"(?:^|(?<=\n)|(?<=[.:;?)] ))\(?([a-h]|[1-9])(?:\)|[./](?= ))")
ONLY_POINTS = re.compile(rf"\W*{_AMOUNT}(?:diem|d)\b\W*")
_ROMANS = {roman(number).lower(): number for number in range(1, 40)}


class Label(NamedTuple):
    word: str  # folded
    number: int
    text: str
    end: int  # in its row


@dataclass(frozen=True)
class Row:
    text: str
    page: int = 1
    top: float = 0
    bottom: float = 1
    by_ocr: bool = False
    drawn_on: bool = False  # something is drawn between it and the next row
    follows_solution: bool = False

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def label(self) -> Label | None:
        """ "Câu 3" where it heads a problem, not where a sentence mentions one."""
        if not (match := _LABEL.match(self.folded)) or not self.text[match.start(1)].isupper():
            return None
        rest, digits = self.text[match.end() :].lstrip(), match[2].isdigit()
        numeral = match[2] if digits else re.sub("[l1|]", "i", match[2])
        if (
            (rest[:1].islower() and not re.match(r"[a-z][.)]", rest))
            or rest[:1] == ","
            or not (digits or numeral in _ROMANS)
        ):
            return None
        text = f"{self.text[match.start(1) : match.end(1)]} {numeral.upper()}"
        return Label(match[1][:3], int(numeral) if digits else _ROMANS[numeral], text, match.end())

    @cached_property
    def section(self) -> int | None:
        """The number of the part that it heads, such as "PHẦN II", or 0 for one without."""
        if not (match := _SECTION.match(self.folded)) or not self.text.lstrip("(-– ")[:1].isupper():
            return None
        name = match[1] or match[2] or "0"
        if match[2] and name not in _ROMANS and not (self.text[:12].isupper() or POINTS.search(self.folded)):
            return None  # an option: "A. Viết …"
        return int(name) if name.isdigit() else _ROMANS.get(name) or max(ord(name[0]) - ord("a") + 1, 0)

    @cached_property
    def is_end(self) -> bool:
        return bool(
            re.fullmatch(r"[\W_]*(?:het|the end|end of (?:the )?test)[\W_]*", self.folded)
        ) and not re.fullmatch(r"hết\W?", self.text)


def points_of(match: re.Match[str]) -> float:
    return float(next(filter(None, match.groups())).replace(" ", "").replace(",", "."))


def rows_of(pages: Iterable[Page]) -> Iterator[Row]:
    """Without page numbers, or whatever stands where a candidate writes a name."""
    for page in pages:
        for index, line in enumerate(page.lines):
            text, box, folded = line.text, line.box, fold(line.text)
            outermost = box is not None and (box.top > 0.9 or box.bottom < 0.07) and index in (0, len(page.lines) - 1)
            if (outermost and text.isdigit()) or (_FOOTER.fullmatch(folded) and (outermost or folded[:1].isalpha())):
                continue
            if (blank := _CANDIDATE.search(folded)) and (
                blank.start() < 4 or re.search("[.…]{3}|:", folded[blank.start() :])
            ):
                variant = re.search(r"\bma de\b.{0,12}", folded)
                text = f"{text[: blank.start()]} {text[variant.start() : variant.end()] if variant else ''}".strip(
                    " -–"
                )
            pieces = filter(None, _BEFORE_SOLUTION.split(text))
            if box is None:
                yield from (Row(piece, page.number) for piece in pieces)
            else:
                following = page.lines[index + 1].box if index + 1 < len(page.lines) else None
                floor = max(following.top, box.bottom) if following else 0.93
                drawn = any(drawing.top < floor and drawing.bottom > box.top for drawing in page.drawings)
                yield from (Row(piece, page.number, box.top, box.bottom, page.from_ocr, drawn) for piece in pieces)
