"""What a header, a link's text or an address says about an exam. It is all read without accents or punctuation."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from etl.vietnamese.text import clean, fold

from .registry import registry
from .subjects import SUBJECT_NAMES


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


_ENTRANCE = _any(
    r"vao (?:lop )?10|(?:tuyen sinh|ts) ?(?:vao )?(?:lop )?1[0o]|tuyen sinh (?:\w+ ){0,3}(?:thpt|chuyen|trung hoc pho)"
)
_OTHER_EXAMS = {
    "hsg": _any("hsg|hoc sinh gioi|olympic|chon doi tuyen"),
    "thpt": _any("tot nghiep|(?:thpt|pho thong) quoc gia|thptqg|tn thpt|tnthpt"),
    "other": _any(
        r"kiem tra|(?:giua|hoc|cuoi) k[iy]|khao sat|ktcl|kscl|hk[12i]|(?:lop|khoi) (?:[1-9]|11|12)"
        r"|(?:toan|ly|hoa|van|anh) (?:[6-9]|11|12)(?! \d)"
    ),
}
_MOCK = _any(
    r"thi thu(?! (?:nhat|hai|ba)\b)|minh hoa|(?<!giai )de (?:thi )?(?:tham khao|mau|de xuat|du bi|du phong|luyen)"
    r"|luyen (?:thi|tap)|on (?:thi|tap|luyen)|du doan"
)
_NOTES = _any(r"chuyen de(?! (?:thi|chinh|chung|va dap|gom|co|bai)\b)|de cuong|cau truc de")
_BUNDLE = _any(r"bo de|tuyen tap|tong hop|\d{2,3} de thi")
_COMMON = _any(
    r"khong chuyen|kc|vong (?:1|i|mot)|v1|dieu kien|co so|dai tra|(?:moi|tat ca(?: cac)?) thi sinh"
    r"|(?:mon|de|thi|toan|van|anh|hoc) chung"
)
_SPECIALISED = _any(
    r"vong (?:2|ii|hai)|v2|(?:mon|mon thi|de|toan|tin|hoc|l[iy]|van|anh|su|he|lop|thi sinh) chuyen(?! ?@)"
    r"|chuyen (?:toan|tin|l[iy]|hoa|sinh|van|su|dia|anh|tieng|ngu van|vat l[iy]|lich su)"
)
_CODES = {"li": "ly"} | {code: code for code in SUBJECT_NAMES}
_FULL_NAMES = {fold(name): code for code, name in SUBJECT_NAMES.items()} | {"vat li": "ly", "dia li": "dia"}
_FULL = "|".join(_FULL_NAMES)
_DECLARED_SUBJECT = re.compile(rf"\bmon (?:(?:thi|chuyen|chung|thanh|phan|hoc) )*({_FULL}|{'|'.join(_CODES)})\b")
_NAMED_SUBJECT = re.compile(
    rf"\b(?<!\ban )(?<!hoan )(?<!tuyen )({_FULL})\b(?! (?:quoc|bo|van ban)\b)"
    r"|\b(?:chuyen|de|de thi|dap an) (tin|l[iy]|hoa|sinh|van|su|dia|anh)\b|\b(tin|l[iy]|van|anh) (?:chuyen|chung|kc)\b"
)
_YEAR = r"(?:19[89]\d|20[0-4]\d)"


@dataclass(frozen=True)
class Clues:
    exam: str | None = None  # vao-10, hsg, thpt or other
    specialised_school: bool = False
    mock: bool = False
    notes: bool = False  # on a topic, and no paper
    bundle: bool = False
    years: tuple[int, ...] = ()  # the likeliest first
    subjects: tuple[str, ...] = ()
    rounds: tuple[str, ...] = ()
    schools: tuple[str, ...] = ()
    provinces: tuple[str, ...] = ()
    minutes: int | None = None
    for_tin_class: bool = False


def bare_words(text: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", fold(clean(text))))


def _longest_of(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!mon )(?<!mon thi )\b(?:{'|'.join(sorted(names, key=len, reverse=True))})\b")


@cache
def _names() -> tuple[dict[str, list[str]], dict[str, str], re.Pattern[str], re.Pattern[str]]:
    schools, provinces = defaultdict(list), dict[str, str]()
    for school in registry().schools.values():
        for name in (school.name.removeprefix("THPT "), *school.aliases):
            schools[bare_words(name)].append(school.id)
    for province in registry().provinces.values():
        provinces |= dict.fromkeys(map(bare_words, (province.name, *province.aliases)), province.id)
    # "Môn KHTN" is a subject, and "chuyên Hà Tĩnh" may be no more than a province's specialised paper.
    school_names = (name for name in schools if name.removeprefix("chuyen ") not in provinces)
    return schools, provinces, _longest_of(school_names), _longest_of(provinces)


def _places(words: str) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    """The schools and provinces named, and the text with @ in their place, since their names hold subjects' names."""
    by_school, by_province, school_name, province_name = _names()
    named = [by_school[name] for name in school_name.findall(words)]
    words = school_name.sub(lambda name: "chuyen @" if name[0].startswith("chuyen") else "@", words)
    provinces = tuple(dict.fromkeys(by_province[name] for name in province_name.findall(words)))
    known, schools = registry().schools, list[str]()
    for namesakes in named:
        fitting = [s for s in namesakes if known[s].former_province in provinces]
        schools += fitting or [s for s in namesakes if not provinces or known[s].province in provinces]
    return tuple(dict.fromkeys(schools)), provinces, province_name.sub("#", words)


