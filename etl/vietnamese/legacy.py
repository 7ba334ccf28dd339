"""Converts text typed for the fonts that came before Unicode: TCVN3 (.VnTime) and VNI (VNI-Times)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from .syllables import ACCENTED, ACUTE, DOT, GRAVE, HOOK, TILDE, all_syllables, is_syllable

Converter = Callable[[str], str]

_TCVN3_LETTERS = {
    0xA1: "ĂÂÊÔƠƯĐăâêôơưđ",
    0xB5: "àảãáạ",
    0xBB: "ằẳẵắ",
    0xC6: "ặầẩẫấậè",
    0xCE: "ẻẽéẹềểễếệìỉ",
    0xDC: "ĩíịò",
    0xE1: "ỏõóọồổỗốộờởỡớợù",
    0xF1: "ủũúụừửữứựỳỷỹýỵ",
}
TCVN3 = {start + offset: letter for start, letters in _TCVN3_LETTERS.items() for offset, letter in enumerate(letters)}
_FROM_TCVN3 = TCVN3 | {0x2212: "ư", 0x2219: "ã", 0x3BC: "à"}  # what PDF writers make of its 0xAD, 0xB7 and 0xB5

_ROOF, _BOWL, _TONES = "\u0302", "\u0306", (ACUTE, GRAVE, HOOK, TILDE, DOT)
# VNI writes a vowel's accents as a second character.
VNI_MARKS = (
    dict(zip("ùøûõï", _TONES, strict=True))
    | {mark: _ROOF + tone for mark, tone in zip("âáàåãä", ("", *_TONES), strict=True)}
    | {mark: _BOWL + tone for mark, tone in zip("êéèúüë", ("", *_TONES), strict=True)}
)
VNI_LETTERS = dict(zip("ôöñæóòî", "ơưđỉĩịỵ", strict=True))
_FROM_VNI = str.maketrans(VNI_LETTERS | {k.upper(): v.upper() for k, v in VNI_LETTERS.items()})
_VNI_PAIR = re.compile("[aeouyơư][ùøûõï]|[aeo][âáàåãä]|a[êéèúüë]", re.IGNORECASE)

_UNICODE_ONLY = re.compile(f"[{''.join(c for c in ACCENTED + ACCENTED.upper() if ord(c) > 255)}]")
_SUSPECT = re.compile("[\xa1-\xff\u2212\u2219\u03bc]")
_TOKEN = re.compile("[A-Za-z\xa1-\u024f\u1e00-\u1eff\u2212\u2219\u03bc\u0300-\u036f]+")


@lru_cache(maxsize=8192)
def from_tcvn3(word: str) -> str:
    converted = word.translate(_FROM_TCVN3)
    # It has no accented capitals: those are the small letters in a second font.
    plain = [letter for letter in word if letter.isascii()]
    return converted.upper() if len(plain) > 1 and all(map(str.isupper, plain)) else converted


@lru_cache(maxsize=8192)
def from_vni(word: str) -> str:
    marked = _VNI_PAIR.sub(lambda pair: pair[0][0] + VNI_MARKS[pair[0][1].lower()], word.translate(_FROM_VNI))
    return unicodedata.normalize("NFC", marked)


def _gain(tokens: list[str], convert: Converter) -> int:
    """How many more of the tokens are syllables after conversion."""
    return sum(is_syllable(convert(token)) - is_syllable(token) for token in tokens if len(token) > 1)


def _suspects(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if _SUSPECT.search(token) and not _UNICODE_ONLY.search(token)]


def _on_legacy_words(convert: Converter, mixed: bool) -> Converter:
    def convert_token(match: re.Match[str]) -> str:
        token = match[0]
        if _UNICODE_ONLY.search(token) or (mixed and _gain([token], convert) <= 0):
            return token
        return convert(token)

    return lambda text: _TOKEN.sub(convert_token, text)


def converters_for(lines: Sequence[str]) -> list[Converter | None]:
    """For each line, what turns it (or any word of it) into Unicode; None for a line that needs nothing.

    Files mix encodings, so each line is judged by its syllables, and one too short to tell follows the others.
    """
    distinct = " ".join(set(" ".join(lines).split()) - all_syllables())
    if sum(not is_syllable(token) for token in _suspects(distinct) if len(token) > 1) < 2:
        return [None] * len(lines)
    tokens = [_suspects(line) for line in lines]
    gains = [{convert: _gain(line, convert) for convert in (from_tcvn3, from_vni)} for line in tokens]
    votes: Counter[Converter] = Counter()
    for gain in gains:
        votes.update({convert: count for convert, count in gain.items() if count > 0})
    usual, support = votes.most_common(1)[0] if votes else (from_tcvn3, 0)
    suspects = sum(not is_syllable(token) for line in tokens for token in line if len(token) > 1)
    if support < max(2, suspects / 2):  # French or German words are no sign of a legacy font
        return [None] * len(lines)
    mostly_legacy = support > sum(len(_UNICODE_ONLY.findall(line)) for line in lines)
    chosen: list[Converter | None] = []
    for line, gain in zip(lines, gains, strict=True):
        best = max(gain, key=lambda convert: (gain[convert], convert is usual))
        mixed = bool(_UNICODE_ONLY.search(line))
        legacy = gain[best] > 0 or (gain[best] == 0 and mostly_legacy and not mixed)
        chosen.append(_on_legacy_words(best, mixed) if legacy else None)
    return chosen


def is_capitals_font(name: str) -> bool:
    """TCVN3 fonts whose name ends in H, such as .VnTimeH, draw every letter as a capital."""
    return re.search(r"Vn[A-Za-z ]+H(?![a-z])", name) is not None


def has_unicode_letters(text: str) -> bool:
    """Whether it has a letter that no legacy encoding could have given."""
    return _UNICODE_ONLY.search(text) is not None
