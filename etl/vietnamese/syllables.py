"""Which strings Vietnamese spelling allows as a syllable."""

import re
import unicodedata
from functools import cache

GRAVE, ACUTE, HOOK, TILDE, DOT = TONES = ("\u0300", "\u0301", "\u0309", "\u0303", "\u0323")
VOWELS = "aăâeêioôơuưy"
ACCENTED = "ăâêôơưđ" + "".join(unicodedata.normalize("NFC", v + t) for v in VOWELS for t in TONES)

_ONSETS = "- b c ch d đ g gh gi h k kh l m n ng ngh nh p ph qu r s t th tr v x"
# Each nucleus with the endings that it takes. Its last letter carries the tone; "-" is no ending.
_RIMES = {
    "a": "- c ch i m n ng nh o p t u y",
    "ă": "c m n ng p t k",
    "â": "c m n ng p t u y",
    "e": "- c m n ng o p t",
    "ê": "- ch m n ng nh p t u",
    "i": "- a ch m n nh p t u",
    "o": "- c i m n ng p t",
    "ô": "- c i m n ng p t",
    "ơ": "- i m n p t",
    "u": "- a c i m n ng p t",
    "ư": "- a c i m n ng t u",
    "y": "- ch nh t",
    "iê": "c m n ng p t u",
    "yê": "m n ng t u",
    "oa": "- c ch i m n ng nh o p t y",
    "oă": "c m n ng t",
    "oe": "- n o t",
    "oo": "c ng",
    "uâ": "n ng t y",
    "uê": "- ch nh",
    "uô": "c i m n ng t",
    "uơ": "-",
    "uy": "- a ch n nh p t u",
    "uyê": "n t",
    "ươ": "c i m n ng p t u",
}
_TONE_MOVED = {
    unicodedata.normalize("NFC", first + tone + second): unicodedata.normalize("NFC", first + second + tone)
    for first, second in ("oa", "oe", "uy")
    for tone in TONES
}
_TONE_ON_FIRST_VOWEL = re.compile("[òóỏõọùúủũụ](?:(?<=[òóỏõọ])[ae]|(?<=[ùúủũụ])y)")


def _fits(onset: str, nucleus: str) -> bool:
    front = nucleus[0] in "eêiy"
    if nucleus[0] == "y" and onset != "qu":
        return onset == "" or (nucleus == "y" and onset in ("h", "k", "l", "m", "s", "t", "th", "v"))
    if onset in ("k", "gh", "ngh"):
        return front
    if onset in ("c", "ng"):
        return not front
    if onset == "g":
        return not front or nucleus[0] == "i"
    if onset == "qu":
        return nucleus[0] not in "uư" and nucleus[:2] not in ("oa", "oă", "oe", "oo")
    return not (onset == "gi" and nucleus[0] == "i")


def same_tone_place(text: str) -> str:
    """NFC `text` in lower case, with hòa, khỏe and thủy spelled hoà, khoẻ and thuỷ."""
    return _TONE_ON_FIRST_VOWEL.sub(lambda pair: _TONE_MOVED[pair[0]], text.lower())


@cache
def all_syllables() -> frozenset[str]:
    """Every possible syllable in lower case, with both tone placements of oa, oe and uy."""
    found = {"quyên", "quyền", "quyến", "quyển", "quyện", "quyết", "quyệt"}
    for nucleus, endings in _RIMES.items():
        rimes = []
        for ending in (e.strip("-") for e in endings.split()):
            tones = (ACUTE, DOT) if ending in ("c", "ch", "k", "p", "t") else ("", *TONES)
            rimes += [nucleus + tone + ending for tone in tones]
            if not ending and nucleus in ("oa", "oe", "uy"):
                rimes += [nucleus[0] + tone + nucleus[1] for tone in TONES]
        rimes = unicodedata.normalize("NFC", " ".join(rimes)).split()
        for onset in (o.strip("-") for o in _ONSETS.split()):
            if _fits(onset, nucleus):
                found.update(onset + rime for rime in rimes)
    return frozenset(found)


def is_syllable(word: str) -> bool:
    return word.lower() in all_syllables()
