"""The step `handwriting`."""

from typing import ClassVar

from pydantic import Field

from etl.ai.gateway import Question, Reply
from etl.ai.step import ModelStep
from etl.core.plugins import Values, Work
from etl.documents import lifecycle, page_store
from etl.documents.tables import StoredPage
from etl.documents.values import DOCUMENT, HANDWRITING, HandwrittenNote
from etl.reading.values import FILE, PLAN
from etl.vietnamese.text import clean, exact_terms

from .prompts import prompt


class _Note(Reply):
    text: str = Field(max_length=500)
    confidence: float


class _Notes(Reply):
    notes: list[_Note] = Field(max_length=10)


class Handwriting(ModelStep):
    """Has a vision model read handwritten remarks (bút phê) on scanned pages, as suggestions for a clerk."""

    pages: int = Field(2, ge=1)
    """How many pages to look at, from the first."""
    max_confidence: float = Field(0.7, ge=0, le=1)
    """The model's own confidence is capped at this."""

    needs_vision: ClassVar[bool] = True
    needs: ClassVar[Values] = (DOCUMENT, FILE)
    wants: ClassVar[Values] = (PLAN,)
    gives: ClassVar[Values] = (HANDWRITING,)

    def run(self, work: Work) -> None:
        from etl.imaging.page_pictures import upright_picture

        gateway, file, notes = self.gateway(work), work[FILE], []
        scans = StoredPage.select().where(
            StoredPage.document == lifecycle.find(work[DOCUMENT]).serial, StoredPage.from_ocr
        )
        for stored in list(scans.where(StoredPage.number <= self.pages)) if gateway else []:
            assert gateway is not None
            picture = upright_picture(file.read(work.home), file.kind, page_store.to_page(stored), 130).jpeg()
            reply, made = gateway.ask(Question(prompt("handwriting.v1"), _Notes, {"page": stored.number}, [picture]))
            for note in reply.notes:
                text = " ".join(clean(note.text).split())
                if exact_terms(text) not in exact_terms(stored.raw_text):  # else it is print, or empty
                    notes.append(
                        HandwrittenNote(stored.number, text, max(0, min(self.max_confidence, note.confidence)), made)
                    )
        work[HANDWRITING] = notes
