"""Child processes, for work that can crash or hang."""

import gc
import multiprocessing
import os
import signal
import socket
import tempfile
from collections.abc import Callable
from multiprocessing import forkserver, util
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from . import quick_exit, registry
from .errors import ThunhanError

T = TypeVar("T")
_LONGEST_SOCKET_FOLDER = 70  # a socket's whole path may have 107 bytes

# One server imports the common modules once and forks each child: quick, and safe beside threads.
_context = multiprocessing.get_context("forkserver")


def machine_name() -> str:
    """Two containers can share a host name, but process ids compare only inside one namespace."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}/{namespace.stat().st_ino if namespace.exists() else 0}"


def worker_name() -> str:
    return f"{machine_name()}:{os.getpid()}"


def warm_up(*modules: str) -> None:
    """Start the fork server, so that its imports overlap this process's own. Many slots will need `modules`."""
    # Work is spread over processes, so a library's own threads would only compete.
    for name in ("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(name, "1")
    runners = (entry.module for entry in registry.installed("runners").values())
    _context.set_forkserver_preload([quick_exit.__name__, *runners, *modules])
    if len(usual := tempfile.gettempdir()) > _LONGEST_SOCKET_FOLDER:
        tempfile.tempdir = "/tmp"
        util.get_temp_dir()  # multiprocessing keeps this for its sockets
        tempfile.tempdir = usual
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


class HelperLostError(ThunhanError):
    """The call crashed its process, or took too long."""

    code = "crashed"


def _answer_calls(pipe: Connection) -> None:
    while True:
        function, arguments = pipe.recv()
        try:
            pipe.send((True, function(*arguments)))
        except Exception as error:
            pipe.send(
                (False, error if isinstance(error, ThunhanError) else ThunhanError(f"{type(error).__name__}: {error}"))
            )


class Isolated:
    """Calls functions in a few processes of their own. Any number of threads may call; each waits for a free one."""

    def __init__(self, processes: int = 1) -> None:
        self._free: SimpleQueue[Child | None] = SimpleQueue()
        for _ in range(processes):
            self._free.put(None)

    def call(self, seconds: float, function: Callable[..., T], *arguments: Any) -> T:
        child = self._free.get()
        try:
            if child and child.pipe.poll():  # it died while idle, through no fault of this call
                child.kill()
                child = None
            child = child or Child(_answer_calls)
            child.pipe.send((function, arguments))
            if not child.pipe.poll(seconds):
                raise TimeoutError
            succeeded, answer = child.pipe.recv()
        except (EOFError, OSError) as error:
            if child is None:
                raise
            child.kill()
            child = None
            raise HelperLostError(
                f"took over {seconds:g} s" if isinstance(error, TimeoutError) else "crashed the library"
            ) from error
        finally:
            self._free.put(child)
        if not succeeded:
            raise answer
        return cast(T, answer)

    def close(self) -> None:
        while not self._free.empty():
            if child := self._free.get():
                child.kill()
