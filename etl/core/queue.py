"""Handing jobs to workers, and recording how they end."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from . import events, runs
from .config import POOLS, PoolName
from .database import db, exclusive, is_postgres
from .errors import FinalError, LeaseLostError, UnreachableError, UnreadableError
from .pipeline import Setup
from .tables import WAITING, Job, Priority, Run, State

MAX_INTERRUPTIONS = 10  # a job that takes its worker down this often is the cause
MAX_MESSAGE = 500


@dataclass(frozen=True)
class Lease:
    """A worker's hold on a job."""

    job_id: int
    run_id: int
    claim: int


@dataclass(frozen=True)
class Wanted:
    """Which jobs a free slot takes."""

    pool: PoolName | None  # None is the slot for immediate work
    new_runs: bool = True
    run_ids: Collection[int] | None = None


def _next_job(wanted: Wanted) -> Job | None:
    kind = [Job.pool == wanted.pool] if wanted.pool else [Job.priority == Priority.IMMEDIATE]
    if wanted.run_ids is not None:
        kind.append(Job.run.in_(list(wanted.run_ids)))
    if not wanted.new_runs:
        started = Job.run.in_(Run.select(Run.id).where(Run.state == State.RUNNING))
        kind.append(started | (Job.priority == Priority.IMMEDIATE))
    found = []
    for state in WAITING:  # one state at a time, so that the index gives the order
        query = Job.select().where(Job.state == state, Job.not_before <= time.time(), *kind)
        query = query.order_by(Job.priority, Job.run, Job.id).limit(1)
        found += list(query.for_update(skip_locked=True) if is_postgres() else query)
    return min(found, key=lambda job: (job.priority, job.run_id, job.id), default=None)


def pools_with_work() -> set[PoolName | None]:
    """Where a job is due; None stands for immediate work. An idle worker asks only this, and takes no write lock."""
    first = "SELECT MIN(priority) FROM job WHERE state = '{}' AND pool = '{}' AND not_before <= {}"
    asked = [(state, pool) for state in WAITING for pool in POOLS]
    sql = "SELECT " + ", ".join(f"({first.format(state, pool, db.param)})" for state, pool in asked)
    found = list(zip(asked, db.execute_sql(sql, [time.time()] * len(asked)).fetchone(), strict=True))
    due: set[PoolName | None] = {pool for (_, pool), priority in found if priority is not None}
    return due | {None for _, priority in found if priority == Priority.IMMEDIATE}


def claim(setup: Setup, owner: str, wanted: Wanted) -> Lease | None:
    """Take the most urgent job, oldest item first, if its pool has room."""
    limit = getattr(setup.config.pools, wanted.pool).limit if wanted.pool else None
    with exclusive(f"pool {wanted.pool}") if limit else db.atomic():
        running = Job.select().where(Job.state == State.RUNNING, Job.pool == wanted.pool)
        job = None if limit and running.count() >= limit else _next_job(wanted)
        if job is None:
            return None
        now = time.time()
        job.state, job.owner, job.claims, job.started_at = State.RUNNING, owner, job.claims + 1, now
        job.lease_until, job.progress = now + setup.config.jobs.lease_seconds, 0
        job.save()
    # Apart from the claim, because a run is always locked before its jobs.
    Run.update(state=State.RUNNING, started_at=now).where(Run.id == job.run_id, Run.state == State.QUEUED).execute()
    events.log("ai.job.started", job=job.id, run=job.run_id, stage=job.stage, waited=round(now - job.created_at, 3))
    return Lease(job.id, job.run_id, job.claims)


def try_services_now() -> None:
    """End the pause of jobs that wait for a service: a worker that is started anew may find it back."""
    Job.update(not_before=0).where(Job.state == State.QUEUED, Job.unreachable_since.is_null(False)).execute()


def _held(lease: Lease) -> Any:
    return (Job.id == lease.job_id) & (Job.claims == lease.claim) & (Job.state == State.RUNNING)


