"""The document's number: "Số: 418/TB-SXD"."""

import re

from etl.reading import landmarks
from etl.reading.page import Line
from etl.vietnamese.text import fold

from .finding import DOUBTFUL, Finding

_LABEL = re.compile(r"\W{0,3}(?:(?:luat|nghi quyet|phap lenh|lenh) )?s[o06e](?: hieu)?[\s:;._]*")
# A serial, then "/" (or "-" in the Party's papers), then the year and the codes.
_NUMBER = re.compile(r"(?P<serial>[^/]{0,14}?)[\s._]*(?P<rest>/.+|-\s*[A-ZĐ]+\s*/.+)")
_CODES = re.compile(r"[/-]\s*[\w&]+(?:(?:\s*[/&–-]\s*|[,.+])[\w&]+|\s[A-ZĐ&]+\b(?!\s?[.,]))*")
_DIGIT_LOOKALIKES = str.maketrans("OoDQlIi|ZzSsBgq", "000011112255899")
_USUAL_CODES = {
    fold(code): code for code in ("QĐ NĐ HĐND HĐ TTg TTr UBND NQ TB KH BC CT GM TT CP TTLT HĐQT ĐU").split()
}
_USUAL_CODES.pop("hd")  # HD, hướng dẫn, is as usual as HĐ


def find_number(head: list[Line], from_ocr: bool, issuer: str) -> Finding | None:
    for line in head:
        folded = fold(line.text)
        if not landmarks.NUMBER_LINE.match(folded):
            continue
        label = _LABEL.match(folded)
        assert label is not None
        start = label.end()
        if parts := _NUMBER.match(line.text, start):
            codes = _CODES.match(parts["rest"])
            words = line.words_in(start, parts.start("rest") + (codes.end() if codes else 0))
            if codes is None:
                return Finding(None, 0, words)
            serial, certainty = _serial(parts["serial"], from_ocr)
            rest = re.sub(r"\s", "", codes[0]).replace("–", "-")
            if from_ocr:
                rest = re.sub(r"[^\W\d]+", lambda code: _respelled(code[0], issuer), rest)
                if not re.fullmatch(r"[/-](?:(?:19|20)\d\d/)?[A-ZĐ][A-Za-zĐ\d&,./-]+", rest):
                    certainty = min(certainty, DOUBTFUL)
            return Finding(serial and serial + rest, certainty, words)
        if plain := re.compile(r"\d+[\w.-]*$").match(line.text, start):
            return Finding(plain[0], DOUBTFUL if from_ocr else 0.8, line.words_in(start, plain.end()))
    return None


def _serial(text: str, from_ocr: bool) -> tuple[str | None, float]:
    compact = re.sub(r"[\s._…:]", "", text)
    if re.fullmatch(r"[0-9]{1,6}[a-dA-D]?" if not from_ocr else r"[0-9]{1,5}", compact):
        return compact, 0.98
    guess = re.sub(r"[^0-9]", "", compact.translate(_DIGIT_LOOKALIKES)) if from_ocr else compact
    return (guess, DOUBTFUL) if re.search("[0-9]", guess) else (None, 0)


def _respelled(code: str, issuer: str) -> str:
    """OCR confuses Đ and D. The usual codes settle it, and so do the issuer's own initials."""
    if usual := _USUAL_CODES.get(fold(code)):
        return usual
    if re.fullmatch("[cosuvx][A-ZĐ]{2,}", code):  # a capital that differs from its small letter in size alone
        code = code.upper()
    initials = "".join(word[0] for word in issuer.upper().split() if word != "VÀ")
    at = fold(initials).find(fold(code))
    return (
        initials[at : at + len(code)]
        if at >= 0 and len(code) > 2 and code.isupper() and initials.isalpha() and _plain(initials)
        else code
    )


def _plain(initials: str) -> bool:
    return initials.replace("Đ", "D").isascii()
