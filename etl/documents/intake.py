"""Taking a file in: one unit of work that leaves a queued document, or nothing."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import ClassVar, Literal

from pydantic import Field

from etl.core import events, runs
from etl.core.database import db, exclusive
from etl.core.errors import ConfigError, NotFoundError
from etl.core.file_store import sha256_of
from etl.core.home import Home
from etl.core.pipeline import Pipeline
from etl.core.plugins import Contents, Fed, Source, Values
from etl.core.tables import Job, Priority, Run
from etl.files.checker import Checker
from etl.files.disk import check_size
from etl.files.facts import FileFacts
from etl.files.refusal import Refusal, unsupported
from etl.files.source_file import SourceFile
from etl.reading.values import FILE, PLAN, ReadingPlan
from etl.vietnamese import clock
from etl.vietnamese.text import clean

from . import lifecycle, search_index
from .lifecycle import MACHINE
from .tables import Direction, Document, Status, StoredPage
from .values import DOCUMENT

PIPELINE = "documents"


class DocumentSource(Source):
    max_megabytes: float = Field(50, gt=0)
    """A larger file is refused."""
    low_dpi: int = Field(200, ge=0)
    """A scan under this resolution is accepted with the warning `low_dpi`."""
    interactive_max_pages: int = Field(5, ge=0)
    """A longer document waits behind the shorter ones."""

    gives: ClassVar[Values] = (DOCUMENT, FILE, PLAN)

    def job_failed(self, run: Run, job: Job) -> None:
        with suppress(NotFoundError):
            lifecycle.set_warning(
                lifecycle.find(run.subject, lock=True), "model_failed" if job.pool == "model" else "job_failed"
            )

    def run_ended(self, run: Run) -> None:
        """However the work went, the document must not stay in `processing`."""
        with suppress(NotFoundError):
            document = lifecycle.find(run.subject, lock=True)
            if not runs.open_runs(run.subject):
                lifecycle.hand_to_clerk(document)
            for warning in ("job_failed", "model_failed") if run.state == "succeeded" else ():
                lifecycle.set_warning(document, warning, present=False)


@dataclass(frozen=True)
class Delivery:
    name: str
    data: bytes
    actor: str = MACHINE
    direction: Direction | None = None
    full: bool = False


@dataclass(frozen=True)
class Receipt(Fed):
    outcome: Literal["created", "duplicate", "rejected"] = "rejected"
    document_id: str | None = None
    error: Refusal | None = None

    @classmethod
    def rejected(cls, name: str, refusal: Refusal) -> "Receipt":
        events.log("document.rejected", code=refusal.code)
        return cls(name, refusal=refusal.detail, error=refusal)


def settings_of(pipeline: Pipeline) -> DocumentSource:
    if not isinstance(pipeline.source, DocumentSource):
        raise ConfigError(f"The pipeline {pipeline.name} does not take documents in: its source is not `intake`.")
    return pipeline.source


def is_readable(pipeline: Pipeline, kind: str | None) -> bool:
    return any(kind in getattr(step, "kinds", ()) for step in pipeline.steps())


def usual_priority(pipeline: Pipeline, document: Document) -> Priority:
    long = (document.total_pages or 0) > settings_of(pipeline).interactive_max_pages
    return Priority.BACKGROUND if long else Priority.INTERACTIVE


def queue_reading(
    pipeline: Pipeline,
    document: Document,
    purpose: str,
    priority: Priority,
    plan: ReadingPlan,
    stages: Collection[str] | None = None,
) -> Run:
    assert document.file_name and document.kind and document.sha256
    file = SourceFile(document.file_name, document.kind, document.sha256, document.total_pages)
    values: Contents = {DOCUMENT: document.id, FILE: file, PLAN: plan}
    return runs.start(pipeline, document.id, values, priority=priority, purpose=purpose, stages=stages)


def take_in(home: Home, pipeline: Pipeline, checker: Checker, delivery: Delivery) -> Receipt:
    sha256 = sha256_of(delivery.data)
    if duplicate := _duplicate(pipeline, delivery, sha256):
        return duplicate
    try:
        check_size(len(delivery.data), settings_of(pipeline).max_megabytes)
        facts = checker.examine(delivery.data)
        if facts.kind == "webp":
            raise unsupported("ảnh WebP", "a WebP picture")
    except Refusal as refusal:
        return Receipt.rejected(delivery.name, refusal)
    # The bytes come first: a crash then leaves at worst a spare file, never a document without one.
    home.files.put(sha256, delivery.data)
    with exclusive(f"file {sha256}"):
        return _duplicate(pipeline, delivery, sha256) or _create(pipeline, delivery, sha256, facts)


def _duplicate(pipeline: Pipeline, delivery: Delivery, sha256: str) -> Receipt | None:
    document = Document.get_or_none(Document.sha256 == sha256, Document.deleted_at.is_null())
    if document is None:
        return None
    if delivery.full:
        with db.atomic():
            if can_read_in_full(pipeline, document := lifecycle.find(document.id, lock=True)):
                start_full_reading(pipeline, document, delivery.actor, Priority.BACKGROUND)
    unfinished = runs.open_runs(document.id)
    return Receipt(
        delivery.name, unfinished[-1].id if unfinished else None, outcome="duplicate", document_id=document.id
    )


def can_read_in_full(pipeline: Pipeline, document: Document) -> bool:
    return not document.bm25_full and document.total_pages is not None and is_readable(pipeline, document.kind)


def start_full_reading(pipeline: Pipeline, document: Document, actor: str, priority: Priority) -> Run:
    """Make the pages searchable and queue OCR of them all, in the caller's transaction."""
    lifecycle.change(document, actor, "bm25_full", True)
    search_index.index_all_pages(document)
    read = StoredPage.select(StoredPage.number).where(
        StoredPage.document == document.serial, StoredPage.engine.is_null(False)
    )
    return queue_reading(
        pipeline, document, "full", priority, ReadingPlan("all", frozenset(page.number for page in read))
    )


