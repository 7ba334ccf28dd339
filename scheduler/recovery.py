"""Gives the jobs of dead workers back to the queue."""

import os
import socket
import time
from contextlib import suppress
from pathlib import Path

import psutil

from etl.core import queue
from etl.core.errors import LeaseLostError
from etl.core.pipeline import Setup
from etl.core.tables import Job, State


def _machine() -> str:
    """Two containers can share a host name, but process ids compare only inside one namespace."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}/{namespace.stat().st_ino if namespace.exists() else 0}"


def worker_name() -> str:
    return f"{_machine()}:{os.getpid()}"


def _known_dead(owner: str) -> bool:
    machine, _, pid = owner.rpartition(":")
    try:
        return machine == _machine() and psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def recover(setup: Setup) -> None:
    """A worker on this machine is missed at once, one elsewhere when its lease runs out."""
    for job in list(Job.select().where(Job.state == State.RUNNING)):
        if (job.lease_until or 0) < time.time() or _known_dead(job.owner or ""):
            with suppress(LeaseLostError):
                queue.release(setup, queue.Lease(job.id, job.run_id, job.claims), interrupted=True)
