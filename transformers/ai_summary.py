"""The step `ai_summary`."""

import re
from itertools import pairwise
from typing import ClassVar

from pydantic import Field

from etl.ai.gateway import Question, Reply
from etl.ai.step import ModelStep
from etl.core import events
from etl.core.plugins import Values, Work
from etl.documents import lifecycle
from etl.documents.values import DOCUMENT, PERSON, SUMMARY, TEXT, Summary
from etl.reading.values import PLAN
from etl.vietnamese.text import clean, exact_terms

from .prompts import prompt


class _Summary(Reply):
    summary: str = Field(max_length=900)


def objection_to(summary: str, text: str) -> str | None:
    """Why a summary cannot be of this text, if it cannot."""
    words, source = exact_terms(summary).split(), exact_terms(text).split()
    pairs = list(pairwise(words))
    if len(words) < 8 or len(set(pairs)) < 0.7 * len(pairs):
        return "too short, or repeats itself"
    if not set(re.findall(r"[1-9]\d*", summary)) <= set(re.findall(r"[1-9]\d*", text)):
        return "has a number that the text lacks"
    if re.search(r"://|www\.|@", summary):
        return "has an address"
    if len(set(pairs) & set(pairwise(source))) < 0.4 * len(set(pairs)):
        return "is about something else"
    return None


class AiSummary(ModelStep):
    """Has a model summarise the opening pages. A summary that the text does not bear out is dropped."""

    needs: ClassVar[Values] = (DOCUMENT, TEXT)
    wants: ClassVar[Values] = (PLAN,)
    gives: ClassVar[Values] = (SUMMARY,)

    def run(self, work: Work) -> None:
        text, document = (
            "\n".join(page.text for page in work[TEXT].opening_pages).strip(),
            lifecycle.find(work[DOCUMENT]),
        )
        if not (gateway := self.gateway(work)) or not text or document.summary_by == PERSON:
            return
        reply, made = gateway.ask(Question(prompt("summary.v1"), _Summary, {"text": text}))
        summary = " ".join(clean(reply.summary).split())
        if objection := objection_to(summary, text[: gateway.model.max_characters]):
            events.log("ai.summary.dropped", document=document.id, reason=objection)
        else:
            work[SUMMARY] = Summary(summary, "model", made)
