"""The exam bank. Each change of an exam's published problems is a new version, made in one transaction."""

import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

from etl.core.database import exclusive
from etl.core.errors import NotFoundError
from etl.vietnamese.clock import local_time

from .records import title_of
from .tables import BankExam, BankProblem, Paper, Problem, ProblemReview

Record = dict[str, Any]
_IDENTITY = ("school", "exam_system", "province", "exam", "year", "round", "subject")


def _problem_record(problem: Problem, source_url: str) -> Record:
    names = ("id", "label", "section", "points", "passage", "text", "classification", "solution", "made_by")
    return {name: getattr(problem, name) for name in names} | {
        "source_url": source_url,
        "checked_by_person": bool(problem.decided_by),
    }


def _stage(problems: list[Problem]) -> str:
    statuses = {problem.status for problem in problems}
    if "open" in statuses:
        return "solved" if all(problem.solution for problem in problems) else "problemized"
    return "published" if statuses == {"passed"} else "review"


def publish(paper_id: int) -> None:
    """Bring the bank, and the paper's stage, into line with its problems."""
    with exclusive("papers"):
        paper = Paper.get_by_id(paper_id)
        problems = list(Problem.select().where(Problem.paper == paper, ~Problem.is_key).order_by(Problem.id))
        if problems:
            Paper.update(stage=_stage(problems)).where(Paper.id == paper.id).execute()
        passed = [
            _problem_record(p, paper.file.url) for p in problems if p.status == "passed" and not paper.replaced_by
        ]
        latest = BankExam.select().where(BankExam.paper == paper).order_by(BankExam.version.desc()).first()
        if passed == (_problems_of(latest) if latest and latest.is_current else []):
            return
        BankExam.update(is_current=False).where(BankExam.paper == paper).execute()
        if passed:
            record = {
                "title": title_of(paper),
                "source": "authentic",
                **{name: paper.identity[name] for name in _IDENTITY},
            }
            record |= {
                "source_url": paper.file.url,
                "sha256": paper.file.sha256,
                "fetched_at": local_time(paper.file.fetched_at),
            }
            record |= {"problems_in_paper": len(problems), "problems_published": len(passed)}
            exam = BankExam.create(
                paper=paper, version=latest.version + 1 if latest else 1, is_current=True, record=record
            )
            BankProblem.insert_many([{"exam": exam.id, "problem": p["id"], "record": p} for p in passed]).execute()


def retire(paper: Paper) -> None:
    """A newer version of the paper has taken its place."""
    publish(paper.id)
    its_own = ProblemReview.problem.in_(Problem.select(Problem.id).where(Problem.paper == paper))
    ProblemReview.update(closed_at=time.time()).where(its_own, ProblemReview.closed_at.is_null()).execute()


def _problems_of(exam: BankExam) -> list[Record]:
    return [row.record for row in BankProblem.select().where(BankProblem.exam == exam).order_by(BankProblem.problem)]


def _summary(exam: BankExam) -> Record:
    return {"id": exam.paper_id, "version": exam.version, "published_at": local_time(exam.published_at), **exam.record}


def listed(after: int = 0, limit: int | None = None, **wanted: object) -> Iterator[Record]:
    """The current exams, without their problems."""
    current = BankExam.select().where(BankExam.is_current, BankExam.paper > after).order_by(BankExam.paper)
    fitting = (exam for exam in current if all(value in (None, exam.record[name]) for name, value in wanted.items()))
    return map(_summary, islice(fitting, limit))


def whole(paper_id: int, version: int | None = None) -> Record:
    which = BankExam.is_current if version is None else BankExam.version == version
    exam = (
        BankExam.get_or_none(BankExam.paper == paper_id, which)
        if max(abs(paper_id), abs(version or 0)) < 2**31
        else None
    )
    if exam is None:
        raise NotFoundError(f"The bank has no exam {paper_id}" + (f" of version {version}." if version else "."))
    return _summary(exam) | {"problems": _problems_of(exam)}
