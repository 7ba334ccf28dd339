"""The schools, their provinces, and whose paper each school's candidates sit."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

LAST_YEAR_BEFORE_MERGERS = 2025


@dataclass(frozen=True)
class Province:
    """Also an exam system: its Sở sets one paper for its schools."""

    id: str
    name: str
    merged_into: str | None = None
    aliases: tuple[str, ...] = ()

    def system_in(self, year: int) -> str:
        return self.merged_into if self.merged_into and year > LAST_YEAR_BEFORE_MERGERS else self.id


@dataclass(frozen=True)
class School:
    id: str
    name: str
    province: str
    former_province: str
    kind: Literal["chuyen", "chon", "thuong"]
    managed_by: Literal["so", "dai_hoc"]
    source: list[str]
    status: Literal["verified", "unverified"]
    aliases: tuple[str, ...] = ()
    website: str | None = None
    own_exam_since: int = 0  # of a university's school

    def province_in(self, year: int | None) -> str:
        return self.province if (year or 0) > LAST_YEAR_BEFORE_MERGERS else self.former_province

    def system_in(self, year: int | None) -> str | None:
        """None where the school sets its own paper."""
        own = self.managed_by == "dai_hoc" and (year is None or year >= self.own_exam_since)
        return None if own else self.province_in(year)


@dataclass(frozen=True)
class Program:
    school: str
    subject_code: str
    name_vi: str
    source: list[str]
    status: Literal["verified", "unverified"]
    intake_size: int | None = None
    notes: str | None = None


@dataclass(frozen=True)
class Registry:
    sources: dict[str, str]
    provinces: dict[str, Province]
    schools: dict[str, School]
    programs: list[Program]

    def setter_name(self, setter: str) -> str:
        kind, _, name = setter.partition(":")
        return self.schools[name].name if kind == "school" else f"Sở GD&ĐT {self.provinces[name].name}"


def setter_of(school: str | None, system: str | None) -> str | None:
    """Who set a paper, as one text: an exam system, or else a school."""
    return f"system:{system}" if system else f"school:{school}" if school else None


@cache
def registry() -> Registry:
    data = yaml.load(Path(__file__).with_name("schools.yaml").read_bytes(), yaml.CSafeLoader)
    return Registry(
        data["sources"],
        {row["id"]: Province(**row) for row in data["provinces"]},
        {row["id"]: School(**row) for row in data["target_schools"]},
        [Program(**row) for row in data["specialized_programs"]],
    )