def _years(words: str, exam: str | None) -> tuple[int, ...]:
    """A school year's entrance exam is sat in its first calendar year. Most other exams are in its second."""
    later = exam not in (None, "vao-10") and not re.search(r"\bk[iy] (?:1|i)\b", words)
    dated = re.findall(rf"\bngay (?:thi )?(?:\d\d? ){{1,3}}(?:thang \d\d? )?(?:nam )?({_YEAR})\b", words)
    pairs = [(a, b) for a, b in re.findall(rf"\b(?=({_YEAR}) ({_YEAR})\b)", words) if int(b) == int(a) + 1]
    pairs += [
        (f"20{a}", f"20{b}")
        for a, b in re.findall(r"\b(?=(?:nam |^)([0-4]\d) (\d\d)\b)", words)
        if int(b) == int(a) + 1
    ]
    if not pairs:  # a first year that OCR has spoilt
        pairs = [
            (str(int(b) - 1), b)
            for b in re.findall(rf"\bnam hoc (?!{_YEAR})(?:[a-z]{{0,3}}\d\w{{0,4}} ){{1,2}}({_YEAR})\b", words)
        ]
    paired = [pair[later] for pair in pairs]
    alone = [year for year in re.findall(rf"\b{_YEAR}\b", words) if all(year not in pair for pair in pairs)]
    return tuple(dict.fromkeys(map(int, paired + dated + alone if exam == "vao-10" else dated + paired + alone)))


def _subjects(words: str) -> tuple[str, ...]:
    names = _DECLARED_SUBJECT.findall(words) + ["".join(groups) for groups in _NAMED_SUBJECT.findall(words)]
    return tuple(dict.fromkeys((_FULL_NAMES | _CODES)[name] for name in names))


def read_clues(text: str) -> Clues:
    schools, provinces, words = _places(bare_words(text))
    other = next((kind for kind, pattern in _OTHER_EXAMS.items() if pattern.search(words)), None)
    other_grade = re.search(r"\blop (?:6|11)\b", words) and not re.search(r"\b(?:lop|vao) 10\b", words)
    exam = "vao-10" if _ENTRANCE.search(words) and not other_grade else other
    notes = any(_NOTES.search(bare_words(line)) for line in text.splitlines())
    subjects, plain = _subjects(words), re.sub(r"\bkhong chuyen\b", "kc", _NOTES.sub("", words) if notes else words)
    rounds = [name for name, sign in (("dieu_kien", _COMMON), ("chuyen", _SPECIALISED)) if sign.search(plain)]
    minutes = re.search(r"\b(\d{2,3}) phut\b", words)
    return Clues(
        exam=exam,
        specialised_school=bool(schools or re.search(r"\bchuyen\b", plain)),
        mock=bool(_MOCK.search(words) or (exam == "vao-10" and re.search(r"\b(?:khao sat|kscl|lan [1-9])\b", words))),
        notes=notes,
        bundle=bool(_BUNDLE.search(words)),
        years=_years(words, exam),
        subjects=subjects,
        rounds=tuple(rounds),
        schools=schools,
        provinces=provinces,
        minutes=int(minutes[1]) if minutes else None,
        for_tin_class=subjects[:1] == ("toan",)
        and "chuyen tin" in words
        and not re.search("chuyen toan|toan (va )?tin", words),
    )
