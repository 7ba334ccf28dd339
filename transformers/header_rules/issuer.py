"""The issuing body, without the parent body that is printed above it."""

import re

from etl.reading import landmarks
from etl.reading.page import Line, Zone
from etl.vietnamese.names import BODY_WORDS, PROVINCES
from etl.vietnamese.syllables import same_tone_place
from etl.vietnamese.text import fold

from .finding import Finding

_KINDS = (
    "uy ban|ubnd|hoi dong|hdnd|bo|so|ban|cuc|tong cuc|chi cuc|vu|vien|phan vien|truong|khoa|phong|van phong|trung tam|"
    "thanh tra|toa an|cong an|cong ty|tong cong ty|tap doan|ngan hang|kho bac|benh vien|dai hoc|hoc vien|chinh phu|"
    "thu tuong|quoc hoi|chu tich|lien doan|cong doan|hoi|hiep hoi|doan|dang uy|dang bo|chi bo|tinh uy|thanh uy"
    "|huyen uy|"
    "quan uy|bao hiem xa hoi|kiem toan|chi nhanh|tram|dai|bao|doi|thue|bch"
)
STARTS_A_NAME = re.compile(rf"(?:{_KINDS})\b")
_UNFINISHED = re.compile(
    rf"(?:{_KINDS}|truong (?:dai hoc|cao dang|thpt|thcs|tieu hoc)|ban (?:chi dao|quan ly|chap hanh)"
    rf"|van phong doan.*)|.*(?: va|[,&-])"
)
_GOES_ON = re.compile(
    r"(?:va|tinh(?! uy)|thanh pho|tp|huyen(?! uy)|quan(?! uy)|thi xa|thi tran|phuong|xa|khu vuc|viet nam"
    r"|phong chong|phong, chong|khoa hoc|bao ve|hoi nhap)\b"
)
_BOLDER = 1.22


def find_issuer(head: list[Line], from_ocr: bool) -> Finding | None:
    in_column = any(line.zone is Zone.HEAD_LEFT for line in head)
    lines: list[Line] = []
    for line in (line for line in head if line.zone is (Zone.HEAD_LEFT if in_column else Zone.BODY)):
        folded = fold(line.text)
        if "/" in folded or folded.startswith(("so:", "so :")):
            break
        if landmarks.is_capitals(line.text) and len(line.text) > 3 and landmarks.motto_start(folded) is None:
            if lines or STARTS_A_NAME.match(folded) or (in_column and " " in line.text):
                lines.append(line)
        elif lines and not in_column:
            break
    if not lines:
        return None
    by_words, by_weight = _start_by_words(lines), _start_by_weight(lines)
    start = by_words if by_weight is None else by_weight
    certainty = (0.95 if start == by_words else 0.8) if in_column else 0.7
    name = " ".join(
        word for line in lines[start:] for word in line.text.split() if word == "-" or any(map(str.isalnum, word))
    )
    return Finding.from_lines((_respelled(name) if from_ocr else name).strip(" -_*.'"), certainty, lines[start:])


def _respelled(name: str) -> str:
    """Accents on bold capitals are what OCR misreads most. Those of well-known words are put right."""
    for phrase in (*PROVINCES, *BODY_WORDS):
        for match in re.finditer(rf"\b{fold(phrase)}\b", fold(name)):
            if same_tone_place(name[match.start() : match.end()]) != same_tone_place(phrase):
                name = name[: match.start()] + phrase.upper() + name[match.end() :]
    return name


def _start_by_words(lines: list[Line]) -> int:
    """The last line that begins the name of a body."""
    names = [fold(line.text).strip(" -_*.'") for line in lines]
    for index in range(len(names) - 1, 0, -1):
        if (
            STARTS_A_NAME.match(names[index])
            and not _GOES_ON.match(names[index])
            and not _UNFINISHED.fullmatch(names[index - 1])
        ):
            return index
    return 0


def _start_by_weight(lines: list[Line]) -> int | None:
    """The issuer is set in bold, and its parent is not."""
    weights = [line.weight for line in lines]
    steps = (i for i in range(1, len(lines)) if min(weights) > 0 and min(weights[i:]) > _BOLDER * max(weights[:i]))
    return next((index for index in steps if not _GOES_ON.match(fold(lines[index].text))), None)
