"""Cuts a file into its papers, official keys, and other people's solutions."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from etl.reading.landmarks import is_capitals

from .rows import Row

_BODY = r"so (?:giao duc|gd)|bo (?:giao duc|gd)|phong (?:giao duc|gd)|ubnd|uy ban nhan dan|dai hoc|dhqg"
_ORGANISER = re.compile(rf"\W*(?:{_BODY}|.ruong (?:thpt|thcs|dai hoc|dh|pho thong|trung hoc|pt))")
_TITLE = re.compile(r"\W*(?:(?:k[iy]|de) (?:thi|kiem tra|tuyen sinh)\b(?! (?:gom|co)\b)|de (?:so )?\d+\W*$)")
_HEADER_SIGN = re.compile(
    r"\b(?:mon|nam hoc|thoi gian|ngay thi|khoa ngay|chinh thuc|tuyen sinh|k[iy] thi|de thi|ma de|thi sinh thi|vong)\b"
)
_MARKING = r"huong dan cham|hdc\b|bieu diem|thang diem|dap an chinh thuc"
_KEY = re.compile(
    rf"\W*(?:[ivx\d]+\W+)?(?:{_MARKING}|(?:bang )?dap an(?= *$| *[^\w\s]| (?:va|de|mon|cham|thi|ma|k[iy]|[a-d])\b)"
    r"|answer keys?\b|keys?\W*$)"
)
_SOLUTION = re.compile(
    r"\W*(?:[ivx\d]+\W+)?(?:loi giai|bai giai|huong dan (?:giai|lam bai\W*$|chi tiet)"
    r"|goi y (?:dap an|giai|loi giai|lam bai)"
    r"|giai chi tiet|dap an (?:va (?:loi|huong dan) giai|tham khao|goi y|chi tiet)"
    r"|(?:giai|huong dan|goi y|cach giai|phuong phap(?: giai)?|solutions?|bai lam)\s*(?:$|[:.]))"
)
_THIRD_PARTY = re.compile(
    r"\b(?:goi y|tham khao|thuc hien boi|thuc hien ?:|bien soan|ban chuyen mon|clb|cau lac bo|trung tam"
    r"|thay giao|co giao|giao vien|nhom giai|loi giai chi tiet)\b"
)
_OVERVIEW = re.compile(r"\W*(?:tong quan|muc tieu|(?:mot so )?luu y)")
_MOST_HEADER_ROWS = 25
Heading = Literal["key", "solution"]


@dataclass
class Segment:
    kind: Literal["paper", "key", "solution"] = "paper"
    rows: list[Row] = field(default_factory=list)
    heading: Row | None = None  # of a key or a solution
    solved_inline: list[int] = field(default_factory=list)  # pages with a solution between the problems
    last_label: int | None = None
    last_section: int = 0
    ended: bool = False

    def add(self, row: Row) -> None:
        self.rows.append(row)
        if row.label:
            self.last_label = row.label.number
        elif self.kind != "paper" and not self.begun and len(re.findall(r"\b[A-D]\b", row.text)) > 2:
            self.last_label = 0  # a table of choices
        self.last_section, self.ended = row.section or self.last_section, self.ended or row.is_end

    @property
    def begun(self) -> bool:
        return self.last_label is not None or self.ended or self.last_section > 0

    @property
    def header_rows(self) -> list[Row]:
        rows: list[Row] = []
        for row in self.rows[:_MOST_HEADER_ROWS]:
            if row.label or row.section is not None or (_OVERVIEW.match(row.folded) and rows):
                break
            if (
                is_capitals(row.text[:20])
                or _HEADER_SIGN.search(row.folded)
                or _ORGANISER.match(row.folded)
                or len(row.text) < 45
            ):
                rows.append(row)
        # What a site prints above the paper's own header is no part of it.
        own = next((i for i, row in enumerate(rows) if _opens_header(row)), 0)
        return rows[own:] if any(_ORGANISER.match(row.folded) for row in rows[own:]) else rows

    @property
    def header(self) -> str:
        return "\n".join(row.text for row in self.header_rows)

    def is_official(self, from_official_site: bool) -> bool:
        """Whether it is the examiners' own key. Where that is in doubt, it is not."""
        words = "\n".join(row.folded for row in self.rows[:8] if not row.label and len(row.text) < 120)
        if self.kind != "key" or _THIRD_PARTY.search(words):
            return False
        headed = any(_ORGANISER.match(row.folded) for row in self.header_rows)
        return bool(re.search(_MARKING, words)) or headed or from_official_site


def _opens_header(row: Row) -> bool:
    return is_capitals(row.text[:20]) and bool(_ORGANISER.match(row.folded) or _TITLE.match(row.folded))


