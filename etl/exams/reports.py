"""What the crawler's process tells its job."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Found:
    site: str
    url: str
    pieces: list[bytes]  # a file, a page's text, or the pictures of one paper
    download_urls: list[str]
    hints: str
    title: str = ""
    is_series: bool = False
    cells: frozenset[str] = frozenset()  # that its link named


@dataclass(frozen=True)
class Barred:
    """A promising link that may not be followed."""

    site: str
    url: str
    reason: str
    cells: frozenset[str]


@dataclass(frozen=True)
class Dead:
    url: str


@dataclass(frozen=True)
class Progress:
    site: str
    stats: dict[str, Any]
    ended: bool


Report = Found | Barred | Dead | Progress
