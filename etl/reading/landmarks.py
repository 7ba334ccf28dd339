"""Set phrases that mark the parts of an official paper. All patterns match folded text."""

import re

from rapidfuzz import fuzz

_MOTTOES = ("cong hoa xa hoi chu nghia viet nam", "dang cong san viet nam", "socialist republic of viet")
_SLOGAN = "doc lap - tu do - hanh phuc"
_MOTTO_SCRAP = re.compile("xa hoi|nghia|viet n|g hoa|cong san|public|c lap|tu do|phuc")  # quicker than comparing
# Loose, because handwriting touches these words and OCR then bends them.
DATE_LINE = re.compile(
    r"\bn[gq]a[yv].{0,12}?(?:t?h[ao]ng|than\w).{0,10}?(?:n[ao]m|\b(?:19|20)\d\d)|,\s*ngay\s*\d+[/.-]\d+[/.-]\d{4}"
)
NUMBER_LINE = re.compile(
    r"^\W{0,3}(?:(?:luat|nghi quyet|phap lenh|lenh) )?s[o06e](?: hieu)?(?:\s*[:;.]|\s*\d|\s+\S*\s*/|\s*/)"
)
RECIPIENTS = re.compile(r"\W{0,3}n[o0]i\s?nh[ao]n\s*(?:[:;.]|$)")
GREETING = re.compile(r"\W{0,3}kinh (?:gui|goi|trinh|moi)\b")
ON_BEHALF = re.compile(r"\W{0,2}(?:t/?m|k/?t|t/?l|tuq|q)\s?[.:]\s?\w|(?:t/?m|k/?t|t/?l|tuq) \w")
POST = re.compile(
    r"\b(?:chu tich|giam doc|(?:bo|thu|vien|hieu|cuc|vu|truong|doan|to) truong|thu tuong|chanh (?:van phong"
    r"|thanh tra|an)"
    r"|chu nhiem|thong doc|truong (?:phong|ban|khoa|doan|bo mon|cong an|tram|don vi)|bi thu|tong kiem toan"
    r"|chi huy truong"
    r"|tong thanh tra|tu lenh|chinh uy|nguoi (?:ky|lap)|tong bien tap|tong thu ky)\b"
)
SIGNATURE_NOTE = re.compile(
    r"\b(?:(?:nguoi|co quan|thoi gian|ngay|noi) ky\s*:|ky (?:so )?boi\s*:|(?:digitally )?signed by"
    r"|signature (?:not verified|valid)"
    r"|sao y\s*[;:]|\d\d:\d\d:\d\d\s*\+0?7)"
)


def motto_start(folded: str) -> int | None:
    """Where the national motto, or the line under it, begins."""
    if not (15 <= len(folded) <= 120 and _MOTTO_SCRAP.search(folded)):
        return None
    for phrase in (*_MOTTOES, _SLOGAN):
        match = fuzz.partial_ratio_alignment(phrase, folded, score_cutoff=80)
        # It ends its line: in the middle of one, it is being quoted.
        if match and len(folded) - match.dest_end < 12 and match.dest_end - match.dest_start > 0.6 * len(phrase):
            return folded.rfind(" ", 0, match.dest_start + 2) + 1
    return None


def is_capitals(text: str) -> bool:
    capitals = sum(map(str.isupper, head := text[:80]))
    return capitals > 1 and capitals >= 4 * sum(map(str.islower, head))


def is_signing_title(text: str, folded: str) -> bool:
    """A line such as "KT. CHỦ TỊCH" or "GIÁM ĐỐC"."""
    return len(text) < 70 and is_capitals(text) and bool(ON_BEHALF.match(folded) or POST.search(folded))
