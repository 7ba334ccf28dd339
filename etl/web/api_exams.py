"""The owner's routes: coverage, crawls, papers and review."""

import sys
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request, Response
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from etl.ai import ledger
from etl.core.errors import BadInputError, NotFoundError
from etl.core.runner import troubled_jobs
from etl.core.tables import Job, Run
from etl.exams import coverage, files, measuring, records, reviewing, starting
from etl.exams.config import load_targets
from etl.exams.tables import Paper, PaperFile
from etl.exams.values import PIPELINE
from etl.files.limits import CHECK_SECONDS
from etl.vietnamese.text import clean

from .context import Owner, Running

router = APIRouter(tags=["exam acquisition"])
Record = dict[str, Any]
Text = Annotated[str | None, Body(max_length=30_000)]
Note = Annotated[str, Body(max_length=2000, embed=True)]
Checked = Annotated[bool, Body()]
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}


class _InMemoryParser(MultiPartParser):
    spool_max_size = sys.maxsize  # the guard limits the request's size


def _multipart(**fields: Record) -> Record:
    return {"requestBody": {"content": {"multipart/form-data": {"schema": {"type": "object", "properties": fields}}}}}


async def _uploaded(request: Request) -> tuple[str, list[bytes], str]:
    """The first file's name, each file's bytes, and `source_url`."""
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        return "", [], ""
    try:
        form = await _InMemoryParser(request.headers, request.stream(), max_files=files.MAX_PAGES, max_fields=5).parse()
    except MultiPartException as error:
        raise BadInputError(error.message) from error
    sent = [part for part in form.getlist("file") if isinstance(part, UploadFile)]
    return (
        clean(sent[0].filename or "") if sent else "",
        [part.file.read() for part in sent],
        str(form.get("source_url", "")).strip(),
    )


@router.get("/coverage")
def cells(_: Owner, service: Running, target: str | None = None) -> Response:
    return JSONResponse(
        {"results": coverage.coverage(service.home, load_targets(service.home, [target] if target else []))}
    )


@router.get("/crawls")
def crawls(_: Owner) -> Record:
    """The last 20, and the jobs that failed or wait for a service."""
    troubled = (
        troubled_jobs().join(Run).where(Run.pipeline.in_([PIPELINE, "schools"])).order_by(Job.id.desc()).limit(20)
    )
    return {"results": records.crawl_records(), "faults": [f"{job.stage}: {job.error_message}" for job in troubled]}


@router.post("/crawls", status_code=202)
def start_crawl(
    _: Owner, service: Running, target: Annotated[str | None, Body()] = None, cell: Annotated[str | None, Body()] = None
) -> Record:
    """For all active targets, for one, or for one `cell` of it."""
    if cell is None:
        return {"run": next(starting.acquire(service.home, [target] if target else [])).run_id}
    targets = starting.sought(service.home, [target] if target else [])
    if all(wanted.key != cell for wanted in coverage.cells_of(targets)):
        raise NotFoundError("No target has that cell.")
    return {"run": starting.start_crawl(service.home, targets, cell).run_id}


@router.get("/exams")
def exams(_: Owner, service: Running, before: Annotated[int, Query(ge=0, lt=2**31)] = 2**31 - 1) -> Record:
    """The latest 50 whose ids are below `before`."""
    latest = records.current_papers().where(Paper.id < before).order_by(Paper.id.desc()).limit(50)
    return {"results": list(records.exam_records(service.home, latest))}


@router.post("/exams", status_code=202, openapi_extra=_multipart(file=_FILES, source_url={"type": "string"}))
async def import_exam(request: Request, _: Owner, service: Running) -> Record:
    """Import one paper; several pictures are its pages. It is held in memory alone. Follow it at /imports/{id}."""
    async with service.uploads:
        name, pieces, url = await _uploaded(request)
        if not pieces:
            raise BadInputError("Send the paper as the multipart field `file`, with a `source_url`.")
        file = await run_in_threadpool(service.held_papers.take_in, service.home, service.checker, name, pieces, url)
    return {"id": file.id}


