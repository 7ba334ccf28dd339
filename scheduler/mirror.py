"""Shows the queue in luigid. It is only a picture: work goes on while luigid is down, and it catches up after."""

import html
import json
import time
from threading import Event, Thread
from typing import Any

import peewee
from luigi.task_register import Register

from etl.core import events
from etl.core.database import reconnect
from etl.core.home import Home
from etl.core.tables import OPEN, WAITING, Job, Run, State

from .stage_tasks import task_for

_EVERY_SECONDS, _IDLE_SECONDS, _ALL_AGAIN_SECONDS = 1, 5, 30
_MOST_RUNS, _MOST_JOBS, _SHOWN_AFTER_END = 200, 3000, 600  # luigid slows down past some thousand tasks
_WORKER = "thunhan"  # one name for all, since luigid lets only a task's own worker end it
_STATUSES = {State.RUNNING: "RUNNING", State.SUCCEEDED: "DONE", State.FAILED: "FAILED", State.CANCELLED: "DISABLED"}


class Mirror:
    def __init__(self, home: Home, url: str) -> None:
        import requests

        self._home, self._url, self._stop = home, url.rstrip("/"), Event()
        self._session = requests.Session()
        self._session.trust_env = False
        self._sent: dict[str, dict[str, Any]] = {}
        self._active = True
        self._thread = Thread(target=self._keep_showing, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(3)

    def _keep_showing(self) -> None:
        was_up, renewed, last = True, time.monotonic(), False
        while not last:
            last = self._stop.wait(_EVERY_SECONDS if self._active else _IDLE_SECONDS)
            if time.monotonic() - renewed > _ALL_AGAIN_SECONDS:  # luigid may have restarted unseen
                self._sent, renewed = {}, time.monotonic()
            try:
                self._show()
                was_up = True
            except peewee.PeeweeException:
                reconnect()
            except OSError as error:
                if was_up:
                    events.log("luigid.unreachable", reason=type(error).__name__)
                self._sent, was_up = {}, False

    def _call(self, method: str, **arguments: Any) -> None:
        self._session.post(
            f"{self._url}/api/{method}", data={"data": json.dumps(arguments)}, timeout=2
        ).raise_for_status()

    def _show(self) -> None:
        self._call("ping", worker=_WORKER)
        waiting = (
            Run.select().where(Run.state.in_(OPEN)).order_by(Run.state.desc(), Run.priority, Run.id).limit(_MOST_RUNS)
        )
        ended = (
            Run.select()
            .where(Run.ended_at > time.time() - _SHOWN_AFTER_END)
            .order_by(Run.ended_at.desc())
            .limit(_MOST_RUNS)
        )
        runs = {run.id: run for run in (*waiting, *ended)}
        self._active = any(run.state in OPEN for run in runs.values())
        task_ids: dict[int, dict[str, list[str]]] = {run_id: {} for run_id in runs}
        jobs = (
            Job.select()
            .where(Job.run.in_(list(runs)), Job.replaced_by.is_null())
            .order_by(Job.id.desc())
            .limit(_MOST_JOBS)
        )
        for job in reversed(list(jobs)):
            job.run, earlier = runs[job.run_id], task_ids[job.run_id]
            task = task_for(self._home, job)
            # Ids and error codes alone: luigid has no sign-in, and shows messages as HTML.
            params = {"subject": job.run.subject, "item": str(job.run_id), "job": str(job.id)}
            note = html.escape(f"{job.error_code} in {job.error_step or job.stage}") if job.error_code else None
            deps = [task_id for stage in task.after for task_id in earlier.get(stage, [])]
            self._send(task.task_id, task.task_family, params, job.state, deps, note, round(job.progress * 100))
            earlier.setdefault(job.stage, []).append(task.task_id)
        for run in runs.values():
            deps = [task_id for stage in task_ids[run.id].values() for task_id in stage]
            params = {"subject": run.subject, "item": str(run.id), "purpose": run.purpose}
            state = State.QUEUED if run.state in OPEN else run.state
            self._send(f"{run.pipeline}_{run.id}", run.pipeline, params, state, deps)
        Register.clear_instance_cache()

    def _send(
        self,
        task_id: str,
        family: str,
        params: dict[str, str],
        state: str,
        deps: list[str],
        note: str | None = None,
        percent: int = 0,
    ) -> None:
        status = "PENDING" if state in WAITING else _STATUSES[State(state)]
        now, before = {"status": status, "deps": deps, "note": note, "percent": percent}, self._sent.get(task_id, {})
        if now == before:
            return
        task = {
            "task_id": task_id,
            "family": family,
            "params": params,
            "deps": deps,
            "worker": _WORKER,
            "runnable": False,
        }
        if before.get("status") == "RUNNING" and status in ("PENDING", "DISABLED"):
            self._call("add_task", **task, status="FAILED")  # the only way out of RUNNING that luigid allows
        self._call("add_task", **task, status=status, expl=note and json.dumps(note))
        if status == "RUNNING" or note:
            self._call("set_task_status_message", task_id=task_id, status_message=note or "running")
            self._call("set_task_progress_percentage", task_id=task_id, progress_percentage=percent)
        self._sent[task_id] = now
