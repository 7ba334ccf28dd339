"""The step `refine`."""

from difflib import SequenceMatcher
from typing import ClassVar

from pydantic import Field
from rapidfuzz.distance import Levenshtein

from etl.ai.gateway import Question, Reply
from etl.ai.step import ModelStep
from etl.core.plugins import Values, Work
from etl.documents import lifecycle, page_store
from etl.documents.tables import StoredPage
from etl.documents.values import DOCUMENT, REFINEMENTS, Refinement
from etl.reading.page import Line
from etl.reading.values import BATCH, PLAN
from etl.vietnamese.syllables import is_syllable
from etl.vietnamese.text import clean, fold

from .prompts import prompt

_MOST_LINES = 25
_PUNCTUATION = ".,;:!?()“”\"'"


class _Line(Reply):
    number: int
    text: str = Field(max_length=300)


class _Lines(Reply):
    lines: list[_Line] = Field(max_length=_MOST_LINES)


def _is_correction(old: str, new: str) -> bool:
    """Whether `new` is the same word with a misreading put right. Numbers and codes are no words."""
    was, now = old.strip(_PUNCTUATION), new.strip(_PUNCTUATION)
    if not (was.isalpha() and is_syllable(now)) or old.replace(was, now) != new:
        return False
    if not is_syllable(was):
        return not (was.isascii() and was.isupper()) and Levenshtein.distance(fold(was), fold(now)) <= 1
    # Weak models drop accents, so a syllable may change them but not lose them.
    return (
        fold(was) == fold(now)
        and was[0].isupper() == now[0].isupper()
        and was.isupper() == now.isupper()
        and not now.isascii()
    )


def refined(line: Line, proposal: str, doubtful_below: float) -> tuple[str, int] | None:
    """The line with the proposed corrections of its doubtful words, and their number. None for a rewrite."""
    words, proposed = line.text.split(" "), clean(proposal).split()
    if SequenceMatcher(None, fold(line.text).split(), fold(" ".join(proposed)).split(), autojunk=False).ratio() < 0.7:
        return None
    edits = 0
    for _, start, end, other_start, other_end in SequenceMatcher(None, words, proposed, autojunk=False).get_opcodes():
        for index, new in zip(range(start, end), proposed[other_start:other_end], strict=False):
            same_place = end - start == other_end - other_start and new != words[index]
            if same_place and line.words[index].confidence < doubtful_below and _is_correction(words[index], new):
                words[index], edits = new, edits + 1
    return " ".join(words), edits


class Refine(ModelStep):
    """Has a model correct the doubtful words of OCR pages. Numbers never change, and a rewrite is refused."""

    doubtful_below: float = Field(0.9, ge=0, le=1)
    """Only a word under this confidence may be changed."""

    needs: ClassVar[Values] = (DOCUMENT,)
    wants: ClassVar[Values] = (PLAN, BATCH)
    gives: ClassVar[Values] = (REFINEMENTS,)

    def run(self, work: Work) -> None:
        pages = StoredPage.select().where(
            StoredPage.document == lifecycle.find(work[DOCUMENT]).serial, StoredPage.from_ocr
        )
        batch = work.get(BATCH)
        chosen = pages.where(StoredPage.number.in_(batch)) if batch else pages
        work[REFINEMENTS] = filter(None, (self._refine(stored, work) for stored in list(chosen)))

    def _refine(self, stored: StoredPage, work: Work) -> Refinement | None:
        lines = page_store.to_page(stored).lines
        doubts = {
            index: min((w.confidence for w in line.words if w.text.strip(_PUNCTUATION).isalpha()), default=1)
            for index, line in enumerate(lines)
        }
        asked = sorted(
            sorted((i for i in doubts if doubts[i] < self.doubtful_below), key=doubts.__getitem__)[:_MOST_LINES]
        )
        if not (gateway := self.gateway(work)) or not asked or stored.corrected_text is not None:
            return None
        data = {"lines": [{"number": index + 1, "text": lines[index].text} for index in asked]}
        room = 100 + sum(len(lines[index].text) + 15 for index in asked)
        reply, made = gateway.ask(Question(prompt("refine.v1"), _Lines, data, max_tokens=room))
        texts, edits, refused = [line.text for line in lines], 0, 0
        for index, proposal in {line.number - 1: line.text for line in reply.lines}.items():
            if index in asked and (result := refined(lines[index], proposal, self.doubtful_below)):
                texts[index], edits = result[0], edits + result[1]
            else:
                refused += 1
        return Refinement(stored.number, stored.raw_text, "\n".join(texts), edits, refused, made)
