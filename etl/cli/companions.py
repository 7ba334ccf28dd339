"""The programs that `serve` runs beside itself."""

import ctypes
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from etl.core import events

_PR_SET_PDEATHSIG, _RESTART_SECONDS = 1, 2
_prctl = ctypes.CDLL(None).prctl


def _keep_running(command: list[str], stop: Event) -> None:
    while not stop.is_set():
        # If this process is killed outright, Linux tells the companion to stop.
        with subprocess.Popen(
            command, start_new_session=True, preexec_fn=lambda: _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        ) as process:
            while process.poll() is None and not stop.wait(1):
                pass
            process.terminate()
        if not stop.wait(_RESTART_SECONDS):
            events.log("serve.companion_restarted", exit_code=process.returncode)


@contextmanager
def companions(commands: list[list[str]]) -> Iterator[None]:
    stop = Event()
    threads = [Thread(target=_keep_running, args=(command, stop)) for command in commands]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
