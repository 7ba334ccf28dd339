"""Scores a link's words against the gaps."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from .clues import Clues, bare_words, read_clues
from .coverage import Cell
from .registry import registry, setter_of

PROMISING = 3  # the worth of words that name a wanted paper
_PAPER = re.compile(
    r"\b(?:de (?:thi|tuyen|toan|van|anh|tin|chinh|vao|chuyen|mon|ts)|dap an|huong dan cham|hdc)\b|\bdethi|\bdapan"
)
_ADMISSIONS = re.compile(r"\b(?:tuyen sinh|khao thi|quan ly thi|kho de|de thi|tai lieu|thu vien)\b")
_NEWS = re.compile(r"\b(?:diem chuan|diem thi|chi tieu|lich thi|ty le choi|danh sach|phuc khao|nhap hoc|thu khoa)\b")


@dataclass(frozen=True)
class Fit:
    cells: frozenset[str]  # the gaps that nothing in the words speaks against
    worth: float
    has_year: bool
    is_about_exams: bool
    is_bundle: bool


class Wishes:
    def __init__(self, gaps: Iterable[Cell]) -> None:
        self._by_year: dict[int, list[Cell]] = defaultdict(list)
        for gap in gaps:
            self._by_year[gap.year].append(gap)
        self.fit = lru_cache(20_000)(self._fit)
        self._fitting = lru_cache(2_000)(self._gaps_for)

    def _fit(self, text: str) -> Fit:
        clues, words = read_clues(text), bare_words(text)
        of_paper, section = bool(_PAPER.search(words)), bool(_ADMISSIONS.search(words))
        other = (
            clues.exam not in (None, "vao-10") or clues.mock or clues.notes or (_NEWS.search(words) and not of_paper)
        )
        cells, priority = (
            (frozenset[str](), 1) if other else self._fitting(clues, bool(re.search(r"\bso (?:gd|giao)", words)))
        )
        facts = (clues.exam, clues.years, clues.subjects, clues.schools or clues.provinces)
        if not cells:  # "Tuyển sinh và thi thử" names a section, not a paper
            worth = 0.6 * ("tuyen sinh" in words and not clues.years and not clues.subjects and not clues.provinces)
        elif of_paper or section or clues.exam or clues.subjects or clues.schools:
            worth = sum(map(bool, facts)) + of_paper + 0.5 * section + 0.4 / priority
        else:  # a menu's short name may hide anything; a headline says what it is about
            worth = 0.3 if len(text.partition("\n")[0].split()) < 5 else 0.1
        return Fit(cells, worth, bool(clues.years), of_paper or clues.exam is not None, clues.bundle)

    def _gaps_for(self, clues: Clues, by_department: bool) -> tuple[frozenset[str], int]:
        gaps = [
            gap
            for year in clues.years or self._by_year
            for gap in self._by_year.get(year, ())
            if (not clues.subjects or gap.subject in clues.subjects or (gap.subject == "tin" and clues.for_tin_class))
            and _round_fits(gap, clues)
            and _setter_fits(gap, clues, by_department)
        ]
        return frozenset(gap.key for gap in gaps), min((gap.target.priority for gap in gaps), default=1)


def _round_fits(gap: Cell, clues: Clues) -> bool:
    if clues.rounds:
        return gap.round in clues.rounds
    ordinary = clues.provinces and clues.subjects and not clues.specialised_school
    return not ordinary or (gap.round == "dieu_kien" and gap.setter.startswith("system:"))


def _setter_fits(gap: Cell, clues: Clues, by_department: bool) -> bool:
    known = registry()
    if clues.schools:
        return any(
            setter_of(school, known.schools[school].system_in(gap.year)) == gap.setter for school in clues.schools
        )
    kind, _, name = gap.setter.partition(":")
    if kind == "school":
        return not by_department and (
            not clues.provinces or known.schools[name].province_in(gap.year) in clues.provinces
        )
    return not clues.provinces or any(name in (p, known.provinces[p].system_in(gap.year)) for p in clues.provinces)
