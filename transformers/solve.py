"""The steps `solve` and `solve_blind`. Neither is ever shown a key, or anyone's solution."""

from pydantic import Field

from etl.ai.gateway import Gateway, Question, Reply
from etl.core.plugins import Work
from etl.exams.asking import FinalAnswer, ProblemStep, ask, pictures_of, statement_of
from etl.exams.tables import Problem

from .prompts import prompt

_FAMILIES = {"toan": "maths", "tin": "programming", "ly": "science", "hoa": "science", "sinh": "science"}
_FAMILIES |= dict.fromkeys(("van", "su", "dia"), "essay")


class _Solution(Reply):
    approach: str = Field(max_length=3000)
    solution: str = Field(max_length=20_000)
    answers: list[FinalAnswer] = Field(max_length=12)
    hint: str = Field(max_length=1000)


class _Attempt(Reply):
    working: str = Field(max_length=20_000)
    answers: list[FinalAnswer] = Field(max_length=12)


class Solve(ProblemStep):
    """Solves a problem in three tiers: a hint, the approach, and the full solution with its final answers."""

    def work_on(self, work: Work, gateway: Gateway, problem: Problem) -> None:
        if problem.solution is None:
            family = _FAMILIES.get(problem.paper.identity["subject"], "language")
            data = statement_of(problem) | (
                {"attempt": problem.attempt, "remarks": problem.remarks} if problem.attempt > 1 else {}
            )
            problem.solution = ask(
                gateway,
                Question(prompt(f"solve_{family}.v1"), _Solution, data, pictures_of(work, gateway, problem), 4000),
            )


class SolveBlind(ProblemStep):
    """The evaluator who solves a problem without seeing its solution. The gate compares their final answers."""

    def work_on(self, work: Work, gateway: Gateway, problem: Problem) -> None:
        if problem.answers is None:
            question = Question(
                prompt("solve_blind.v1"), _Attempt, statement_of(problem), pictures_of(work, gateway, problem), 4000
            )
            problem.answers = ask(gateway, question)
