"""Exam files in the server's memory: imports that are being worked on, and the last few that were reviewed."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Event, Lock, Thread

from etl.core.database import db
from etl.core.home import Home
from etl.core.memory import WorkerMemory
from etl.core.runner import RunnerOptions, open_runner
from etl.exams.starting import import_paper
from etl.exams.tables import PaperFile
from etl.files.checker import Checker

_MOST_REVIEWED = 3


class HeldPapers:
    """Only the process that holds an import can give it to slots, so this one works those runs itself."""

    def __init__(self) -> None:
        self._lock, self._stop = Lock(), Event()
        self._worker: Thread | None = None
        self._reviewed: OrderedDict[str, bytes] = OrderedDict()

    def take_in(self, home: Home, checker: Checker, name: str, pieces: Sequence[bytes], url: str) -> PaperFile:
        with self._lock:
            file, _ = import_paper(home, checker, name, pieces, url)
            if self._worker is None:
                self._worker = Thread(target=self._work, args=(home,))
                self._worker.start()
            return file

    def _work(self, home: Home) -> None:
        assert isinstance(home.memory, WorkerMemory)
        try:
            with db.connection_context(), open_runner(home, RunnerOptions(gate=False, patient=True)) as runner:
                while not self._stop.is_set():
                    if run_ids := [run.id for run in home.memory.open_runs()]:
                        runner.tick(run_ids)
                    elif self._lock.acquire(timeout=1):  # kept until the runner, which forgets all bytes, has closed
                        if not home.memory.open_runs():
                            self._worker = None
                            break
                        self._lock.release()
        finally:
            if self._worker is None:
                self._lock.release()
            else:
                self._worker = None

    def for_review(self, sha256: str, data: bytes | None = None) -> bytes | None:
        if data is not None:
            self._reviewed[sha256] = data
            while len(self._reviewed) > _MOST_REVIEWED:
                self._reviewed.popitem(last=False)
        return self._reviewed.get(sha256)

    def close(self) -> None:
        self._stop.set()
        if worker := self._worker:
            worker.join()
