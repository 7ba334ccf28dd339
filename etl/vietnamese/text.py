"""Cleaning text, and comparing it without accents."""

import re
import unicodedata
from functools import lru_cache

from .syllables import same_tone_place

# Look-alikes that wrong Unicode maps and old keyboards give, and characters that are not text.
_CLEAN = (
    dict.fromkeys((*range(9), *range(14, 32), 127, 173, 8203, 8204, 8205, 65279, 65534, 65535))
    | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
    | {ord(a): b for a, b in {"Ð": "Đ", "ð": "đ", "Ƣ": "Ư", "ƣ": "ư", "\xa0": " ", "ﬁ": "fi", "ﬂ": "fl"}.items()}
    | {0xF02D: "-", 0xF02B: "+", 0xF0B7: "•", 0xF0A7: "•"}  # Word's bullets, from the Symbol fonts
)
_UNCLEAN = re.compile(f"[{re.escape(''.join(map(chr, _CLEAN)))}]")
_BARE = {code: unicodedata.normalize("NFD", chr(code))[0].lower() for code in (*range(0x250), *range(0x1E00, 0x1F00))}
_FOLDED = _BARE | {ord(letter): "d" for letter in "đĐÐð"} | {ord(dash): "-" for dash in "–—−"}
_FOLD = "".join([_FOLDED.get(code, chr(code)) for code in range(0x2213)])  # a string is the quickest table
_WORD = re.compile(r"\w+")


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", text.translate(_CLEAN) if _UNCLEAN.search(text) else text)


def fold(text: str) -> str:
    """Clean text in lower case and without accents, character for character."""
    return text.translate(_FOLD)


def fold_terms(terms: str) -> str:
    """`fold` for many words at once. Most have been seen before, and looking one up is quicker."""
    return " ".join(map(_fold_word, terms.split(" ")))


_fold_word = lru_cache(maxsize=20_000)(fold)


def exact_terms(text: str) -> str:
    """The words of `text` as search compares them, joined by spaces: accents count, case and tone placement do not."""
    return " ".join(_WORD.findall(same_tone_place(text).replace("_", " ")))


def roman(number: int) -> str:
    text = ""
    for worth, sign in zip((100, 90, 50, 40, 10, 9, 5, 4, 1), "C XC L XL X IX V IV I".split(), strict=True):
        text, number = text + sign * (number // worth), number % worth
    return text
