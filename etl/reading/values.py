"""The values that reading steps hand on, and the contracts of readers and OCR engines."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Literal

from etl.core import registry
from etl.core.plugins import Step, Value, Values, Work
from etl.files.source_file import SourceFile

from .page import Box, Line, Page

if TYPE_CHECKING:
    from etl.imaging.picture import Picture


@dataclass
class Scan:
    """A page on its way to OCR. One that needs none, or could not be drawn, has no picture."""

    page: Page
    picture: "Picture | None" = None
    overlay: list[Line] = field(default_factory=list)  # typed onto the scan afterwards, by e-office software


@dataclass(frozen=True)
class ReadingPlan:
    ocr: Literal["key_pages", "all", "none"] = "key_pages"
    already_read: frozenset[int] = frozenset()
    afresh: bool = False  # past any cache


FILE = Value("file", SourceFile)
PLAN = Value("plan", ReadingPlan)
BATCH = Value("page_batch", list[int])
PAGES: Value[Iterator[Page]] = Value("pages")
SCANS: Value[Iterator[Scan]] = Value("scans")


def pages_so_far(work: Work) -> Iterator[Page]:
    """The pages from earlier steps. Before any, this job's pages, all unread."""
    numbers, done = (
        work.get(BATCH) or range(1, (work[FILE].page_count or 1) + 1),
        (work.get(PLAN) or ReadingPlan()).already_read,
    )
    return work.get(PAGES) or (Page(number) for number in numbers if number not in done)


class Reader(Step):
    """A step that reads some kinds of file. Intake queues a file only if a reader in its pipeline takes its kind."""

    kinds: ClassVar[frozenset[str]]
    needs: ClassVar[Values] = (FILE,)
    wants: ClassVar[Values] = (PLAN, BATCH, PAGES)
    gives: ClassVar[Values] = (PAGES,)

    def run(self, work: Work) -> None:
        pages, file = pages_so_far(work), work[FILE]
        work[PAGES] = self.read(file.read(work.home), file.kind, pages) if file.kind in self.kinds else pages

    @abstractmethod
    def read(self, data: bytes, kind: str, pages: Iterator[Page]) -> Iterator[Page]:
        """Yield a page for each of `pages`: a new one with its text, or the same one if it cannot be read."""


@dataclass
class Reading:
    """What an OCR engine saw. Lines may come in any order."""

    lines: list[Line]
    notes: list[Line] = field(default_factory=list)
    cells: list[Box] = field(default_factory=list)  # of ruled tables
    scraps: int = 0  # letters that were seen but dropped as illegible


class OcrEngine(ABC):
    """Found through the entry points `thunhan.ocr_engines`. One is made for each process, and kept."""

    writes_temporary_files: ClassVar[bool] = False

    @abstractmethod
    def check(self) -> str:
        """Say what is installed, or raise `UnreachableError` saying what is missing."""

    @abstractmethod
    def read(self, picture: "Picture", timeout: float) -> Reading:
        """Read an upright, straight page. Raises TimeoutError after `timeout` seconds."""


@cache
def ocr_engine(name: str) -> OcrEngine:
    engine: OcrEngine = registry.load("ocr_engines", name)()
    return engine