def renew(setup: Setup, lease: Lease, progress: float) -> bool:
    """Extend a lease. False means that it is no longer held."""
    until = time.time() + setup.config.jobs.lease_seconds
    return bool(Job.update(lease_until=until, progress=progress).where(_held(lease)).execute())


@contextmanager
def holding(lease: Lease) -> Iterator[tuple[Run, Job]]:
    """A transaction for the holder of a lease alone."""
    with db.atomic():
        run, job = runs.lock(lease.run_id), Job.get_or_none(_held(lease))
        if job is None:
            raise LeaseLostError(f"Job {lease.job_id} is no longer this worker's.")
        yield run, job


def succeed(setup: Setup, run: Run, job: Job) -> None:
    job.state, job.ended_at, job.progress, job.attempts = State.SUCCEEDED, time.time(), 1, job.attempts + 1
    job.error_code = job.error_step = job.error_message = job.error_http_status = job.unreachable_since = None
    job.save()
    seconds = round(job.ended_at - (job.started_at or 0), 3)
    events.log("ai.job.succeeded", job=job.id, run=run.id, stage=job.stage, seconds=seconds)
    runs.advance(setup.pipelines[run.pipeline], run)


def fail(setup: Setup, lease: Lease, error: BaseException, step: str | None = None) -> None:
    """Record an error. Its type decides whether the job waits, is tried again or is over."""
    rules, now = setup.config.jobs, time.time()
    with holding(lease) as (run, job):
        code = getattr(error, "code", None)
        job.error_code, job.error_step = code if isinstance(code, str) else type(error).__name__, step
        job.error_http_status = getattr(error, "http_status", None)
        job.error_message = str(error)[:MAX_MESSAGE].replace("\0", "").encode(errors="replace").decode()
        if isinstance(error, UnreachableError):
            job.unreachable_since = job.unreachable_since or now
            final = now - job.unreachable_since >= rules.unreachable_hours * 3600
            job.state, job.not_before = State.QUEUED, now + rules.unreachable_retry_seconds
        else:
            job.attempts, job.unreachable_since = job.attempts + 1, None
            final = isinstance(error, FinalError) or job.attempts >= rules.attempts
            job.state, job.not_before = State.RETRYING, now + rules.retry_seconds * 2 ** (job.attempts - 1)
        if final:
            _give_up(setup, run, job, stop_run=isinstance(error, UnreadableError))
        else:
            job.save()
            _log_error("ai.job.retrying" if job.state == State.RETRYING else "ai.job.unreachable", job)


def release(setup: Setup, lease: Lease, *, interrupted: bool) -> None:
    """Put a job back without using an attempt: its worker is stopping, or was `interrupted`."""
    with holding(lease) as (run, job):
        job.state, job.interruptions = State.QUEUED, job.interruptions + interrupted
        if job.interruptions >= MAX_INTERRUPTIONS:
            job.error_code, job.error_message = "interrupted", f"Its worker died {job.interruptions} times."
            _give_up(setup, run, job, stop_run=False)
        else:
            job.save()
            events.log("ai.job.requeued", job=job.id, run=run.id, stage=job.stage, interrupted=interrupted)


def _give_up(setup: Setup, run: Run, job: Job, *, stop_run: bool) -> None:
    job.state, job.ended_at = State.FAILED, time.time()
    job.save()
    _log_error("ai.job.failed", job)
    pipeline = setup.pipelines.get(run.pipeline)
    if pipeline:
        pipeline.source.job_failed(run, job)
    if pipeline and not stop_run:
        runs.advance(pipeline, run)
    else:
        runs.end(pipeline, run, State.FAILED)


def _log_error(event: str, job: Job) -> None:
    facts = {"code": job.error_code, "step": job.error_step, "message": job.error_message}
    events.log(event, job=job.id, run=job.run_id, stage=job.stage, attempts=job.attempts, **facts)
