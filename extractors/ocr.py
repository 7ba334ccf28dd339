"""The step `ocr`."""

from statistics import fmean
from typing import Any, ClassVar

from pydantic import Field, field_validator

from etl.core import registry
from etl.core.home import Home
from etl.core.plugins import Step, Values, Work
from etl.core.yaml_file import suggest
from etl.reading.page import Line, Page
from etl.reading.values import PAGES, SCANS, Reading, Scan, ocr_engine

_MAYBE_UPSIDE_DOWN = 0.45  # a page with a smaller share of sure letters is tried the other way up


def _list_engines(schema: dict[str, Any]) -> None:
    schema["enum"] = list(registry.installed("ocr_engines"))


def _confidence(lines: list[Line]) -> float:
    return fmean([word.confidence for line in lines for word in line.words] or [1.0])


def _letters(reading: Reading) -> int:
    return reading.scraps + sum(len(word.text) for line in reading.lines for word in line.words)


def _sure_letters(reading: Reading) -> int:
    return sum(len(word.text) for line in reading.lines for word in line.words if word.confidence > 0.8)


class Ocr(Step):
    """Reads each picture, giving every word a box and a confidence."""

    engine: str = Field("viet", json_schema_extra=_list_engines)
    """`viet`, `tesseract`, or an engine from another package."""
    low_confidence: float = Field(0.70, ge=0, le=1)
    """A word under this is marked as doubtful."""
    timeout_seconds: float = Field(120, gt=0)
    """A page that takes longer is marked, and the rest go on."""

    needs: ClassVar[Values] = (SCANS,)
    gives: ClassVar[Values] = (PAGES,)

    @field_validator("engine")
    @classmethod
    def _installed(cls, name: str) -> str:
        if name not in (engines := registry.installed("ocr_engines")):
            raise ValueError("unknown OCR engine" + suggest(name, engines))
        return name

    def leaves_on_disk(self) -> str | None:
        # Loading our own engine to ask it would slow every command down.
        if self.engine != "viet" and registry.load("ocr_engines", self.engine).writes_temporary_files:
            return f"writes temporary files with the engine {self.engine!r}"
        return None

    def check(self, home: Home) -> str:
        return ocr_engine(self.engine).check()

    def run(self, work: Work) -> None:
        work[PAGES] = (self._read(scan, work) for scan in work[SCANS])

    def _read(self, scan: Scan, work: Work) -> Page:
        from etl.reading.layout import arrange
        from etl.reading.motto import restore_motto

        page, picture = scan.page, scan.picture
        if picture is None:
            return page
        engine = ocr_engine(self.engine)
        try:
            work.progress(quiet_for=self.timeout_seconds)
            reading = engine.read(picture, self.timeout_seconds)
            if _sure_letters(reading) < _MAYBE_UPSIDE_DOWN * _letters(reading):
                work.progress(quiet_for=self.timeout_seconds)
                turned = engine.read(picture.turned(180), self.timeout_seconds)
                if _sure_letters(turned) > _sure_letters(reading):
                    reading, page.turn = turned, (page.turn + 180) % 360
        except TimeoutError:
            page.error = f"OCR took over {self.timeout_seconds:g} s."
            return page
        page.engine, page.from_ocr, page.low_confidence = self.engine, True, self.low_confidence
        page.confidence = _confidence(reading.lines)
        in_place = page.turn == 0 and abs(page.skew) < 2  # the overlay's places are those of the page as it came
        page.lines = arrange(reading.lines + scan.overlay * in_place, picture.aspect, reading.cells)
        restore_motto(page.lines)
        page.notes += reading.notes + scan.overlay * (not in_place)
        return page
