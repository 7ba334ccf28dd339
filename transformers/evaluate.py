"""The steps `evaluate` and `try_evaluators`."""

from typing import ClassVar, Literal

from pydantic import Field

from etl.ai.gateway import Gateway, Question, Reply
from etl.core.plugins import Step, Values, Work
from etl.exams.asking import ProblemStep, ask, pictures_of, statement_of
from etl.exams.tables import Problem, Verdict
from etl.exams.values import FIT, PAPER

from .prompts import prompt

# A model that passes this solution, which takes 15 for a prime, is no judge.
_TRIAL = {
    "subject": "Toán",
    "passage": "",
    "statement": "Tìm tất cả các số tự nhiên $n$ để $n^2 + 4n + 3$ là số nguyên tố.",
    "parts": [],
    "hint": "Phân tích biểu thức thành nhân tử.",
    "approach": "Một tích là số nguyên tố thì phải có một thừa số bằng 1.",
    "solution": "Ta có $n^2 + 4n + 3 = (n + 1)(n + 3)$. Thử $n = 2$ được $15$, là số nguyên tố. Vậy $n = 2$.",
    "answers": [{"part": "", "answer": "$n = 2$"}],
}


class _Verdict(Reply):
    remarks: str = Field(max_length=3000)
    statement_faithful: int = Field(ge=0, le=10)
    answer_right: int = Field(ge=0, le=10)
    reasoning_complete: int = Field(ge=0, le=10)
    fit_for_grade_9: int = Field(ge=0, le=10)
    unsafe: bool


class _VerdictWithKey(_Verdict):
    follows_key: bool


class Evaluate(ProblemStep):
    """Scores a solution on the rubric, and says whether it is unsafe for children. None sees another's word."""

    role: Literal["examiner", "sceptic", "teacher"]
    """Each has its own prompt. Only the examiner sees the official key."""

    def work_on(self, work: Work, gateway: Gateway, problem: Problem) -> None:
        from etl.exams.keys import key_entries

        key = key_entries(problem.paper).get(problem.id) if self.role == "examiner" else None
        earlier = Verdict.get_or_none(problem=problem, role=self.role)
        if (
            not problem.solution
            or "error" in problem.solution
            or (earlier and earlier.content["key"] == (key and key.id))
        ):
            return
        data = statement_of(problem) | {
            name: problem.solution[name] for name in ("hint", "approach", "solution", "answers")
        }
        data |= {"official_key": key.text} if key else {}
        own, jpegs = prompt(f"evaluate_{self.role}.v1"), pictures_of(work, gateway, problem)
        verdict = ask(gateway, Question(own, _VerdictWithKey if key else _Verdict, data, jpegs, 1500))
        verdict["key"] = key and key.id
        with work.transaction():
            Verdict.delete().where(Verdict.problem == problem, Verdict.role == self.role).execute()
            Verdict.create(problem=problem, role=self.role, content=verdict)


class TryEvaluators(Step):
    """Gives each evaluator a solution that is known to be wrong. Unless all reject it, the gate passes nothing."""

    needs: ClassVar[Values] = (PAPER,)
    gives: ClassVar[Values] = (FIT,)

    def run(self, work: Work) -> None:
        work[FIT] = [
            str(step.role)
            for step in work.home.setup.pipeline(work.pipeline).steps()
            if isinstance(step, Evaluate)
            and (gateway := step.gateway(work))
            and ask(gateway, Question(prompt(f"evaluate_{step.role}.v1"), _Verdict, _TRIAL, (), 1500)).get(
                "answer_right", 10
            )
            < 5
        ]
