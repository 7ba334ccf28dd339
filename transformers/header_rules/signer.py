"""Who signed: the name under the signing title."""

import re

from etl.reading import landmarks
from etl.reading.page import Line, Page, Zone
from etl.vietnamese.syllables import is_syllable
from etl.vietnamese.text import fold

from .finding import DOUBTFUL, Finding

_FAMILY_NAMES = (
    "Nguyễn Trần Lê Phạm Hoàng Huỳnh Phan Vũ Võ Đặng Bùi Đỗ Hồ Ngô Dương Lý Đinh Trịnh Trương Lâm Đoàn Mai Đào Cao Hà Lưu "
    "Lương Thái Châu Tạ Phùng Tô Vương Chu Tôn Quách Kiều La Lại Nghiêm Triệu Tăng Thân Văn Lò Nông Mạc Tống Doãn Giang "
    "Khuất Diệp Ông Từ Ninh Hứa Lã Lữ Vi Uông Trà Bạch Thạch Sơn Danh Kim Chử Cù Đàm Giàng Hầu Lục Ma Nhữ Phí Quản Sùng Vàng Y"
).split()
_FAMILY_BY_LETTERS = {fold(name): name for name in reversed(_FAMILY_NAMES)}
_RANK = re.compile(r"(?:\W*(?:gs|pgs|ts|ths|th\.s|tskh|bs|bsck[i12]*|ds|ks|cn|nsnd|ngnd|ngut|ttut)\b\.?|(?:dai|thuong|trung|thieu) (?:tuong|ta|uy)\b)\W*")
_NOT_A_NAME = re.compile(r"\b(?:da ky|ky ten|dong dau|uy ban|nhan dan|viet nam|cong hoa|van phong|noi nhan|phu luc|thanh pho)\b")
_REACH = 14  # lines from the title to the name


def find_signer(pages: list[Page]) -> tuple[Page, Finding] | None:
    """The first signature: later ones approve it, or belong to annexes."""
    for closings_only in (True, False):
        for page in pages:
            lines = [line for line in page.lines if line.zone is Zone.SIGNATURE] if closings_only else page.lines
            if found := _under_title(lines, page.from_ocr, anywhere=closings_only):
                return page, found
    return None


def _under_title(lines: list[Line], from_ocr: bool, anywhere: bool) -> Finding | None:
    titles = [i for i, line in enumerate(lines) if _is_title(line)]
    for start in titles or ([-1] if anywhere else []):
        below = lines[start + 1 : start + 1 + _REACH]
        if not anywhere:  # a heading in the text is followed by prose, and a signing title by the name
            below = below[: next((i for i, line in enumerate(below) if len(line.text) > 70), len(below))]
        names = [name for line in below if (name := _name_in(line, from_ocr))]
        if names:
            return max(names, key=lambda name: name.certainty)
    return None


def _is_title(line: Line) -> bool:
    on_the_right = line.box is None or line.box.middle_x > 0.55 or line.zone is Zone.SIGNATURE
    return on_the_right and landmarks.is_signing_title(line.text, fold(line.text))


def _name_in(line: Line, from_ocr: bool) -> Finding | None:
    folded, start = fold(line.text), 0
    if _NOT_A_NAME.search(folded) or landmarks.POST.search(folded) and landmarks.is_capitals(line.text):
        return None
    while rank := _RANK.match(folded, start):
        start = rank.end()
    tokens = list(re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?").finditer(line.text, start))
    first = next((i for i, token in enumerate(tokens) if fold(token[0]) in _FAMILY_BY_LETTERS and token[0][0].isupper()), None)
    # On a scan, the seal's letters can stand beside the name.
    run = tokens[first:] if from_ocr and first is not None else tokens
    count = next((i for i, token in enumerate(run) if not token[0][0].isupper() or len(token[0]) > 8), len(run))
    name = run[:count]
    if not 2 <= len(name) <= 6 or len(tokens) - len(name) > 2 * from_ocr or (not from_ocr and re.search(r"[\d:;]", line.text)):
        return None
    parts = [token[0] for token in name]
    known = fold(parts[0]) in _FAMILY_BY_LETTERS
    if known and from_ocr and parts[0].title() not in _FAMILY_NAMES:
        parts[0] = _FAMILY_BY_LETTERS[fold(parts[0])]
    spelled = all(map(is_syllable, parts))
    if not (known or spelled) or (parts[-1].isupper() and not known):
        return None
    certainty = 0.95 if known and spelled and len(tokens) == len(name) else 0.72 if spelled or not from_ocr else DOUBTFUL
    return Finding(" ".join(parts), certainty - 0.1 * parts[-1].isupper(), line.words_in(name[0].start(), name[-1].end()))
