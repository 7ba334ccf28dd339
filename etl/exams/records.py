"""Exams and their problems as the command line and the API give them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from peewee import chunked

from etl.core.errors import NotFoundError
from etl.core.home import Home
from etl.vietnamese.clock import local_time

from .coverage import can_solve
from .registry import registry
from .splitting import parts_of
from .subjects import ROUND_NAMES, SUBJECT_NAMES
from .tables import CrawlRun, Paper, PaperFile, Problem, Provenance

Record = dict[str, Any]


def find_paper(paper_id: int) -> Paper:
    paper: Paper | None = Paper.get_or_none(id=paper_id) if 0 < paper_id < 2**31 else None
    if paper is None:
        raise NotFoundError(f"There is no exam {paper_id}.")
    return paper


def title_of(paper: Paper) -> str:
    identity = paper.identity
    who = registry().schools[identity["school"]].name if identity["school"] else identity["province"]
    return (
        " · ".join(
            str(part)
            for part in (
                who,
                identity["year"],
                ROUND_NAMES.get(identity["round"]),
                SUBJECT_NAMES.get(identity["subject"]),
            )
            if part
        )
        or f"#{paper.id}"
    )


def problem_record(problem: Problem) -> Record:
    names = ("id", "label", "points", "text", "passage", "section", "unread", "made_by", "status", "reasons")
    return {name: getattr(problem, name) for name in names} | {
        "parts": [label for label, _ in parts_of(problem.text)],
        "pages": sorted({band[0] for band in problem.bands}),
        "classification": problem.classification,
        "solution": problem.solution,
    }


def _note(paper: Paper, solving: bool) -> str | None:
    """Why it goes no further."""
    if not paper.has_paper:
        return (
            "An official key, used to check solutions."
            if paper.has_key
            else "Not an official key: only its address is kept."
        )
    if paper.cell is None:
        return "Not known to be a real entrance paper of one school, year and subject, so it is not solved."
    if paper.stage in ("extracted", "problemized") and not solving:
        return "No model is set, so nothing is solved."
    return "Its problems could not be told apart." if paper.stage == "extracted" else None


def _record(paper: Paper, via: Provenance, links: list[Provenance], problems: list[Problem], solving: bool) -> Record:
    return {
        "id": paper.id,
        "title": title_of(paper),
        "file": via.file.name,
        "source_url": via.file.url,
        "sha256": via.file.sha256,
        "fetched_at": local_time(via.file.fetched_at),
        "stage": paper.stage,
        "note": _note(paper, solving),
        "version": paper.version,
        "replaced_by": paper.replaced_by,
        "kind": via.kind,
        **paper.identity,
        "cell": paper.cell,
        "official_key": paper.has_key,
        "answer_pages": via.file.answer_pages,
        "provenance": [
            {
                "source": link.file.site,
                "source_url": link.file.url,
                "sha256": link.file.sha256,
                "fetched_at": local_time(link.file.fetched_at),
                "alive": link.file.alive,
                "has_others_solution": link.others_solution,
            }
            for link in links
        ],
        "problems": [problem_record(p) for p in problems if p.is_key != paper.has_paper],
        "other_papers": [],
    }


def exam_records(home: Home, papers: Iterable[Paper], via_file: int | None = None) -> Iterator[Record]:
    solving = can_solve(home)
    for batch in chunked(papers, 200):
        ids, links, problems = [paper.id for paper in batch], defaultdict(list), defaultdict(list)
        for link in (
            Provenance.select(Provenance, PaperFile)
            .join(PaperFile)
            .where(Provenance.paper.in_(ids))
            .order_by(PaperFile.id)
        ):
            links[link.paper_id].append(link)
        for problem in Problem.select().where(Problem.paper.in_(ids)).order_by(Problem.id):
            problems[problem.paper_id].append(problem)
        for paper in batch:
            via = next(link for link in links[paper.id] if link.file.id == (via_file or paper.file_id))
            yield _record(paper, via, links[paper.id], problems[paper.id], solving)


def current_papers() -> Any:
    return Paper.select().where(Paper.replaced_by.is_null()).order_by(Paper.id)


def papers_of(file_id: int) -> list[Paper]:
    """In the file's order."""
    in_file = current_papers().join(Provenance).where(Provenance.file == file_id)
    return list(in_file.order_by(Provenance.position, Paper.has_paper.desc()))


def file_record(home: Home, file_id: int) -> Record:
    """Its first paper's record, with the rest as `other_papers`."""
    records = list(exam_records(home, papers_of(file_id), file_id))
    return records[0] | {"other_papers": records[1:]} if records else {"stage": "raw", "problems": []}


def crawl_records() -> list[Record]:
    return [
        {name: getattr(crawl, name) for name in ("id", "targets", "status", "progress", "stats")}
        | {
            "started_at": local_time(crawl.started_at),
            "finished_at": crawl.finished_at and local_time(crawl.finished_at),
        }
        for crawl in CrawlRun.select().order_by(CrawlRun.id.desc()).limit(20)
    ]
