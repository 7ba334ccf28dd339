"""The step `render`."""

from collections.abc import Iterator
from contextlib import closing
from typing import ClassVar

from pydantic import Field

from etl.core.plugins import Step, Values, Work
from etl.reading.page import Page
from etl.reading.values import BATCH, FILE, PAGES, PLAN, SCANS, Scan, pages_so_far


class Render(Step):
    """Makes a picture of each page that has no text yet. A page that cannot be drawn is marked, and the rest go on."""

    dpi: int = Field(300, ge=72, le=600)
    """The highest resolution. A coarser scan keeps its own."""

    kinds: ClassVar[frozenset[str]] = frozenset({"pdf", "jpeg", "png", "tiff", "webp"})
    needs: ClassVar[Values] = (FILE,)
    wants: ClassVar[Values] = (PLAN, BATCH, PAGES)
    gives: ClassVar[Values] = (SCANS,)

    def run(self, work: Work) -> None:
        file, pages = work[FILE], pages_so_far(work)
        if file.kind not in self.kinds:
            work[SCANS] = map(Scan, pages)
        else:
            work[SCANS] = (self._from_pdf if file.kind == "pdf" else self._from_frames)(file.read(work.home), pages)

    def _from_pdf(self, data: bytes, pages: Iterator[Page]) -> Iterator[Scan]:
        from pypdfium2 import PdfiumError

        from etl.files.pdf import open_pdf
        from etl.files.pdf_overlay import read_overlay
        from etl.imaging.page_pictures import pdf_picture

        for page in pages:
            scan = Scan(page)
            if page.engine is None:
                try:
                    # Opened anew for each page, because PDFium keeps every picture's bytes until it is closed.
                    with open_pdf(data) as document, closing(document[page.number - 1]) as sheet:
                        scan.picture = pdf_picture(sheet, self.dpi)
                        overlay = read_overlay(document, page.number - 1, sheet)
                        scan.overlay, page.notes = overlay.lines, overlay.notes
                except (PdfiumError, ValueError, ZeroDivisionError) as error:
                    page.error = f"The page could not be drawn: {error}"
            yield scan

    def _from_frames(self, data: bytes, pages: Iterator[Page]) -> Iterator[Scan]:
        from etl.imaging.page_pictures import frame_picture

        for page in pages:
            scan = Scan(page)
            try:
                scan.picture = frame_picture(data, page.number, self.dpi) if page.engine is None else None
            except (OSError, ValueError) as error:
                page.error = f"The page could not be drawn: {error}"
            yield scan
