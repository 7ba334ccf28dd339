"""The CPU gate: new work starts only while other programs leave room."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

from etl.core import overrides
from etl.core.config import Gate
from etl.core.runner import all_cores

_SAMPLE_SECONDS, _FIRST_SAMPLE_SECONDS = 1.0, 0.2


def _own_seconds() -> float:
    """Processor time of this process and all that it started, ended ones included."""
    me, total = psutil.Process(), 0.0
    for process in (me, *me.children(recursive=True)):
        with suppress(psutil.Error):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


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


class LoadMeter:
    """Other programs' share of the machine or, if that is higher, of the container's allowance."""

    def __init__(self, cgroup: Path = Path("/sys/fs/cgroup")) -> None:
        self._cgroup = cgroup
        self._percent: float | None = None
        self._last = self._sample()

    def _sample(self) -> tuple[float, list[tuple[float, float]]]:
        own = _own_seconds()
        scopes = [(_machine_seconds(), float(psutil.cpu_count() or all_cores())), container_usage(self._cgroup)]
        return time.monotonic(), [(used - own, cores) for used, cores in filter(None, scopes)]

    def percent(self) -> float | None:
        """None until it has watched for long enough."""
        then, before = self._last
        if time.monotonic() - then >= (_FIRST_SAMPLE_SECONDS if self._percent is None else _SAMPLE_SECONDS):
            now, after = self._last = self._sample()
            shares = ((b - a) / cores / (now - then) for (a, _), (b, cores) in zip(before, after, strict=False))
            self._percent = min(100.0, max(0.0, 100 * max(shares)))
        return self._percent


class CpuGate:
    def __init__(self, config: Gate, meter: LoadMeter) -> None:
        self._config, self._meter = config, meter
        self.load: float | None = None

    def is_open(self, waiting_since: float | None) -> bool:
        """`waiting_since` is the later of the last start and the time when the oldest waiting item came."""
        self.load = self._meter.percent()
        if waiting_since is not None and time.time() - waiting_since >= self._config.max_wait_minutes * 60:
            return True
        threshold: float = overrides.get(overrides.GATE_THRESHOLD, self._config.max_load_percent)
        return self.load is not None and self.load <= threshold
