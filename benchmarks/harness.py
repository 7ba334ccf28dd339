"""Running whole commands on chosen cores, in fresh homes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from etl.core.home import packaged

THUNHAN = str(Path(sys.executable).with_name("thunhan"))


@contextmanager
def fresh_home(engine: str = "viet") -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        settings = packaged("pipelines.yaml").read_text(encoding="utf-8").replace("engine: viet", f"engine: {engine}")
        Path(folder, "pipelines.yaml").write_text(settings, encoding="utf-8")
        yield Path(folder)


def timed(command: Sequence[object], cores: int) -> tuple[float, str]:
    """The seconds that a command takes from start to exit, and what it prints."""
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    started = time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr[-2000:]}")
    return time.perf_counter() - started, done.stdout
