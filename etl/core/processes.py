"""Child processes, for work that can crash or hang."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from typing import Any

from . import registry

# One server imports the common modules once and forks each child: quick, and safe beside threads.
_context = multiprocessing.get_context("forkserver")


def warm_up() -> None:
    """Start the fork server, so that its imports overlap this process's own."""
    # Work is spread over processes, so a library's own threads would only compete.
    for name in ("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(name, "1")
    _context.set_forkserver_preload([entry.module for entry in registry.installed("runners").values()])
    forkserver.ensure_running()


def _child_main(serve: Callable[..., None], pipe: Connection, arguments: tuple[Any, ...]) -> None:
    os.setpgid(0, 0)  # so that Ctrl-C reaches the parent alone, and killing this also ends what it started
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the parent decides how work stops
    os.dup2(2, 1)  # standard output is the parent's, and may be JSON
    # Pages make many small objects and few cycles, so the collector need not look often, nor at what is imported.
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        serve(pipe, *arguments)
    except (EOFError, BrokenPipeError, ConnectionResetError):
        return  # the parent has gone


class Child:
    """A process that runs `serve(pipe, *arguments)`."""

    def __init__(self, serve: Callable[..., None], *arguments: Any) -> None:
        warm_up()
        self.pipe, theirs = _context.Pipe()
        self._process = _context.Process(target=_child_main, args=(serve, theirs, arguments))
        self._process.start()
        theirs.close()

    def kill(self) -> int | None:
        """End it, with any programs that it started. Returns its exit code, negative for a signal."""
        assert self._process.pid is not None
        try:
            os.killpg(self._process.pid, signal.SIGKILL)
        except ProcessLookupError:
            self._process.kill()
        self._process.join()
        self.pipe.close()
        return self._process.exitcode
