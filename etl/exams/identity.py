"""Which exam a paper is. Its own header decides; its title and address only fill in what the header leaves out."""

import re
from dataclasses import dataclass
from typing import TypeVar

from rapidfuzz import fuzz, process

from .clues import Clues, bare_words, read_clues
from .registry import registry, setter_of

T = TypeVar("T")
CellKey = tuple[str, int, str, str]  # setter, year, round, subject
_COMMON_SUBJECTS = ("toan", "van", "anh")


@dataclass(frozen=True)
class Identity:
    exam: str = "other"
    mock: bool = False
    province: str | None = None  # its name then
    year: int | None = None
    subject: str | None = None
    round: str | None = None
    school: str | None = None
    exam_system: str | None = None
    for_tin_class: bool = False  # some Sở set a maths paper for it
    variant: str | None = None  # mã đề
    guessed: tuple[str, ...] = ()  # what the header did not say

    @property
    def cell(self) -> CellKey | None:
        """Only a real entrance paper has one. A Sở's ordinary paper is its schools' common round."""
        setter = setter_of(self.school, self.exam_system)
        if self.mock or not self.exam.startswith("vao-10") or not (setter and self.year and self.subject):
            return None
        return setter, self.year, self.round or "dieu_kien", "tin" if self.for_tin_class else self.subject


def _misread_province(header: str) -> tuple[str, ...]:
    names = {province.id: bare_words(province.name) for province in registry().provinces.values()}
    words = bare_words(header)
    best = process.extractOne(words, {k: f" {v} " for k, v in names.items() if len(v) > 6}, scorer=fuzz.partial_ratio)
    return (best[2],) if best and best[1] >= 88 and re.search(r"\bso (?:giao duc|gd)", words) else ()


def _round(own: Clues, hint: Clues, school: str | None, subject: str | None) -> str:
    if own.rounds or len(hint.rounds) == 1:
        return (own.rounds or hint.rounds)[0]  # "dùng chung cho thí sinh chuyên Toán" is of the common round
    if subject not in _COMMON_SUBJECTS or (school == "khtn" and subject != "toan"):
        return "dieu_kien" if subject in _COMMON_SUBJECTS else "chuyen"
    return "dieu_kien" if own.minutes and own.minutes <= (90 if subject == "anh" else 120) else "chuyen"


def identify(header: str, hints: str = "") -> Identity:
    own, hint, guessed = read_clues(header), read_clues(hints), []
    provinces = own.provinces or _misread_province(header)
    if not (own.exam or own.subjects or own.years or own.schools or provinces):
        return Identity(subject=hint.subjects[0] if len(hint.subjects) == 1 else None, mock=hint.mock)

    def first(name: str, said: tuple[T, ...], hinted: tuple[T, ...]) -> T | None:
        if not said and len(hinted) == 1:
            guessed.append(name)
        return said[0] if said else hinted[0] if len(hinted) == 1 else None

    exam = first("exam", (own.exam,) * bool(own.exam), (hint.exam,) * bool(hint.exam)) or "other"
    year, subject = first("year", own.years, hint.years), first("subject", own.subjects, hint.subjects)
    schools = own.schools
    if not (schools or provinces) and exam == "vao-10":
        schools, provinces = hint.schools, hint.provinces[:1] * (len(hint.provinces) == 1)
        guessed += ["school"] * bool(schools or provinces)
    school = registry().schools[schools[0]] if len(schools) == 1 else None
    province = provinces[0] if provinces else school.province_in(year) if school else None
    if exam == "vao-10" and (own.specialised_school or (hint.specialised_school and {"exam", "school"} & {*guessed})):
        exam = "vao-10-chuyen"
    system = school.system_in(year) if school else province and registry().provinces[province].system_in(year or 0)
    variant = re.search(r"\bma de (?:thi )?(\d{1,4})\b", bare_words(header))
    return Identity(
        exam="other" if own.notes and not own.minutes else exam,
        mock=own.mock or (hint.mock and "chinh thuc" not in bare_words(header)),
        province=registry().provinces[province].name if province else None,
        year=year,
        subject=subject,
        round=_round(own, hint, school.id if school else None, subject) if exam == "vao-10-chuyen" else None,
        school=school.id if school else None,
        exam_system=system if exam.startswith("vao-10") else None,
        for_tin_class=own.for_tin_class and exam == "vao-10-chuyen",
        variant=variant[1] if variant else None,
        guessed=tuple(guessed),
    )
