"""The step `read_key`."""

import re
from typing import ClassVar

from pydantic import Field

from etl.ai.gateway import Gateway, Question, Reply
from etl.core.plugins import Values, Work
from etl.exams.asking import FinalAnswer, ProblemStep, ask, pictures_of
from etl.exams.tables import Problem
from etl.exams.values import KEY_ENTRY

from .prompts import prompt


class _KeyAnswers(Reply):
    answers: list[FinalAnswer] = Field(max_length=12)


class ReadKey(ProblemStep):
    """Takes the final answers out of an official key's entry, for the gate to compare."""

    needs: ClassVar[Values] = (KEY_ENTRY,)

    def work_on(self, work: Work, gateway: Gateway, problem: Problem) -> None:
        problem.status = "passed"
        if re.fullmatch(r"[A-D]\.?", problem.text):
            problem.answers = {"answers": [{"part": "", "answer": problem.text[0]}]}
            return
        jpegs = pictures_of(work, gateway, problem)
        made = ask(
            gateway,
            Question(prompt("read_key.v1"), _KeyAnswers, {"label": problem.label, "key": problem.text}, jpegs, 800),
        )
        digits = set(re.findall(r"\d+", problem.text))
        if not jpegs and any(
            not digits.issuperset(re.findall(r"\d+", final["answer"])) for final in made.get("answers", ())
        ):
            made = made | {"answers": [], "error": "It named numbers that the key does not have."}
        problem.answers = made
