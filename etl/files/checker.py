"""Checks files in a process of their own, so that one which crashes or hangs a library costs only itself."""

from collections.abc import Callable
from multiprocessing.connection import Connection

from etl.core.processes import Child

from . import limits, refusal
from .facts import FileFacts
from .kinds import IMAGE_KINDS, identify
from .refusal import Refusal


def examine(data: bytes) -> FileFacts:
    kind = "file"
    try:
        kind = identify(data)
        # Imported here: the libraries load only where, and when, a file needs them.
        if kind == "pdf":
            from .pdf_check import examine_pdf

            return examine_pdf(data)
        if kind in IMAGE_KINDS:
            from .images import examine_image

            return examine_image(data, kind)
        return FileFacts(kind)
    except (Refusal, ImportError):
        raise
    except Exception as error:  # a parser can raise anything at all on a damaged file
        raise refusal.invalid(kind, f"The file is damaged or cut short ({error}).") from error


def _serve(pipe: Connection, check: Callable[[bytes], FileFacts]) -> None:
    while True:
        data = pipe.recv_bytes()
        try:
            pipe.send(check(data))
        except Exception as error:
            pipe.send(error)


class Checker:
    """For one thread at a time. Close it when done."""

    def __init__(self, check: Callable[[bytes], FileFacts] = examine, seconds: float = limits.CHECK_SECONDS) -> None:
        self._check, self._seconds = check, seconds
        self._child: Child | None = None

    def examine(self, data: bytes) -> FileFacts:
        """The file's facts, or a `Refusal`."""
        if self._child and self._child.pipe.poll():  # it died while idle, through no fault of this file
            self.close()
        self._child = self._child or Child(_serve, self._check)
        try:
            self._child.pipe.send_bytes(data)
            if not self._child.pipe.poll(self._seconds):
                raise TimeoutError
            answer: FileFacts | Exception = self._child.pipe.recv()
        except (EOFError, OSError) as error:
            self.close()
            what = f"took over {self._seconds:g} s" if isinstance(error, TimeoutError) else "crashed the library"
            raise refusal.invalid("file", f"Opening the file {what}.") from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
