"""The shape of pipelines.yaml."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field, StringConstraints

from .plugins import Options

Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_-]{0,39}$")]
PoolName = Literal["cpu", "network", "model"]
POOLS: tuple[PoolName, ...] = get_args(PoolName)
PluginUse = Any  # a name, or {name: options}; checked against the plugin's own model


class Gate(Options):
    """Holds back the start of new `cpu` work while other programs keep the machine busy."""

    max_load_percent: float = Field(80, ge=0, le=100)
    """Other programs' share of the processors above which nothing new starts."""
    max_wait_minutes: float = Field(15, ge=0)
    """When nothing has started for this long, the next item starts anyway."""
    stall_alert_minutes: float = Field(30, gt=0)
    """Work that has waited this long raises the event `ai.queue.stalled`."""


class Pool(Options):
    """How many jobs of one kind run at once. Immediate work has a slot of its own beside these."""

    slots: int = Field(ge=1, le=256)
    """Jobs at once in one worker. `run` and Luigi's command use all cores for `cpu` instead."""
    limit: int | None = Field(None, ge=1)
    """Jobs at once over all workers and machines."""


class Pools(Options):
    """The three kinds of job. One kind never waits for another."""

    cpu: Pool = Pool(slots=1)
    """Reading and OCR. Only this pool is gated."""
    network: Pool = Pool(slots=2, limit=2)
    """Crawls and downloads."""
    model: Pool = Pool(slots=4, limit=4)
    """Calls to a model server."""


class Jobs(Options):
    """What happens when a job goes wrong."""

    attempts: int = Field(3, ge=1)
    """Tries for a job that raises an error, crashes or hangs."""
    retry_seconds: float = Field(2, ge=0)
    """The pause before the second try. It doubles each time."""
    hang_seconds: float = Field(60, gt=0)
    """A job that makes no progress for this long is killed."""
    unreachable_hours: float = Field(6, ge=0)
    """How long a job waits for a service that is away, using no attempts."""
    unreachable_retry_seconds: float = Field(30, gt=0)
    """The pause between tries at such a service."""
    lease_seconds: float = Field(30, ge=1)
    """A job whose worker has been silent for this long goes back to the queue."""


class StageConfig(Options):
    """One job for each item, and one Luigi task."""

    steps: list[PluginUse] = Field(min_length=1)
    """What it does, in order: each a step's name, or the name with its options."""
    after: Name | list[Name] = []
    """The stages that must end first."""
    for_each: Name | None = None
    """Run once for each such part that an earlier stage made."""
    pool: PoolName = "cpu"
    """The kind of slot that it takes."""
    enabled: bool = True
    """A stage that is off is passed over."""


class PipelineConfig(Options):
    """A graph of stages, fed by a source."""

    source: PluginUse
    """Where items come from: a source's name, or the name with its options."""
    stages: dict[Name, StageConfig] = Field(min_length=1)
    """The stages by name."""


class Config(Options):
    """pipelines.yaml"""

    gate: Gate = Gate()
    """When new work may start."""
    pools: Pools = Pools()
    """How much runs at once."""
    jobs: Jobs = Jobs()
    """Retries and timeouts."""
    pipelines: dict[Name, PipelineConfig] = Field(min_length=1)
    """The pipelines by name."""
