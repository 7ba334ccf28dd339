"""The routes for a learning site: the exam bank, and learners' reports."""

import time
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Query, Response

from etl.core.errors import ThunhanError
from etl.exams import bank, reviewing
from etl.exams.bank_export import FORMATS, export_bank

from .context import BankUser, Running

router = APIRouter(tags=["exam bank"], prefix="/bank")
Record = dict[str, Any]
MAX_REPORTS_A_MINUTE = 600


class TooOftenError(ThunhanError):
    code = "too_often"


@router.get("/exams")
def exams(
    _: BankUser,
    school: str | None = None,
    exam_system: str | None = None,
    year: int | None = None,
    subject: str | None = None,
    after: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> Record:
    """Without their problems, by id. `after` is the last id of the page before."""
    return {
        "results": list(bank.listed(after, limit, school=school, exam_system=exam_system, year=year, subject=subject))
    }


@router.get("/exams/{exam_id}")
def exam(exam_id: int, _: BankUser, version: int | None = None) -> Record:
    """With its published problems. An earlier version may hold a problem that has since been withdrawn."""
    return bank.whole(exam_id, version)


@router.get("/export.{kind}")
def export(
    kind: Literal["jsonl", "html"],
    _: BankUser,
    exam: Annotated[list[int] | None, Query()] = None,
    solutions: bool = True,
) -> Response:
    own_style = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
    return Response(
        export_bank(kind, exam or (), with_solutions=solutions), headers=own_style, media_type=FORMATS[kind]
    )


@router.post("/problems/{problem_id}/reports", status_code=202)
def report(
    problem_id: int, account: BankUser, service: Running, note: Annotated[str, Body(embed=True, max_length=2000)] = ""
) -> Record:
    """A learner says that it is wrong. Send nothing that names the learner."""
    recent = service.reports[account.name]
    if len(recent) >= MAX_REPORTS_A_MINUTE and recent[-MAX_REPORTS_A_MINUTE] > time.monotonic() - 60:
        raise TooOftenError(f"An account may send {MAX_REPORTS_A_MINUTE} reports a minute.")
    service.reports[account.name] = [*recent[1 - MAX_REPORTS_A_MINUTE :], time.monotonic()]
    reviewing.report(problem_id, note)
    return {}