@router.get("/imports/{file_id}")
def imported(file_id: int, _: Owner, service: Running) -> Record:
    """Its exam record, once the stage is no longer `raw`."""
    if not 0 < file_id < 2**31 or (file := PaperFile.get_or_none(id=file_id)) is None:
        raise NotFoundError(f"There is no import {file_id}.")
    last_run = Run.select(Run.id).where(Run.subject == file.sha256).order_by(Run.id.desc()).limit(1)
    return records.file_record(service.home, file_id) | {
        "faults": [job.error_message for job in troubled_jobs().where(Job.run == last_run)]
    }


@router.get("/exams/{exam_id}")
def exam(exam_id: int, _: Owner, service: Running) -> Record:
    return next(records.exam_records(service.home, [records.find_paper(exam_id)]))


@router.get("/exam-reviews")
def review_queue(_: Owner) -> Record:
    """The first 200."""
    return {"results": reviewing.queue(200)}


@router.get("/problems/{problem_id}")
def problem(problem_id: int, _: Owner) -> Record:
    """With its solution, verdicts, key and decisions."""
    return reviewing.dossier(reviewing.find_problem(problem_id))


@router.post("/problems/{problem_id}/source", openapi_extra=_multipart(file=_FILES))
async def load_source(problem_id: int, request: Request, _: Owner, service: Running) -> Record:
    """Fetch its file again, or take it from the request, so that its pages can be seen. The hash must be the same."""
    _name, pieces, _url = await _uploaded(request)

    def load() -> Record:
        found = reviewing.find_problem(problem_id)
        file, held = found.paper.file, service.held_papers
        if pieces and files.hash_of(pieces) != file.sha256:
            raise BadInputError("This is not the file that the problem was read from: its hash differs.")
        if pieces or not held.for_review(file.sha256):
            held.for_review(
                file.sha256, files.joined(pieces, file.kind) if pieces else files.fetch_again(service.home, file)
            )
        return {"pages": sorted({band[0] for band in found.bands})}

    return await run_in_threadpool(load)


@router.get("/problems/{problem_id}/pages/{number}.jpg")
def source_page(problem_id: int, number: int, _: Owner, service: Running) -> Response:
    file = reviewing.find_problem(problem_id).paper.file
    if not 0 < number <= (file.page_count or 0) or (data := service.held_papers.for_review(file.sha256)) is None:
        raise NotFoundError("There is no such page in memory. POST to the problem's /source first.")
    [jpeg] = service.drawing.call(CHECK_SECONDS, files.band_jpegs, data, file.kind, file.turns, [(number, 0, 1)])
    return Response(jpeg, media_type="image/jpeg")


@router.post("/problems/{problem_id}/approve")
def approve(
    problem_id: int,
    account: Owner,
    text: Text = None,
    hint: Text = None,
    approach: Text = None,
    solution: Text = None,
    answer: Text = None,
    statement_checked: Checked = False,
) -> Record:
    """Publish it, or keep it published, with any corrections."""
    tiers = {"hint": hint, "approach": approach, "solution": solution}
    reviewing.approve(problem_id, account.name, statement_checked=statement_checked, text=text, answer=answer, **tiers)
    return problem(problem_id, account)


@router.post("/problems/{problem_id}/withdraw")
def withdraw(problem_id: int, account: Owner, note: Note = "") -> Record:
    reviewing.withdraw(problem_id, account.name, note)
    return problem(problem_id, account)


@router.post("/problems/{problem_id}/solve")
def solve_again(
    problem_id: int,
    account: Owner,
    service: Running,
    note: Note = "",
    text: Text = None,
    statement_checked: Checked = False,
) -> Record:
    """`note` goes to the solver."""
    reviewing.solve_again(service.home, problem_id, account.name, note, text, statement_checked=statement_checked)
    return problem(problem_id, account)


@router.get("/exam-costs")
def costs(_: Owner, service: Running, days: Annotated[int, Query(ge=1, le=3660)] = 30) -> Record:
    """What has been spent, and an estimate for the papers that are still missing."""
    missing = {
        cell["cell"]
        for cell in coverage.coverage(service.home, starting.sought(service.home))
        if not cell["found_exam"]
    }
    spent = [row for row in ledger.costs(days) if row["pipeline"] in (PIPELINE, "schools")]
    return {"results": spent, "estimate": measuring.estimate(service.home, len(missing))}
