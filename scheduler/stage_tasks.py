"""Luigi tasks built from pipelines.yaml: one class for each stage, one task for each job."""

import logging
from collections.abc import Callable
from functools import cache
from typing import ClassVar

import luigi
from luigi.scheduler import Scheduler
from luigi.task_register import Register
from luigi.worker import Worker

from etl.core.execution import Pulse, execute
from etl.core.home import Home
from etl.core.queue import Lease
from etl.core.tables import Job, State


class JobTarget(luigi.Target):
    """Complete when the database says so."""

    def __init__(self, job_id: int) -> None:
        self._job_id = job_id

    def exists(self) -> bool:
        return bool(Job.select().where(Job.id == self._job_id, Job.state == State.SUCCEEDED).exists())


class StageTask(luigi.Task):
    """Its parameters are ids alone, because Luigi's interface has no sign-in."""

    item = luigi.IntParameter()
    job = luigi.IntParameter()
    assignment: tuple[Home, Lease, Pulse]
    failure: BaseException | None = None
    after: ClassVar[tuple[str, ...]] = ()

    def requires(self) -> list["StageTask"]:
        """The last finished job of each stage before this one, which stands for all of that stage's parts."""
        if not hasattr(self, "assignment"):
            return []
        finished = Job.select().where(Job.run == self.item, Job.state == State.SUCCEEDED)
        last = (finished.where(Job.stage == stage).order_by(Job.id.desc()).first() for stage in self.after)
        return [task_for(self.assignment[0], job) for job in last if job]

    def output(self) -> JobTarget:
        return JobTarget(self.job)

    def run(self) -> None:
        execute(*self.assignment)

    def on_failure(self, exception: BaseException) -> str:
        self.failure = exception
        return type(exception).__name__


@cache
def _stage_class(pipeline: str, stage: str, after: tuple[str, ...]) -> Callable[..., StageTask]:
    return type(stage, (StageTask,), {"task_namespace": pipeline, "after": after})


def task_for(home: Home, job: Job) -> StageTask:
    pipeline = home.setup.pipelines.get(job.run.pipeline)
    stage = pipeline.stages.get(job.stage) if pipeline else None
    return _stage_class(job.run.pipeline, job.stage, stage.after if stage else ())(item=job.run_id, job=job.id)


def run_job(home: Home, lease: Lease, pulse: Pulse) -> BaseException | None:
    """Have Luigi run a claimed job in this process, where the engines stay loaded. Returns what it raised."""
    logging.getLogger("luigi-interface").disabled = True  # the job's row and the event log tell what happened
    task = task_for(home, Job.get_by_id(lease.job_id))
    task.assignment = (home, lease, pulse)
    worker = Worker(Scheduler(), worker_id="slot", no_install_shutdown_handler=True, timeout=0, keep_alive=False)
    worker.add(task)
    worker.run()
    Register.clear_instance_cache()
    return task.failure
