"""The shapes of targets.yaml and sources.yaml."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, HttpUrl, ValidationInfo, field_validator, model_validator

from etl.core.config import Name
from etl.core.errors import ConfigError
from etl.core.home import Home
from etl.core.plugins import Options
from etl.core.yaml_file import YamlFile, suggest

from .registry import registry
from .subjects import Subject


class Target(Options):
    """The exams of one school, or of one exam system, over some years."""

    id: Name
    """Its name in commands."""
    school: Name | None = None
    """A school's id, or `all`. Give this or `exam_system`."""
    exam_system: Name | None = None
    """A body whose paper several schools share, such as `ha-noi`."""
    year_from: int = Field(ge=1980, le=2100)
    """The first year of the exam."""
    year_to: int = Field(ge=1980, le=2100)
    """The last year."""
    rounds: Literal["dieu_kien", "chuyen", "both"] = "both"
    """The common round, the specialised one, or both."""
    subjects: list[Subject] = []
    """Subjects of the common round."""
    specialized_subjects: list[Subject] = []
    """Subjects of the specialised round."""
    priority: int = Field(5, ge=1)
    """1 is first."""
    status: Literal["active", "paused", "done"] = "active"
    """Only an active target is looked for."""

    @field_validator("school", "exam_system")
    @classmethod
    def _is_registered(cls, name: str | None, info: ValidationInfo) -> str | None:
        known = {*registry().schools, "all"} if info.field_name == "school" else set(registry().provinces)
        if name and name not in known:
            raise ValueError("not in the registry, which `thunhan schools` lists" + suggest(name, known))
        return name

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (self.school is None) == (self.exam_system is None):
            raise ValueError("give either `school` or `exam_system`")
        if self.year_from > self.year_to:
            raise ValueError("`year_from` is after `year_to`")
        if not self.papers:
            raise ValueError("it wants no paper: list `subjects` or `specialized_subjects` for its `rounds`")
        return self

    @property
    def papers(self) -> list[tuple[str, Subject]]:
        """Each round and subject that is wanted."""
        by_round = {"dieu_kien": self.subjects, "chuyen": self.specialized_subjects}
        return [(r, s) for r in by_round if self.rounds in (r, "both") for s in dict.fromkeys(by_round[r])]


class Site(Options):
    """A public site that publishes exams."""

    id: Name
    """Its name in commands."""
    name: str = Field(min_length=1)
    """Its name for people."""
    kind: Literal["so_gddt", "truong", "bao_chi", "site_hoc_lieu", "khac"]
    """Official kinds are tried before the press and study sites."""
    base_url: HttpUrl
    """Its home page."""
    status: Literal["active", "blocked"] = "active"
    """A blocked source is never visited."""
    delay_seconds: float = Field(2, ge=0)
    """The least pause between two requests."""
    allow_private_address: bool = False
    """True only for a site on your own network."""
    start_urls: list[HttpUrl] = []
    """Pages to begin at, beside the home page."""
    search_url: str | None = Field(None, pattern=r"^https?://.*\{query\}")
    """The site's search, with `{query}` where the words go."""
    file_hosts: list[Annotated[str, Field(pattern=r"^(\*\.)?[A-Za-z0-9.-]+(:\d+)?$")]] = []
    """Other hosts that its files may be fetched from, such as `drive.google.com` or `*.example.vn`."""
    content: str | None = None
    """A CSS selector for the part of a page that holds the paper, where the general rules choose badly."""
    skip: list[str] = []
    """An address that holds one of these texts is never requested."""
    provenance_notes: str | None = None
    """What is known about where its papers come from."""

    @field_validator("content")
    @classmethod
    def _is_selector(cls, selector: str | None) -> str | None:
        from cssselect import HTMLTranslator, SelectorError

        try:
            HTMLTranslator().css_to_xpath(selector or "*")
        except SelectorError as error:
            raise ValueError(f"not a CSS selector: {error}") from error
        return selector

    @property
    def is_official(self) -> bool:
        return self.kind in ("so_gddt", "truong")


Entries = TypeVar("Entries", list[Target], list[Site])


def _with_unique_ids(entries: Entries) -> Entries:
    if repeated := [name for name, count in Counter(entry.id for entry in entries).items() if count > 1]:
        raise ValueError(f"the id {repeated[0]!r} is used more than once")
    return entries


class Targets(Options):
    """targets.yaml"""

    targets: list[Target]
    """The exams that are wanted."""

    _unique = field_validator("targets")(_with_unique_ids)


class Sources(Options):
    """sources.yaml"""

    sources: list[Site]
    """Where to look for them."""

    _unique = field_validator("sources")(_with_unique_ids)


Declared = TypeVar("Declared", Targets, Sources)


def _load(home: Home, name: str, model: type[Declared]) -> Declared:
    if not (path := home.folder / name).exists():
        raise ConfigError(f"There is no {path}. `thunhan init` writes one to start from.")
    file = YamlFile(path)
    declared = file.check(model, file.data)
    file.raise_faults()
    assert declared is not None
    return declared


def load_sites(home: Home) -> list[Site]:
    return _load(home, "sources.yaml", Sources).sources


def load_targets(home: Home, names: Sequence[str] = ()) -> list[Target]:
    """Those named, or else all, by priority."""
    targets = {target.id: target for target in _load(home, "targets.yaml", Targets).targets}
    if unknown := [name for name in names if name not in targets]:
        raise ConfigError(f"targets.yaml has no target {unknown[0]!r}" + suggest(unknown[0], targets))
    return sorted((targets[name] for name in dict.fromkeys(names) or targets), key=lambda target: target.priority)
