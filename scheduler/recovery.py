"""Gives the jobs of dead workers back to the queue."""

import time
from contextlib import suppress

import psutil

from etl.core import queue
from etl.core.database import db
from etl.core.errors import LeaseLostError
from etl.core.pipeline import Setup
from etl.core.processes import machine_name, worker_name
from etl.core.tables import Hold, Job, State


def workers_here() -> set[int]:
    """The process ids of the workers on this machine that have a job."""
    owners = Job.select(Job.owner).where(Job.state == State.RUNNING, Job.owner.startswith(f"{machine_name()}:"))
    return {int(owner.rpartition(":")[2]) for (owner,) in db.execute(owners)}


def _known_dead(owner: str) -> bool:
    machine, _, pid = owner.rpartition(":")
    try:
        return machine == machine_name() and psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def recover(setup: Setup, held: set[int]) -> None:
    """A worker on this machine is missed at once, one elsewhere when its lease runs out.

    `held` are this worker's own jobs. Any other in its name was claimed just as the connection broke.
    """
    for job in list(Job.select().where(Job.state == State.RUNNING, Job.id.not_in(list(held)))):
        if (job.lease_until or 0) < time.time() or job.owner == worker_name() or _known_dead(job.owner or ""):
            with suppress(LeaseLostError):
                queue.release(setup, queue.Lease(job.id, job.run_id, job.claims), interrupted=True)
    for hold in list(Hold.select().where(Hold.holder != worker_name())):
        if hold.until < time.time() or _known_dead(hold.holder):
            Hold.delete().where(Hold.subject == hold.subject, Hold.until == hold.until).execute()
