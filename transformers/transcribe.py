"""The step `transcribe`."""

import re
from typing import ClassVar

from pydantic import Field

from etl.ai.gateway import Gateway, Question, Reply
from etl.core.plugins import Work
from etl.exams.asking import ProblemStep, ask, pictures_of
from etl.exams.tables import Problem, Verdict
from etl.vietnamese.text import fold

from .prompts import prompt


class _Transcript(Reply):
    passage: str = Field(max_length=12_000)
    statement: str = Field(max_length=12_000)
    figure: str = Field(max_length=2000)
    complete: bool


def _has_same_words(transcript: str, read: str) -> bool:
    """Local reading spoils formulas, but not most of the words between them."""
    new, old = (set(re.findall(r"(?<![\\a-z])[a-z]{3,}", fold(text))) for text in (transcript, read))
    return len(new & old) >= 0.7 * len(old) and len(new) <= 2 * len(old) + 8 and bool(transcript.strip())


class Transcribe(ProblemStep):
    """Has a vision model copy a problem from its strip of the page into LaTeX, and describe its figure."""

    needs_vision: ClassVar[bool] = True

    def work_on(self, work: Work, gateway: Gateway, problem: Problem) -> None:
        if (
            not problem.unread
            or "transcription" in problem.made_by
            or not (jpegs := pictures_of(work, gateway, problem))
        ):
            return
        made = ask(gateway, Question(prompt("transcribe.v1"), _Transcript, {"label": problem.label}, jpegs, 3000))
        passage, statement, figure = (made.pop(name, "").strip() for name in ("passage", "statement", "figure"))
        made["accepted"] = made.pop("complete", False) and _has_same_words(
            f"{passage} {statement}", f"{problem.passage} {problem.text}"
        )
        problem.made_by = problem.made_by | {"transcription": made}
        if made["accepted"]:
            problem.text = statement + (f"\n(Mô tả hình: {figure})" if figure else "")
            problem.passage, problem.unread = passage, []
            problem.solution = problem.answers = None  # of a statement that was read worse
            with work.transaction():
                Verdict.delete().where(Verdict.problem == problem).execute()
