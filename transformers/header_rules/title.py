"""The document's type and subject."""

import re
from dataclasses import dataclass
from statistics import median

from rapidfuzz import fuzz

from etl.reading import landmarks
from etl.reading.page import Line, Zone
from etl.vietnamese.text import fold

from .finding import Finding

TYPES = (
    "nghị quyết liên tịch, thông tư liên tịch, nghị quyết, quyết định, chỉ thị, quy chế, quy định, thông cáo, "
    "thông báo, hướng dẫn, chương trình, kế hoạch, phương án, đề án, dự án, báo cáo, biên bản, tờ trình, "
    "hợp đồng, công điện, bản ghi nhớ, bản thỏa thuận, giấy ủy quyền, giấy mời, giấy giới thiệu, "
    "giấy nghỉ phép, phiếu gửi, phiếu chuyển, phiếu báo, thư công, hiến pháp, bộ luật, luật, pháp lệnh, lệnh, "
    "nghị định, thông tư, kết luận, thông tri, phụ lục, giấy chứng nhận, giấy xác nhận, giấy phép, "
    "giấy triệu tập, thư mời, điều lệ, công văn"
).split(", ")
_ABOUT = re.compile(r"\W{0,2}(?:v\s?[/.il1]\s?v|vv)\b[\s.:]*")
BODY_START = re.compile(
    r"\W*(?:can cu|kinh (?:gui|goi|trinh|moi)|thuc hien|theo de nghi|xet (?:de nghi|to trinh)|dieu 1\b"
    r"|(?:ban hanh )?kem theo\b.*\bso\b"
    r"|chuong i\b|phan (?:i|thu)\b|[i1a]\s?[.)-] )"
)
_AUTHORITY = re.compile(r"(?:uy ban|ubnd|hoi dong|chinh phu|quoc hoi|ban (?:chap hanh|thuong vu|giam))")
_MAX_SUBJECT_LINES = 8


@dataclass(frozen=True)
class Title:
    index: int  # of its line
    doc_type: Finding
    rest: str  # what follows the type on that line


def find_title(lines: list[Line], from_ocr: bool) -> Title | None:
    """The type line, if there is one before the text begins."""
    for index, line in enumerate(lines):
        folded = fold(line.text)
        if line.zone is not Zone.BODY:
            continue
        if landmarks.GREETING.match(folded) or folded.startswith("can cu") or index > 25:
            break
        guesses = [
            (fuzz.ratio(folded[at : at + len(name)], fold(name)), at, name) for at in _starts(line) for name in TYPES
        ]
        for likeness, start, name in sorted(guesses, key=lambda guess: -guess[0]):
            end = start + len(name)
            rest = line.text[end:].strip(" :.")
            if likeness < (85 if from_ocr else 100) or folded[end : end + 1].isalpha():
                continue
            if landmarks.is_capitals(line.text[start:end]) or (len(rest) < 4 and line.text[start].isupper()):
                if (name, rest[:3]) == ("công văn", "ĐẾN") or (start and rest):
                    continue
                words = line.words_in(start, end)
                # The list of types confirms the reading, whatever OCR made of the accents.
                sure = [word._replace(confidence=max(word.confidence, 0.9)) for word in words]
                return Title(index, Finding(name, 0.98 if likeness == 100 else 0.85, sure), rest)
    return None


def _starts(line: Line) -> list[int]:
    """Where a title may begin: at the line's start, or after a stamp beside it."""
    starts, at = [len(line.text) - len(line.text.lstrip("#* "))], 0
    for before, word in zip(line.words, line.words[1:], strict=False):
        at += len(before.text) + 1
        if word.box.left - before.box.right > 0.03:
            starts.append(at)
    return starts


def _tidy(text: str) -> str:
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    about = _ABOUT.match(fold(text))
    return text[about.end() if about else 0 :].strip(" .,;:_*-")