def _create(pipeline: Pipeline, delivery: Delivery, sha256: str, facts: FileFacts) -> Receipt:
    readable, today = is_readable(pipeline, facts.kind), clock.today()
    # Scanners that are set to 200 DPI give 198 to 201.
    coarse = facts.dpi is not None and facts.dpi < 0.975 * settings_of(pipeline).low_dpi
    document = Document.create(
        id=(document_id := secrets.token_hex(6)),
        internal_number=f"TMP-{today:%Y%m%d}-{document_id.upper()}",
        status=Status.DRAFT,
        direction=delivery.direction,
        received_on=today.isoformat() if delivery.direction == Direction.INCOMING else None,
        file_name=clean(PurePath(delivery.name).name)[-255:] or "?",
        sha256=sha256,
        kind=facts.kind,
        size=len(delivery.data),
        total_pages=facts.page_count,
        dpi=facts.dpi,
        signatures=[asdict(signature) for signature in facts.signatures],
        warnings=["low_dpi"] * coarse + ["not_readable"] * (not readable),
        bm25_full=delivery.full and readable,
        created_by=delivery.actor,
    )
    lifecycle.note(document, delivery.actor, "created", new=document.file_name)
    search_index.index_fields(document)
    events.log("document.created", document=document.id, kind=facts.kind, pages=facts.page_count)
    if not readable:
        return Receipt(delivery.name, outcome="created", document_id=document.id)
    lifecycle.move(document, delivery.actor, Status.PROCESSING)
    run = queue_reading(
        pipeline,
        document,
        "first",
        usual_priority(pipeline, document),
        ReadingPlan("all" if delivery.full else "key_pages"),
    )
    return Receipt(delivery.name, run.id, outcome="created", document_id=document.id)
