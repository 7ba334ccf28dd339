"""The CPU gate: new work starts only while other programs leave room."""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from peewee import fn

from etl.core import events, overrides
from etl.core.config import Gate
from etl.core.jobs import waiting_since
from etl.core.tables import Run

_SAMPLE_SECONDS, _FIRST_SAMPLE_SECONDS, _STALE_SECONDS = 1.0, 0.2, 20


def _seconds_by_process(workers: Iterable[int]) -> dict[int, float]:
    """Processor time of these workers and all that they started, each with that of its ended children."""
    seconds: dict[int, float] = {}
    for worker in workers:
        with suppress(psutil.Error):
            for process in (root := psutil.Process(worker), *root.children(recursive=True)):
                with suppress(psutil.Error):
                    seconds[worker] = seconds.get(worker, 0.0) + sum(process.cpu_times()[:4])
    return seconds


def _machine_seconds() -> float:
    times = psutil.cpu_times()
    not_work = ("idle", "iowait", "guest", "guest_nice")  # guests are counted in user time already
    return float(sum(seconds for name, seconds in times._asdict().items() if name not in not_work))


def container_usage(cgroup: Path) -> tuple[float, float] | None:
    """Processor seconds used and cores allowed, where a cgroup limits them."""
    try:
        if (cgroup / "cpu.max").exists():
            quota, period = (cgroup / "cpu.max").read_text().split()
            used = (
                int(dict(line.split() for line in (cgroup / "cpu.stat").read_text().splitlines())["usage_usec"]) / 1e6
            )
        else:  # cgroup version 1
            quota, period = ((cgroup / f"cpu/cpu.cfs_{name}_us").read_text().strip() for name in ("quota", "period"))
            used = int((cgroup / "cpuacct/cpuacct.usage").read_text()) / 1e9
    except OSError:
        return None
    return None if quota in ("max", "-1") else (used, int(quota) / int(period))


class _Sample(NamedTuple):
    at: float
    scopes: list[tuple[float, float]]  # seconds used and cores, of the machine and of a container
    own: dict[int, float]


class LoadMeter:
    """Other programs' share of the machine or, if that is higher, of the container's allowance."""

    def __init__(self, workers: Callable[[], set[int]] = set, cgroup: Path = Path("/sys/fs/cgroup")) -> None:
        """`workers` gives the process ids of thunhan's other workers on this machine, whose load is ours too."""
        self._workers, self._cgroup = workers, cgroup
        self._percent: float | None = None
        self._last = self._sample(())

    def _sample(self, known: Iterable[int]) -> _Sample:
        scopes = [(_machine_seconds(), float(psutil.cpu_count() or 1)), container_usage(self._cgroup)]
        return _Sample(
            time.monotonic(), list(filter(None, scopes)), _seconds_by_process({os.getpid(), *known, *self._workers()})
        )

    def percent(self) -> float | None:
        """None until it has watched for long enough."""
        if time.monotonic() - self._last.at > _STALE_SECONDS:  # nobody has asked for a while, so start afresh
            self._last, self._percent = self._sample(()), None
        before = self._last
        if time.monotonic() - before.at >= (_FIRST_SAMPLE_SECONDS if self._percent is None else _SAMPLE_SECONDS):
            now = self._last = self._sample(before.own)
            own = sum(max(0, seconds - before.own.get(pid, seconds)) for pid, seconds in now.own.items())
            shares = ((b - a - own) / cores for (a, _), (b, cores) in zip(before.scopes, now.scopes, strict=False))
            self._percent = min(100.0, max(0.0, 100 * max(shares) / (now.at - before.at)))
        return self._percent


class CpuGate:
    def __init__(self, config: Gate, meter: LoadMeter) -> None:
        self._config, self._meter = config, meter
        self.load: float | None = None
        self.holding = False

    def is_open(self) -> bool:
        """Whether a new item may start. Call it often: the load is measured between calls."""
        self.load, oldest = self._meter.percent(), waiting_since()
        threshold = overrides.get(overrides.GATE_THRESHOLD, self._config.max_load_percent)
        is_open = self.load is not None and self.load <= threshold
        if oldest and not is_open:
            last_start = Run.select(fn.MAX(Run.started_at)).scalar() or 0
            is_open = time.time() - max(oldest, last_start) >= self._config.max_wait_minutes * 60
        if self.holding != (holding := bool(oldest) and not is_open and self.load is not None):
            self.holding = holding
            events.log(
                "ai.gate.closed" if holding else "ai.gate.opened", load=round(self.load or 0), threshold=threshold
            )
        return is_open
