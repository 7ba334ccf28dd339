"""Prometheus metrics. They come from the database, so any one worker speaks for all."""

import time
from collections.abc import Iterator

from peewee import fn
from prometheus_client import CollectorRegistry
from prometheus_client.core import GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector

from .database import db
from .jobs import waiting_since
from .tables import OPEN, Job, Run, State


class _QueueCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        with db.connection_context():
            metrics = list(self._measure())
        return iter(metrics)

    def _measure(self) -> Iterator[Metric]:
        jobs = GaugeMetricFamily("thunhan_jobs", "Jobs by state.", labels=["pipeline", "stage", "state"])
        ran = SummaryMetricFamily(
            "thunhan_job_run_seconds", "Running time of finished jobs.", labels=["pipeline", "stage"]
        )
        waited = SummaryMetricFamily(
            "thunhan_job_wait_seconds", "Their time in the queue.", labels=["pipeline", "stage"]
        )
        groups = (Run.pipeline, Job.stage, Job.state)
        sums = (fn.COUNT(Job.id), fn.SUM(Job.ended_at - Job.started_at), fn.SUM(Job.started_at - Job.created_at))
        for pipeline, stage, state, count, running, waiting in db.execute(
            Job.select(*groups, *sums).join(Run).group_by(*groups)
        ):
            jobs.add_metric([pipeline, stage, state], count)
            if state == State.SUCCEEDED:
                ran.add_metric([pipeline, stage], count, running)
                waited.add_metric([pipeline, stage], count, waiting)
        yield from (jobs, ran, waited)
        oldest = time.time() - (waiting_since() or time.time())
        yield GaugeMetricFamily(
            "thunhan_oldest_waiting_seconds", "Age of the oldest item not yet begun.", max(0, oldest)
        )
        away = Job.select().where(Job.state.in_(OPEN), Job.unreachable_since.is_null(False)).count()
        yield GaugeMetricFamily("thunhan_jobs_waiting_for_service", "Jobs whose service is unreachable.", away)


def queue_metrics() -> CollectorRegistry:
    registry = CollectorRegistry()
    registry.register(_QueueCollector())
    return registry
