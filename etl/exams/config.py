"""The shapes of targets.yaml and sources.yaml."""

from collections import Counter
from typing import Literal, Self, TypeVar

from pydantic import Field, HttpUrl, field_validator, model_validator

from etl.core.config import Name
from etl.core.plugins import Options

Subject = Literal[
    "toan", "tin", "ly", "hoa", "sinh", "van", "su", "dia", "anh", "phap", "nga", "trung", "nhat", "duc", "han"
]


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

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (self.school is None) == (self.exam_system is None):
            raise ValueError("give either `school` or `exam_system`")
        if self.year_from > self.year_to:
            raise ValueError("`year_from` is after `year_to`")
        return self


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
    file_hosts: list[str] = []
    """Other hosts that its files may be fetched from."""
    provenance_notes: str | None = None
    """What is known about where its papers come from."""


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
