"""Builds the pipelines that a YAML file declares, finding every fault on the way."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pydantic import ValidationError

from . import registry
from .config import Config, StageConfig
from .errors import ConfigError
from .pipeline import Pipeline, Setup, Stage
from .plugins import Source, Value
from .yaml_file import Key, YamlFile, suggest


def assemble(file: YamlFile) -> Setup:
    """With every pipeline checked."""
    config = file.check(Config, file.data)
    built = {name: _pipeline(file, name, data) for name, data in _mapping(file.data, "pipelines").items()}
    ready = {name: _under(config, file, pipeline) for name, pipeline in built.items() if pipeline and config}
    file.raise_faults()
    assert config is not None
    return Setup(config, ready)


def assemble_on_demand(file: YamlFile) -> Setup:
    """Each pipeline's plugins are loaded when it is first asked for, so that no command waits for another's."""
    config = file.check(Config, file.data)
    return assemble(file) if config is None or file.faults else Setup(config, _OnDemand(config, file))


class _OnDemand(Mapping[str, Pipeline]):
    def __init__(self, config: Config, file: YamlFile) -> None:
        self._config, self._file, self._built = config, file, dict[str, Pipeline]()

    def __getitem__(self, name: str) -> Pipeline:
        if name not in self._built:
            pipeline = _pipeline(self._file, name, self._file.data["pipelines"][name])
            pipeline = pipeline and _under(self._config, self._file, pipeline)
            if pipeline is None or self._file.faults:
                pipeline = assemble(self._file).pipelines[name]  # which raises them all
            self._built[name] = pipeline
        return self._built[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._config.pipelines)

    def __len__(self) -> int:
        return len(self._config.pipelines)


def _under(config: Config, file: YamlFile, pipeline: Pipeline) -> Pipeline:
    """The pipeline with those stages switched off that have nothing to work with."""
    stages = {}
    for name, stage in pipeline.stages.items():
        for index, (step_name, step) in enumerate(stage.steps):
            key = ("pipelines", pipeline.name, "stages", name, "steps", index)
            if fault := step.fault_in(config):
                file.fault(key, fault)
            if pipeline.source.in_memory_only and (written := step.leaves_on_disk()):
                file.fault(key, f"this pipeline reads in memory only, but {step_name} {written}")
        idle = {step.is_available(config) for _, step in stage.steps} - {None} == {False}
        stages[name] = replace(stage, enabled=False) if idle else stage
    return replace(pipeline, stages=stages)


def _mapping(data: object, key: str) -> dict[str, Any]:
    """The well-formed children of `key`. Checking `Config` reports the others."""
    children = data.get(key) if isinstance(data, dict) else None
    return {k: v for k, v in children.items() if isinstance(v, dict)} if isinstance(children, dict) else {}


def _plugin(file: YamlFile, kind: str, use: object, key: Key) -> tuple[str, Any] | None:
    if isinstance(use, str):
        use = {use: None}
    if not isinstance(use, dict) or len(use) != 1:
        file.fault(key, f"expected one {kind}: its name, or `name: {{option: value}}`")
        return None
    [(name, options)] = use.items()
    if name not in registry.installed(f"{kind}s"):
        file.fault(key, f"unknown {kind} {name!r}" + suggest(name, registry.installed(f"{kind}s")))
        return None
    try:
        plugin = file.check(registry.load(f"{kind}s", name), {} if options is None else options, (*key, name))
    except ConfigError as error:
        file.fault(key, str(error))
        return None
    return None if plugin is None else (name, plugin)


def _stage(file: YamlFile, name: str, data: dict[str, Any], key: Key) -> Stage | None:
    uses = data["steps"] if isinstance(data.get("steps"), list) else []
    steps = [_plugin(file, "step", use, (*key, "steps", index)) for index, use in enumerate(uses)]
    try:
        config = StageConfig.model_validate(data)
    except ValidationError:
        return None
    if None in steps:
        return None
    after = (config.after,) if isinstance(config.after, str) else tuple(config.after)
    return Stage(name, tuple(filter(None, steps)), after, config.for_each, config.pool, config.enabled)


def _pipeline(file: YamlFile, name: str, data: dict[str, Any]) -> Pipeline | None:
    key = ("pipelines", name, "stages")
    source = _plugin(file, "source", data["source"], ("pipelines", name, "source")) if "source" in data else None
    declared = {n: _stage(file, n, stage, (*key, n)) for n, stage in _mapping(data, "stages").items()}
    stages = {n: stage for n, stage in declared.items() if stage}
    for stage in stages.values():
        for missing in set(stage.after) - set(declared):
            file.fault((*key, stage.name, "after"), f"unknown stage {missing!r}" + suggest(missing, declared))
    try:
        order = list(TopologicalSorter({n: stage.after for n, stage in stages.items()}).static_order())
    except CycleError as cycle:
        file.fault((*key, cycle.args[1][0], "after"), "stages wait for each other: " + " → ".join(cycle.args[1]))
        return None
    if source is None:
        return None
    chain = _Chain(file, key, source[1])
    for stage in (stages[n] for n in order if n in stages):
        chain.check(stage)
    return Pipeline(name, source[1], {n: stages[n] for n in order if n in stages})


Scope = tuple[str, ...]  # the parts that a job is inside, outermost first


@dataclass
class _Offer:
    """What a stage and those before it leave for later ones."""

    values: set[tuple[Value[Any], Scope]] = field(default_factory=set)
    parts: dict[str, Scope] = field(default_factory=dict)


class _Chain:
    """Checks that each step's needs are given before it."""

    def __init__(self, file: YamlFile, key: Key, source: Source) -> None:
        self._file, self._key = file, key
        self._from_source: set[tuple[Value[Any], Scope]] = {(value, ()) for value in source.gives}
        self._offers: dict[str, _Offer] = {}

    def check(self, stage: Stage) -> None:
        if not set(stage.after) <= set(self._offers):
            return  # an earlier stage has a fault, and more would only follow from it
        offer = _Offer(set(self._from_source))
        for earlier in stage.after:
            offer.values |= self._offers[earlier].values
            offer.parts |= self._offers[earlier].parts
        if stage.for_each and stage.for_each not in offer.parts:
            if stage.enabled:
                message = f"no stage before this one splits into {stage.for_each!r}"
                self._file.fault((*self._key, stage.name, "for_each"), message + suggest(stage.for_each, offer.parts))
                return
        elif stage.enabled:
            self._check_steps(stage, offer.parts[stage.for_each] if stage.for_each else (), offer)
        self._offers[stage.name] = offer

    def _check_steps(self, stage: Stage, scope: Scope, offer: _Offer) -> None:
        before = set(offer.values)
        at_hand = {v for v, where in before if v.stored_as and where == scope[: len(where)]}
        below = {v for v, where in before if v.stored_as and len(where) > len(scope) and where[: len(scope)] == scope}
        for index, (name, step) in enumerate(stage.steps):
            for value in [*(v for v in step.needs if v not in at_hand), *(v for v in step.gathers if v not in below)]:
                self._file.fault(
                    (*self._key, stage.name, "steps", index), f"{name} needs {_why_missing(value, before)}"
                )
            at_hand |= set(step.gives)
            offer.values |= {(value, scope) for value in step.gives}
            for value in step.splits_into:
                offer.parts[value.name] = (*scope, value.name)
                offer.values.add((value, (*scope, value.name)))


def _why_missing(value: Value[Any], before: set[tuple[Value[Any], Scope]]) -> str:
    namesakes = {other for other, _ in before if other.name == value.name}
    if not namesakes:
        return f"{value.name!r}, which no step before it gives (`thunhan plugins` shows which steps do)"
    if value not in namesakes:
        return f"{value.name!r}, but is given another type under that name"
    if value.stored_as is None:
        return f"{value.name!r}, which lives in memory: the step that gives it must be in the same stage"
    return f"{value.name!r}, which is given under another `for_each`"
