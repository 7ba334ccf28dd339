"""Bytes that must reach no disk. A worker keeps them while their item has a run, and alone takes that item's jobs."""

import time
from threading import Lock
from typing import Protocol

from .processes import worker_name
from .tables import OPEN, Hold, Run

MAX_BYTES = 300_000_000
_HOLD_SECONDS = 30  # after a worker's silence this long, others take the jobs and do without the bytes
_GRACE_SECONDS = 10  # bytes are put here just before their run is started


class Memory(Protocol):
    def put(self, subject: str, data: bytes) -> bool:
        """Keep the bytes for the runs of `subject`. False means that there is no room."""

    def get(self, subject: str) -> bytes | None: ...


class WorkerMemory:
    """That of the process which supervises the slots."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[bytes, float]] = {}
        self._lock = Lock()

    def put(self, subject: str, data: bytes) -> bool:
        with self._lock:
            if self._kept and len(data) + sum(len(kept) for kept, _ in self._kept.values()) > MAX_BYTES:
                return subject in self._kept
            hold = Hold.insert(subject=subject, holder=worker_name(), until=time.time() + _HOLD_SECONDS)
            hold.on_conflict(conflict_target=[Hold.subject], preserve=[Hold.holder, Hold.until]).execute()
            self._kept[subject] = (data, time.monotonic())
            return True

    def get(self, subject: str) -> bytes | None:
        return self._kept.get(subject, (None,))[0]

    def open_runs(self) -> list[Run]:
        return list(Run.select().where(Run.subject.in_(list(self._kept)), Run.state.in_(OPEN))) if self._kept else []

    def renew(self) -> None:
        """Hold on to what is still in use, and forget the rest."""
        if self._kept:
            with self._lock:
                used, recently = {run.subject for run in self.open_runs()}, time.monotonic() - _GRACE_SECONDS
                self._keep({subject for subject, (_, at) in self._kept.items() if subject in used or at > recently})

    def clear(self) -> None:
        with self._lock:
            if self._kept:
                self._keep(set())

    def _keep(self, subjects: set[str]) -> None:
        self._kept, mine = {subject: self._kept[subject] for subject in subjects}, Hold.holder == worker_name()
        Hold.delete().where(mine, Hold.subject.not_in(list(subjects))).execute()
        Hold.update(until=time.time() + _HOLD_SECONDS).where(mine).execute()