def letter_subject(head: list[Line]) -> Finding | None:
    """The "V/v" under a letter's number."""
    for index, line in enumerate(head):
        folded = fold(line.text)
        if not (_ABOUT.match(folded) or (line.zone is Zone.HEAD_LEFT and folded.startswith("ve viec"))):
            continue
        block = [line]
        for following in head[index + 1 : index + _MAX_SUBJECT_LINES]:
            apart = (
                following.box
                and block[-1].box
                and following.box.top - block[-1].box.bottom > 0.8 * block[-1].box.height
            )
            stamp = landmarks.is_capitals(following.text) and re.search("khan|hoa toc|den", fold(following.text))
            ends = line.zone is Zone.BODY and (BODY_START.match(fold(following.text)) or len(following.text) > 60)
            if following.zone is not line.zone or apart or stamp or ends:
                break
            block.append(following)
        return Finding.from_lines(_tidy(" ".join(part.text for part in block)), 0.95, block, exact=False)
    return None


def _centred_words(line: Line, middle: float) -> Line | None:
    """The line without a stamp that stands far beside it."""
    groups = [[line.words[0]]]
    for word in line.words[1:]:
        if word.box.left - groups[-1][-1].box.right > 0.035:
            groups.append([])
        groups[-1].append(word)
    central = [group for group in groups if group[0].box.left - 0.03 < middle < group[-1].box.right + 0.03]
    return Line.of(central[0], line.weight) if central else None


def titled_subject(lines: list[Line], title: Title) -> Finding | None:
    """The lines under the type line, as far as the text."""
    type_words = title.doc_type.words
    middle = (type_words[0].box.left + type_words[-1].box.right) / 2 if type_words and not title.rest else None
    names_issuer = fold(title.rest).startswith("cua ")  # "QUYẾT ĐỊNH CỦA ỦY BAN NHÂN DÂN …"
    on_type_line = len(title.rest) > 8 and not names_issuer
    block: list[Line] = [lines[title.index]] if on_type_line else []
    certainty, previous = 0.95, lines[title.index]
    for whole in lines[title.index + 1 : title.index + 2 + _MAX_SUBJECT_LINES]:
        line = whole if middle is None else _centred_words(whole, middle)
        if line is None or (not block and landmarks.is_capitals(line.text) and fold(line.text).startswith("cua ")):
            continue
        if not any(map(str.isalnum, line.text)):
            if block:
                break
            continue
        if _ends_subject(block, previous, line):
            break
        block.append(previous := line)
    else:
        certainty = 0.95 if len(block) < _MAX_SUBJECT_LINES else 0.5
    texts = [title.rest, *(line.text for line in block[1:])] if on_type_line else [line.text for line in block]
    subject = " ".join(texts)
    return (
        Finding.from_lines(_tidy(subject[:1].upper() + subject[1:]), certainty, block, exact=False) if block else None
    )


def _ends_subject(block: list[Line], previous: Line, line: Line) -> bool:
    folded, capitals = fold(line.text), landmarks.is_capitals(line.text)
    if (
        BODY_START.match(folded)
        and line.text.lstrip("(")[:1].isupper() | line.text[0].isdigit()
        and (block or not folded.startswith("thuc"))
    ):
        return True
    if not block:
        return capitals and landmarks.POST.match(folded) is not None
    if capitals and (_AUTHORITY.match(folded) or landmarks.POST.match(folded)):
        # Under a subject in capitals, it is the enacting body unless the subject stops in mid-phrase.
        return not (
            landmarks.is_capitals(previous.text)
            and re.search(r"\b(?:cua|va|voi|ve|cac|thuoc|cho)$", fold(previous.text))
        )
    if line.text.startswith("(") and line.text[1:2].isupper() and not _ABOUT.match(folded):
        return True
    if line.box is None or previous.box is None:  # a file without pages: each line is a paragraph
        starts_anew = line.text[0].isupper() and (len(line.text) > 130 or line.text.endswith((".", ":", ";")))
        return (
            starts_anew
            or previous.text.endswith(".")
            or (capitals != landmarks.is_capitals(previous.text) and len(line.text) > 25)
        )
    height = median(word.box.height for word in previous.words)
    if line.box.middle_y - previous.box.middle_y > 1.75 * height:
        return True
    return 0 < line.weight < 0.75 * block[0].weight and len(line.words) > 3
