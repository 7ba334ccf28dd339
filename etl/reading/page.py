"""A page as it has been read."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from operator import sub
from typing import NamedTuple

_PLACE = struct.Struct("<5e")


class Box(NamedTuple):
    """A rectangle in fractions of the upright page's width and height, from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def middle_x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle_y(self) -> float:
        return (self.top + self.bottom) / 2

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def holds(self, other: "Box") -> bool:
        """Whether the middle of `other` is inside."""
        return self.left <= other.middle_x <= self.right and self.top <= other.middle_y <= self.bottom


def enclose(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Word(NamedTuple):
    text: str
    box: Box
    confidence: float = 1.0


class Region(NamedTuple):
    kind: str  # printed, handwritten or stamp
    box: Box


class Zone(StrEnum):
    HEAD_LEFT = "head_left"  # issuer, number, a letter's subject
    HEAD_RIGHT = "head_right"  # motto, place and date
    BODY = "body"
    RECIPIENTS = "recipients"  # "Nơi nhận"
    SIGNATURE = "signature"


@dataclass(eq=False)
class Line:
    """Its text is its words joined by single spaces. A line from a file without pages has no words or box."""

    text: str
    box: Box | None = None
    # Each word's box and confidence, as five 16-bit floats. Most words are only stored, and never need objects.
    places: bytes = b""
    zone: Zone = Zone.BODY
    weight: float = 0  # stroke thickness against letter height, where it was measured: bold is higher

    @classmethod
    def of(cls, words: list[Word], weight: float = 0) -> "Line":
        places = b"".join([_PLACE.pack(*word.box, word.confidence) for word in words])
        line = cls(
            " ".join([word.text for word in words]), enclose([word.box for word in words]), places, weight=weight
        )
        line.words = words
        return line

    @cached_property
    def words(self) -> list[Word]:
        places = _PLACE.iter_unpack(self.places)
        return [
            Word(text, Box(*place[:4]), place[4]) for text, place in zip(self.text.split(" "), places, strict=False)
        ]

    def gaps(self) -> list[float]:
        """The space after each word but the last."""
        numbers = struct.unpack(f"<{len(self.places) // 2}e", self.places)
        return list(map(sub, numbers[5::5], numbers[2::5]))

    def words_in(self, start: int, end: int) -> list[Word]:
        """The words that `text[start:end]` touches."""
        return self.words[self.text.count(" ", 0, start + 1) : self.text.count(" ", 0, max(start, end - 1)) + 1]


@dataclass(slots=True)
class Page:
    number: int
    engine: str | None = None  # None until it has been read
    lines: list[Line] = field(default_factory=list)  # in reading order
    notes: list[Line] = field(default_factory=list)  # stamps, signature notes and other marks beside the text
    confidence: float = 1.0
    from_ocr: bool = False
    turn: int = 0  # degrees clockwise that set it upright
    skew: float = 0  # degrees anticlockwise that then set it straight
    low_confidence: float = 0  # a word under this is doubtful
    error: str | None = None
    drawings: list[Box] = field(default_factory=list)  # where the reader was asked to note them

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)
