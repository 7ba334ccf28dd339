"""A value that a rule found, with the words that it rests on."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from statistics import fmean

from etl.reading.page import Line, Word
from etl.vietnamese.syllables import is_syllable
from etl.vietnamese.text import fold

DOUBTFUL = 0.55  # shows red


@dataclass(frozen=True)
class Finding:
    value: str | None  # None: the place for it is blank or illegible
    certainty: float  # that the rule has picked the right text
    words: list[Word] = field(default_factory=list)
    exact: bool = True  # one misread character makes it wrong

    @classmethod
    def from_lines(cls, value: str, certainty: float, lines: Iterable[Line], exact: bool = True) -> "Finding":
        return cls(value, certainty, [word for line in lines for word in line.words], exact)

    def capped(self, certainty: float) -> "Finding":
        return replace(self, certainty=min(self.certainty, certainty))

    @property
    def confidence(self) -> float:
        scores = [word.confidence for word in self.words if any(map(str.isalnum, word.text))] or [1.0]
        legibility = min(scores) if self.exact else (min(scores) + 3 * fmean(scores)) / 4
        return 0.0 if self.value is None else round(self.certainty * legibility, 2)


def is_spelled_well(text: str) -> bool:
    """Whether every accented word is a possible syllable. Abbreviations such as HĐND are let through."""
    words = (word.strip('.,;:()“”"-–') for word in text.split())
    return all(
        is_syllable(word) or fold(word) == word.lower().replace("đ", "d") or not word.isalpha() for word in words
    )