def _heading(row: Row, in_header: bool) -> Heading | None:
    if not row.text.lstrip("-–—*•([ ")[:1].isupper() and not row.text[:1].isdigit():
        return None
    if _SOLUTION.match(row.folded):
        return "solution"
    if _KEY.match(row.folded) and (is_capitals(row.text[:14]) or len(row.text) < 90):
        return "key"
    # The two columns of a header come out as one row.
    beside = re.search(r"(?<!VÀ )(?<!CÓ )(?<!KÈM )(?<!- )(?<![+,&] )(?:ĐÁP ÁN|HƯỚNG DẪN CHẤM)", row.text)
    return "key" if in_header and beside and len(row.text) < 130 else None


def _next_mark(rows: list[Row], index: int) -> Row | None:
    """The next row that is a label or a section."""
    for at in range(index + 1, min(index + 400, len(rows))):
        if rows[at].label or rows[at].section is not None:
            return rows[at]
    return None


def _goes_on(segment: Segment, following: Row | None) -> bool:
    if following is None or segment.ended:
        return False
    if following.label:
        return following.label.number == (segment.last_label or -1) + 1
    return (following.section or 0) > segment.last_section > 0


def _starts_header(rows: list[Row], index: int) -> bool:
    near = rows[index : index + 9]
    signs = {sign for row in near for sign in _HEADER_SIGN.findall(row.folded)}
    titled = re.fullmatch(r"\W*de so \d+\W*", rows[index].folded)
    return _opens_header(rows[index]) and bool(
        len(signs) > 1 or titled or any(_heading(row, True) for row in near[1:4])
    )


def _is_sites_preamble(segment: Segment) -> bool:
    """Whether the rows so far are a site's own introduction, which may promise "Đáp án" above the paper itself."""
    promises = segment.heading is not None and not is_capitals(segment.heading.text) and len(segment.heading.text) > 25
    return (promises or (len(segment.rows) > 12 and not segment.heading)) and not any(
        map(_opens_header, segment.rows[:40])
    )


def _is_in_header(segment: Segment) -> bool:
    """A paper without labels has begun all the same, once it has a few rows of prose."""
    prose = (len(row.text) > 60 and not _HEADER_SIGN.search(row.folded) for row in segment.rows)
    return not segment.begun and len(segment.rows) < _MOST_HEADER_ROWS and (segment.kind != "paper" or sum(prose) < 3)


def _begun_at(rows: list[Row], index: int, segment: Segment, heading: Heading | None) -> Segment | None:
    """The segment that this row begins, if it ends the one before."""
    row = rows[index]
    if heading and (segment.kind == "paper" or _ends_key(segment, row, heading, _next_mark(rows, index))):
        return Segment("solution" if segment.solved_inline or segment.kind == "solution" else heading, heading=row)
    if segment.begun and _starts_header(rows, index) and not _goes_on(segment, _next_mark(rows, index)):
        return Segment(segment.kind if re.match(r"\W*de (so )?\d", row.folded) else "paper")
    if segment.kind != "paper" and row.section == 1 and segment.last_section > 1:  # the next variant's key
        return Segment(segment.kind, [*filter(None, [segment.heading])], segment.heading)
    return None


def cut(rows: list[Row]) -> list[Segment]:
    segments, in_solution = [Segment()], False
    for index, row in enumerate(rows):
        if in_solution and not row.label and row.section is None:
            continue
        row, in_solution, segment = replace(row, follows_solution=True) if in_solution else row, False, segments[-1]
        heading = _heading(row, in_header=not segment.begun and len(segment.rows) < 12)
        if heading and _is_in_header(segment):
            segment.kind, segment.heading = (
                "solution" if segment.kind == "solution" else heading,
                segment.heading or row,
            )
        elif heading and segment.kind == "paper" and _goes_on(segment, _next_mark(rows, index)):
            segment.solved_inline.append(row.page)
            row, in_solution = Row("", row.page, row.top, row.top), True  # so that the problem's picture ends here
        elif not (heading or segment.begun) and _is_sites_preamble(segment) and _starts_header(rows, index):
            segments[-1] = Segment()
        elif following := _begun_at(rows, index, segment, heading):
            segments.append(following)
        segments[-1].add(row)
    return segments


def _ends_key(segment: Segment, row: Row, heading: str, following: Row | None) -> bool:
    """An examiners' key has "Lời giải" under its labels too. Someone else's solution begins the problems again."""
    if segment.ended or following is None or segment.last_label is None:
        return heading == "solution" and (
            segment.ended
            or is_capitals(row.text)
            or bool(_THIRD_PARTY.search(row.folded))
            or segment.last_label is None
        )
    return following.label is not None and following.label.number == 1 and not _goes_on(segment, following)
