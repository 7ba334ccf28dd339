"""A slot: one long-lived process that does one job at a time."""

import multiprocessing
import os
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import peewee

from etl.core.config import PoolName
from etl.core.database import reconnect, store_trouble
from etl.core.home import Home
from etl.core.pipeline import Setup
from etl.core.processes import Child
from etl.core.queue import Lease

from .stage_tasks import run_job

_PULSE_SECONDS = 0.1


class Ended(NamedTuple):
    store_trouble: str | None


class _Ask(NamedTuple):
    subject: str
    data: bytes | None  # to be kept; None asks for what is kept


class _SupervisorsMemory:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def put(self, subject: str, data: bytes) -> bool:
        self._pipe.send(_Ask(subject, data))
        return bool(self._pipe.recv())

    def get(self, subject: str) -> bytes | None:
        self._pipe.send(_Ask(subject, None))
        data: bytes | None = self._pipe.recv()
        return data


def _serve(pipe: Connection, folder: Path, setup: Setup) -> None:
    # Each Luigi worker makes semaphores. This way they have no names, to be left behind if the slot is killed.
    multiprocessing.set_start_method("fork", force=True)
    os.nice(10)  # uploads, pages and other programs come first
    home = Home(folder).open(migrate=False)
    home.setup = setup  # the supervisor's, whatever has happened to the YAML since
    home.memory = _SupervisorsMemory(pipe)
    last_sent, quiet = 0.0, False

    def pulse(share: float | None, quiet_for: float) -> None:
        nonlocal last_sent, quiet
        if quiet or quiet_for or time.monotonic() - last_sent > _PULSE_SECONDS:
            last_sent, quiet = time.monotonic(), bool(quiet_for)
            try:
                pipe.send((share, quiet_for))
            except OSError:
                os._exit(1)  # the supervisor has died, which is no error of this job's

    while True:
        lease = pipe.recv()
        pipe.send((None, 0))
        try:
            failure = run_job(home, lease, pulse)
        except peewee.PeeweeException as error:
            failure = error
        if failure:
            reconnect()
        pipe.send(Ended(store_trouble(failure) if failure else None))


class Slot:
    """The supervisor's side of a slot. Its process starts with its first job."""

    def __init__(self, home: Home, pool: PoolName, *, immediate_only: bool = False) -> None:
        self.pool, self.immediate_only = pool, immediate_only
        self.lease: Lease | None = None
        self.progress = 0.0
        self.child: Child | None = None
        self._home, self._deadline = home, 0.0

    def start(self, lease: Lease) -> None:
        if self.child and self.child.pipe.poll():  # an idle process says nothing unless it has died
            self.kill()
        self.child = self.child or Child(_serve, self._home.folder, self._home.setup)
        self.lease, self.progress = lease, 0.0
        self._expect_news(within=10)  # a new process has modules to load first
        self.child.pipe.send(lease)

    def _expect_news(self, within: float) -> None:
        self._deadline = time.monotonic() + within + self._home.setup.config.jobs.hang_seconds

    def job_ended(self) -> Ended | None:
        """Read what the process has said. Raises EOFError or OSError if it has died."""
        assert self.child is not None
        while self.child.pipe.poll():
            if isinstance(message := self.child.pipe.recv(), Ended):
                return message
            if isinstance(message, _Ask):
                memory, (subject, data) = self._home.memory, message
                self.child.pipe.send(memory.get(subject) if data is None else memory.put(subject, data))
                continue
            share, quiet_for = message
            self.progress = self.progress if share is None else share
            self._expect_news(within=quiet_for)
        return None

    @property
    def hung(self) -> bool:
        return time.monotonic() > self._deadline

    def kill(self) -> int | None:
        child, self.child = self.child, None
        return child.kill() if child else None
