"""The step `summary`."""

import math
import re
from collections import Counter
from itertools import pairwise
from typing import ClassVar

from pydantic import Field

from etl.core.plugins import Step, Values, Work
from etl.documents.values import FIELDS, SUMMARY, TEXT, DocumentText
from etl.documents.values import Summary as Result
from etl.reading import landmarks
from etl.reading.page import Zone
from etl.vietnamese.text import fold

_MAX_LINES = 400
_NEW_PARAGRAPH = re.compile(r"(?:[-–+•*]|\d{1,2}(?:\.\d+)*[.)]|[a-zđ]\)|[IVX]+\.|Điều \d+\.)\s")
_SENTENCE_END = re.compile(r"(?<=[a-zà-ỹ\d)]{2}[.!?])\s+(?=[A-ZĐÀ-Ỹ])")
_FORMALITY = re.compile(r"^(?:can cu|theo de nghi|xet |kinh gui|noi nhan)|chiu trach nhiem thi hanh|co hieu luc")
_ACTION = re.compile(r"\b(?:de nghi|yeu cau|giao|thong bao|ban hanh|phe duyet|quy dinh|kinh moi|bai bo|sua doi)\b")


def _sentences(text: DocumentText) -> list[str]:
    lines = [line.text for page in text.opening_pages for line in page.lines if line.zone is Zone.BODY][:_MAX_LINES]
    paragraphs, ended = [], True
    for line in lines:
        heading = landmarks.is_capitals(line) or line.isdigit()
        if heading or landmarks.GREETING.match(fold(line[:20])):
            ended = ended or not line.isdigit()
        elif ended or _NEW_PARAGRAPH.match(line) or line.startswith("Căn cứ"):
            paragraphs.append(line[:5000])
            ended = line.endswith((".", ";", ":", "!", "?"))
        else:
            paragraphs[-1] += " " + line[:5000]
            ended = line.endswith((".", ";", ":", "!", "?"))
    bare = (_NEW_PARAGRAPH.sub("", p, 1) if _NEW_PARAGRAPH.match(p) else p for p in paragraphs)
    return [sentence.removesuffix("/.") for paragraph in bare for sentence in _SENTENCE_END.split(paragraph)]


def _word_pairs(text: str) -> set[tuple[str, str]]:
    """Most Vietnamese words are two syllables."""
    return set(pairwise(re.findall(r"\w+", text.lower())))


class Summary(Step):
    """Picks the sentences that say most about the subject, leaving out legal grounds and other formalities."""

    max_characters: int = Field(600, ge=50)
    """The summary's greatest length."""

    needs: ClassVar[Values] = (TEXT,)
    wants: ClassVar[Values] = (FIELDS,)
    gives: ClassVar[Values] = (SUMMARY,)

    def run(self, work: Work) -> None:
        subject = (work.get(FIELDS) or {}).get("subject")
        work[SUMMARY] = Result(self.summarise(work[TEXT], (subject and subject.value) or ""), "extractive")

    def summarise(self, text: DocumentText, subject: str) -> str:
        every = list(dict.fromkeys(_sentences(text)))
        sentences = [
            s for s in every if s.count(" ") >= 7 and s not in subject and not _FORMALITY.search(fold(s))
        ] or every
        pairs, topic = [_word_pairs(sentence) for sentence in sentences], _word_pairs(subject)
        frequency = Counter(pair for found in pairs for pair in found)

        weights = {pair: math.log(count) + 2 * (pair in topic) for pair, count in frequency.items()}

        def worth(index: int) -> float:
            shared = sum(map(weights.__getitem__, pairs[index]))
            acts = bool(_ACTION.search(fold(sentences[index])))
            return (1 + shared / math.sqrt(len(pairs[index]) + 5)) * (1 + acts / 2) / (1 + index / 8)

        chosen: list[int] = []
        room = self.max_characters
        for index in sorted(range(len(sentences)), key=worth, reverse=True):
            fits = len(chosen) < 3 and len(sentences[index]) < room
            if not chosen or (fits and all(len(pairs[index] & pairs[o]) <= 0.6 * len(pairs[index]) for o in chosen)):
                chosen.append(index)
                room -= len(sentences[index]) + 1
        summary = " ".join(sentences[index] for index in sorted(chosen))
        return summary if room >= -1 else summary[: self.max_characters - 1].rsplit(" ", 1)[0] + "…"
