"""A pipeline as it runs: its plugins made, and its stages in an order that works."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .config import Config, PoolName
from .errors import ConfigError
from .plugins import Source, Step
from .yaml_file import suggest


@dataclass(frozen=True)
class Stage:
    name: str
    steps: tuple[tuple[str, Step], ...]
    after: tuple[str, ...]
    for_each: str | None
    pool: PoolName
    enabled: bool


@dataclass(frozen=True)
class Pipeline:
    name: str
    source: Source
    stages: dict[str, Stage]  # each comes after those that it waits for

    def steps(self) -> Iterator[Step]:
        return (step for stage in self.stages.values() if stage.enabled for _, step in stage.steps)

    def stages_before(self, name: str) -> set[str]:
        """The stages that `name` waits for, directly or not."""
        found = {name}
        for stage in reversed(self.stages.values()):
            if stage.name in found:
                found.update(stage.after)
        return found - {name}

    def values_read_after(self, name: str) -> set[str]:
        """The names of the values that stages later than `name` may ask the store for."""
        later = list(self.stages.values())[list(self.stages).index(name) + 1 :]
        return {v.name for stage in later for _, s in stage.steps for v in (*s.needs, *s.wants, *s.gathers)}


@dataclass(frozen=True)
class Setup:
    """pipelines.yaml, checked."""

    config: Config
    pipelines: Mapping[str, Pipeline]

    def check(self) -> None:
        """Raise the faults of any pipeline now, as a service must before it starts."""
        list(self.pipelines.values())

    def pipeline(self, name: str) -> Pipeline:
        if name not in self.pipelines:
            raise ConfigError(f"There is no pipeline {name!r}" + suggest(name, self.pipelines))
        return self.pipelines[name]
