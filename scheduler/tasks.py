"""The door for Luigi's own command: `luigi --module etl.scheduler.tasks RunPipeline --pipeline NAME`."""

import sys
import uuid
from pathlib import Path

import luigi
from luigi.configuration import get_config

from etl.core.errors import ThunhanError
from etl.core.home import Home
from etl.core.plugins import Request
from etl.core.runner import RunnerOptions, all_cores, faults_of, feed_and_work, open_runner

# Left alone, Luigi exits with 0 after a failure.
for _outcome in ("task_failed", "missing_data", "already_running", "scheduling_error", "not_run"):
    if not get_config().has_option("retcode", _outcome):
        get_config().set("retcode", _outcome, "1")

# Leases keep two commands apart. Luigi's own lock files lie in a shared folder, where one user's bar another.
if not get_config().has_option("core", "no_lock"):
    get_config().set("core", "no_lock", "true")


def _central_scheduler() -> str | None:
    chosen = luigi.interface.core()
    return (
        None
        if chosen.local_scheduler
        else chosen.scheduler_url or f"http://{chosen.scheduler_host}:{chosen.scheduler_port}"
    )


class RunPipeline(luigi.Task):
    """Feeds a pipeline and works its jobs to the end, as `thunhan run` does."""

    pipeline = luigi.Parameter()
    # Private, so that no file name reaches luigid.
    path = luigi.Parameter(default="", significant=False, visibility=luigi.parameter.ParameterVisibility.PRIVATE)
    target = luigi.Parameter(default="")
    full = luigi.BoolParameter(description="OCR every page")
    no_gate = luigi.BoolParameter(description="start even when the machine is busy")
    # luigid remembers a task as done, but a source may have new items at every start.
    start = luigi.Parameter(default=uuid.uuid4().hex)
    _done = False

    def complete(self) -> bool:
        return self._done

    def run(self) -> None:
        home = Home.find()
        pipeline = home.setup.pipeline(self.pipeline)
        request = Request([Path(self.path)] if self.path else [], [self.target] if self.target else [], self.full)
        faults = []
        with open_runner(
            home.open(), RunnerOptions(all_cores(), gate=not self.no_gate, luigi_url=_central_scheduler())
        ) as runner:
            for item in feed_and_work(runner, pipeline.source.feed(home, pipeline, request)):
                faults += [f"{item.name}: {fault}" for fault in faults_of(item)]
        if faults:
            print(*faults, sep="\n", file=sys.stderr)
            raise ThunhanError(f"{len(faults)} refused or failed. The command's standard error lists them.")
        self._done = True
