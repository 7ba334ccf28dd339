"""Starts the runs of the pipeline: a crawl, the reading of an imported file, the solving of a paper."""

import time
from collections.abc import Callable, Iterator, Sequence

from etl.core import runs
from etl.core.database import exclusive
from etl.core.errors import BadInputError, UnreachableError
from etl.core.home import Home
from etl.core.pipeline import Pipeline
from etl.core.plugins import Contents, Fed
from etl.core.tables import OPEN, Priority, Run, State
from etl.crawling.links import Link, absolute
from etl.crawling.rules import host_of
from etl.files.checker import Checker
from etl.files.disk import check_size

from . import files
from .config import Target, load_sites, load_targets
from .coverage import can_solve, cells_of
from .records import current_papers, papers_of
from .sites import hosts_of
from .tables import CrawlRun, Paper, PaperFile, Problem
from .values import CRAWL, ENDED_CRAWL, FOUND_FILE, PAPER, PIPELINE, limits_of

Starter = Callable[[str, Contents], int]


def _starter(pipeline: Pipeline, priority: Priority) -> Starter:
    return lambda subject, values: runs.start(pipeline, subject, values, priority=priority).id


def sought(home: Home, names: Sequence[str] = ()) -> list[Target]:
    """The targets named, or else the active ones."""
    return [target for target in load_targets(home, names) if names or target.status == "active"]


def is_wanted(home: Home, paper: Paper) -> bool:
    if paper.cell is None or paper.replaced_by:
        return False
    return paper.file.site is None or any(cell.key == paper.cell for cell in cells_of(load_targets(home)))


def start_solving(home: Home, paper: Paper, start: Starter) -> int | None:
    """Unless a run has it in hand, or nothing is left to do. Returns the run's id."""
    if not can_solve(home) or paper.cell is None:
        return None
    with exclusive("papers"):
        paper = Paper.get_by_id(paper.id)
        if paper.run_id and Run.get_by_id(paper.run_id).state in OPEN:
            return int(paper.run_id)
        undone = Problem.select().where(Problem.paper == paper, Problem.status == "open", Problem.text != "")
        if paper.replaced_by or not ((paper.unsplit_rows and not paper.split_by_model_tried) or undone.exists()):
            return None
        paper.run_id = start(paper.file.sha256, {PAPER: paper.id})
        paper.save()
        return int(paper.run_id)


def resume(home: Home, papers: Sequence[Paper], priority: Priority) -> list[int]:
    """What waited for a model, or for one that sees, goes on once that is set."""
    pipeline = home.setup.pipeline(PIPELINE)
    sees = any(getattr(s, "needs_vision", False) and s.is_available(home.setup.config) for s in pipeline.steps())
    at_hand = [paper.id for paper in papers if sees and (paper.file.site or home.memory.get(paper.file.sha256))]
    for problem in Problem.select().where(Problem.paper.in_(at_hand), Problem.pictured, Problem.status == "review"):
        if (
            problem.unread
            and not problem.decided_by
            and "transcription" not in problem.made_by
            and "unsafe" not in problem.reasons
        ):
            Problem.update(status="open").where(Problem.id == problem.id).execute()
    return list(filter(None, (start_solving(home, paper, _starter(pipeline, priority)) for paper in papers)))


def start_crawl(home: Home, targets: Sequence[Target], only_cell: str | None = None) -> CrawlRun:
    """Where the same crawl is under way, or was cut off, that one is returned."""
    load_sites(home)
    names = [target.id for target in targets]
    with exclusive("crawls"):
        for crawl in CrawlRun.select().where(
            CrawlRun.status.in_(["queued", "crawling"]), CrawlRun.only_cell == only_cell
        ):
            if crawl.targets == names:
                return crawl
        crawl = CrawlRun.create(targets=names, only_cell=only_cell)
        crawl.run_id = _starter(home.setup.pipeline(PIPELINE), Priority.BACKGROUND)(
            f"crawl-{crawl.id}", {CRAWL: crawl.id}
        )
        crawl.save()
        return crawl


def acquire(home: Home, names: Sequence[str] = ()) -> Iterator[Fed]:
    """Queue a crawl for the targets, and whatever earlier ones left undone."""
    targets = sought(home, names)
    unfinished = Run.select().where(Run.pipeline == PIPELINE, Run.state.in_(OPEN))
    run_ids, wanted = [run.origin or run.id for run in unfinished], {cell.key for cell in cells_of(targets)}
    crawl = start_crawl(home, targets)
    papers = current_papers().select(Paper, PaperFile).join(PaperFile).where(Paper.stage != "published")
    run_ids += resume(
        home, [paper for paper in papers if paper.cell in wanted or not (names or paper.file.site)], Priority.BACKGROUND
    )
    yield Fed(f"crawl {crawl.id}", crawl.run_id)
    yield from (Fed(f"run {run_id}", run_id) for run_id in dict.fromkeys(run_ids) if run_id != crawl.run_id)


def close_crawl_if_over(pipeline: Pipeline, ended: Run) -> None:
    """When the last run that a crawl led to ends, its sources are scored."""
    with exclusive("crawls"):
        origin = ended.origin or ended.id
        crawl = CrawlRun.get_or_none(CrawlRun.run_id == origin, CrawlRun.finished_at.is_null())
        if (
            crawl is None
            or Run.select().where((Run.origin == origin) | (Run.id == origin), Run.state.in_(OPEN)).exists()
        ):
            return
        state = Run.get_by_id(origin).state
        crawl.status, crawl.progress, crawl.finished_at = "done" if state == State.SUCCEEDED else state, 1, time.time()
        crawl.save()
        if crawl.status == "done":
            runs.start(
                pipeline, f"crawl-{crawl.id}", {ENDED_CRAWL: crawl.id}, priority=Priority.BACKGROUND, origin=origin
            )


def import_paper(
    home: Home, checker: Checker, name: str, pieces: Sequence[bytes], url: str
) -> tuple[PaperFile, list[int]]:
    """Hold a file in memory and queue it. `url` is never requested. Returns the runs to work, or raises a `Refusal`."""
    if not absolute("", url):
        raise BadInputError("The source's address must begin with http:// or https://, and hold no password.")
    check_size(sum(map(len, pieces)), limits_of(home).max_megabytes)
    facts, sha256 = files.examine(checker, pieces), files.hash_of(pieces)
    if not home.memory.put(sha256, files.joined(pieces, facts.kind)):
        raise UnreachableError("Too many imports are under way. Try again when they have ended.")
    sites = load_sites(home) if (home.folder / "sources.yaml").exists() else []
    official = any(site.is_official and host_of(url) in hosts_of(site) for site in sites)
    with exclusive("papers"):
        described = {"kind": facts.kind, "page_count": facts.page_count, "name": name, "from_official_site": official}
        file, _ = PaperFile.get_or_create(  # type: ignore[no-untyped-call]
            url=url, sha256=sha256, defaults=described | {"hints": Link(url, name.rpartition("/")[2]).words}
        )
        if papers := papers_of(file.id):
            return file, resume(home, papers, Priority.INTERACTIVE)
        file.site, file.name = None, name  # what a crawl passed over is now the owner's own
        file.save()
        return file, [_starter(home.setup.pipeline(PIPELINE), Priority.INTERACTIVE)(sha256, {FOUND_FILE: file.id})]
