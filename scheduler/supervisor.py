"""Claims jobs for its slots, keeps their leases, and replaces a slot that dies or hangs."""

import signal
import time
from contextlib import suppress
from multiprocessing.connection import wait

from peewee import fn

from etl.core import queue
from etl.core.config import POOLS
from etl.core.errors import LeaseLostError, ThunhanError
from etl.core.home import Home
from etl.core.queue import Wanted
from etl.core.runner import RunnerOptions
from etl.core.tables import Job, Run, State

from .gate import CpuGate, LoadMeter
from .recovery import recover, worker_name
from .slot import Slot

_TICK_SECONDS, _UPKEEP_SECONDS = 0.1, 0.5


class CrashError(ThunhanError):
    code = "crashed"


class HangError(ThunhanError):
    code = "timeout"


class Supervisor:
    def __init__(self, home: Home, options: RunnerOptions) -> None:
        self.started_at, self.held_by_gate = time.time(), False
        self._setup, self._name, self._next_upkeep = home.setup, worker_name(), 0.0
        self._gate = CpuGate(self._setup.config.gate, LoadMeter()) if options.gate else None
        sizes = {pool: getattr(self._setup.config.pools, pool).slots for pool in POOLS}
        sizes["cpu"] = options.cpu_slots or sizes["cpu"]
        self._slots = [Slot(home, None), *(Slot(home, pool) for pool, size in sizes.items() for _ in range(size))]
        queue.try_services_now()

    def tick(self, run_ids: list[int] | None = None) -> None:
        if time.monotonic() >= self._next_upkeep:
            self._upkeep()
        self._dispatch(run_ids)
        wait([slot.child.pipe for slot in self._busy() if slot.child], _TICK_SECONDS)
        for slot in self._busy():
            self._attend(slot)

    def close(self) -> None:
        for slot in self._slots:
            slot.kill()
        for slot in self._busy():
            self._settle(slot, None, interrupted=False)

    def _busy(self) -> list[Slot]:
        return [slot for slot in self._slots if slot.lease]

    def _dispatch(self, run_ids: list[int] | None) -> None:
        due = queue.pools_with_work()
        for slot in self._slots:
            if slot.lease or slot.pool not in due:
                continue
            new_runs = slot.pool != "cpu" or self._gate_is_open()
            if lease := queue.claim(self._setup, self._name, Wanted(slot.pool, new_runs, run_ids)):
                with suppress(OSError):  # a slot that dies just now is found by `_attend`
                    slot.start(lease)
            else:
                due.remove(slot.pool)

    def _gate_is_open(self) -> bool:
        if self._gate is None:
            return True
        oldest = Run.select(fn.MIN(Run.created_at)).where(Run.state == State.QUEUED).scalar()
        last_start = Run.select(fn.MAX(Run.started_at)).scalar() or 0
        is_open = self._gate.is_open(oldest and max(oldest, last_start))
        self.held_by_gate = bool(oldest) and not is_open and self._gate.load is not None
        return is_open

    def _attend(self, slot: Slot) -> None:
        try:
            if slot.job_ended():
                # Usually the job is settled already. If not, the slot could not write its result.
                self._settle(slot, None, interrupted=True)
            elif slot.hung:
                slot.kill()
                self._settle(slot, HangError(f"No progress for {self._setup.config.jobs.hang_seconds:g} s."))
        except (EOFError, OSError):
            code = slot.kill()
            # SIGKILL comes from outside, so it is not held against the job.
            self._settle(slot, None if code == -signal.SIGKILL else CrashError(f"The process died (code {code})."))

    def _settle(self, slot: Slot, error: Exception | None, *, interrupted: bool = True) -> None:
        lease, slot.lease = slot.lease, None
        assert lease is not None
        if Job.get_by_id(lease.job_id).state != State.RUNNING:
            return
        with suppress(LeaseLostError):
            if error:
                queue.fail(self._setup, lease, error)
            else:
                queue.release(self._setup, lease, interrupted=interrupted)

    def _upkeep(self) -> None:
        self._next_upkeep = time.monotonic() + _UPKEEP_SECONDS
        for slot in self._busy():
            assert slot.lease is not None
            if not queue.renew(self._setup, slot.lease, slot.progress):
                job = Job.get_by_id(slot.lease.job_id)
                if job.state == State.CANCELLED or job.claims != slot.lease.claim:
                    slot.kill()
                    slot.lease = None
        recover(self._setup)
