"""The plugin contract. A plugin is a pydantic model: its fields are its options in YAML."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter

if TYPE_CHECKING:
    from .config import Config
    from .home import Home
    from .pipeline import Pipeline
    from .tables import Job, Run

T = TypeVar("T")


@dataclass(frozen=True)
class Value(Generic[T]):
    """A named, typed thing that steps hand on.

    With `stored_as`, it can pass to later stages, through the database as JSON. Without, it lives in
    memory only. One that is an iterator streams: it is drained when its stage ends.
    """

    name: str
    stored_as: type[T] | None = None

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        assert self.stored_as is not None
        return TypeAdapter(self.stored_as)


Values = tuple[Value[Any], ...]
Contents = Mapping[Value[Any], Any]


class Work(Protocol):
    """What a step sees of its job."""

    home: "Home"
    pipeline: str
    run_id: int
    step: str | None  # the name of the one that is running

    def __getitem__(self, value: Value[T]) -> T: ...

    def __setitem__(self, value: Value[T], content: T) -> None: ...

    def get(self, value: Value[T]) -> T | None: ...

    def add_part(self, value: Value[T], content: T) -> None:
        """Make one more job for each later stage that has `for_each` with this value."""

    def start(self, subject: str, values: Contents) -> int:
        """Start another run of this pipeline, inside `transaction`. Whoever waits for this run waits for that too."""

    def gather(self, value: Value[T]) -> list[T]:
        """What each finished part of an earlier stage gave, in the parts' order."""

    def progress(self, share: float | None = None, *, quiet_for: float = 0) -> None:
        """Tell the watchdog that the job lives. Announce a long call with its timeout as `quiet_for`."""

    def transaction(self) -> AbstractContextManager[None]:
        """Write to the database, unless the job has been cancelled or handed to another worker."""


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)


class Step(Options):
    """One thing that a stage does. It may run twice for one job, after a crash, and must allow for that."""

    needs: ClassVar[Values] = ()
    wants: ClassVar[Values] = ()  # used where they exist
    gathers: ClassVar[Values] = ()
    gives: ClassVar[Values] = ()
    splits_into: ClassVar[Values] = ()

    @abstractmethod
    def run(self, work: Work) -> None: ...

    def fault_in(self, config: "Config") -> str | None:
        """For `thunhan validate`: what is wrong with the step's options, given the rest of the file."""
        return None

    def leaves_on_disk(self) -> str | None:
        """What it writes of an item's bytes, pictures or whole text, even as a temporary file."""
        return None

    def is_available(self, config: "Config") -> bool | None:
        """For a step that rests on something optional: whether that is set up.

        A stage is passed over if it has such steps, and none of them is available.
        """
        return None

    def check(self, home: "Home") -> str | None:
        """For `thunhan doctor`: try what the step relies on and say what was found, or raise."""
        return None


@dataclass(frozen=True)
class Request:
    """What the person who starts a pipeline asked for."""

    paths: Sequence[Path] = ()
    targets: Sequence[str] = ()
    full: bool = False


@dataclass(frozen=True)
class Fed:
    """One item that a source met. `run_id` is the run to wait for; `refusal` says why there is none."""

    name: str
    run_id: int | None = None
    refusal: str | None = None


class Source(Options):
    """Feeds a pipeline with items, by calling `etl.core.runs.start` for each."""

    gives: ClassVar[Values] = ()
    in_memory_only: ClassVar[bool] = False  # if so, no step of its pipeline may leave anything on a disk

    @abstractmethod
    def feed(self, home: "Home", pipeline: "Pipeline", request: Request) -> Iterator[Fed]: ...

    def job_failed(self, run: "Run", job: "Job") -> None:
        """Called in the transaction in which a job fails for good."""

    def run_ended(self, pipeline: "Pipeline", run: "Run") -> None:
        """Called in the transaction in which a run's last job ends, well or not."""
