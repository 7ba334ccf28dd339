"""Looking at the queue, and what an admin may do to a job."""

import time
from datetime import UTC, datetime
from typing import Any

from peewee import fn

from . import events, overrides, runs
from .database import db
from .errors import NotAllowedNowError, NotFoundError
from .pipeline import Setup
from .tables import OPEN, WAITING, Job, Priority, Run, State, Worker

WORKER_REPORT_SECONDS = 15


def find(job_id: int) -> Job:
    job: Job | None = Job.get_or_none(Job.id == job_id) if 0 < job_id < 2**31 else None
    if job is None:
        raise NotFoundError(f"There is no job {job_id}.")
    return job


def retry(setup: Setup, job_id: int, actor: str) -> Job:
    """ "Chạy lại": a new, immediate job in place of a failed one."""
    job = find(job_id)
    if job.state != State.FAILED or job.run.state == State.CANCELLED:
        raise NotAllowedNowError(
            f"Only a failed job of an item that is not cancelled can be run again; job {job_id} is {job.state}."
        )
    fresh = runs.retry(setup.pipeline(job.run.pipeline), job, Priority.IMMEDIATE)
    events.log("ai.job.raised", subject=job.run.subject, by=actor, jobs=1)
    return fresh


def cancel(setup: Setup, job_id: int, actor: str) -> None:
    """Cancel a job, and with it the rest of its run, which cannot go on without it."""
    with db.atomic():
        run = runs.lock(find(job_id).run_id)
        if (state := find(job_id).state) not in OPEN:
            raise NotAllowedNowError(f"Job {job_id} is already {state}.")
        runs.end(setup.pipelines.get(run.pipeline), run, State.CANCELLED)
    events.log("ai.job.cancelled", job=job_id, run=run.id, by=actor)


def listed(subject: str | None = None, state: str | None = None, limit: int | None = None) -> list[Job]:
    """An item's jobs in order, else those in a state, else all that are open or dead, the next to run first."""
    query = Job.select(Job, Run).join(Run).limit(limit)
    if subject:
        return list(query.where(Run.subject == subject, *[Job.state == state] * bool(state)).order_by(Job.id))
    if state:
        return list(query.where(Job.state == state).order_by(Job.id.desc()))
    dead = (Job.state == State.FAILED) & Job.replaced_by.is_null() & (Run.state != State.CANCELLED)
    return list(query.where(Job.state.in_(OPEN) | dead).order_by(Job.state.in_(WAITING), Job.priority, Job.run, Job.id))


def job_record(job: Job) -> dict[str, Any]:
    now = time.time()
    error = {
        "code": job.error_code,
        "step": job.error_step,
        "http_status": job.error_http_status,
        "message": job.error_message,
    }
    return {
        "id": job.id,
        "pipeline": job.run.pipeline,
        "subject": job.run.subject,
        "purpose": job.run.purpose,
        "stage": job.stage,
        "part": job.scope.lstrip("/") or None,
        "pool": job.pool,
        "priority": Priority(job.priority).label,
        "state": job.state,
        "waits_for_service": job.state in OPEN and job.unreachable_since is not None,
        "attempts": job.attempts,
        "progress": job.progress,
        "worker": job.owner,
        "created_at": datetime.fromtimestamp(job.created_at, UTC).isoformat(timespec="seconds"),
        "waited_seconds": round((job.started_at or job.ended_at or now) - job.created_at, 2),
        "ran_seconds": round((job.ended_at or now) - job.started_at, 2)
        if job.started_at and job.state not in WAITING
        else None,
        "error": error if job.error_code else None,
    }


def waiting_since() -> float | None:
    """When the oldest item came on which no work has begun."""
    oldest: float | None = Run.select(fn.MIN(Run.created_at)).where(Run.state == State.QUEUED).scalar()
    return oldest


def report_worker(name: str, load: float | None, held_by_gate: bool) -> None:
    with db.atomic():
        Worker.delete().where(
            (Worker.name == name) | (Worker.seen_at < time.time() - 3 * WORKER_REPORT_SECONDS)
        ).execute()
        Worker.create(name=name, seen_at=time.time(), load=load, held_by_gate=held_by_gate)


def queue_state(setup: Setup) -> dict[str, Any]:
    workers = Worker.select().where(Worker.seen_at > time.time() - 3 * WORKER_REPORT_SECONDS)
    gate, override = setup.config.gate, overrides.get(overrides.GATE_THRESHOLD, None)
    return {
        "workers": [{"name": w.name, "load": w.load, "held_by_gate": w.held_by_gate} for w in workers],
        "threshold": gate.max_load_percent if override is None else override,
        "threshold_in_yaml": gate.max_load_percent,
        "overridden": override is not None,
        "stalled": is_stalled(setup),
    }


def is_stalled(setup: Setup) -> bool:
    return time.time() - (waiting_since() or time.time()) >= setup.config.gate.stall_alert_minutes * 60
