"""Which papers are wanted, which of them are there, and why the others are not. Nothing here is stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from etl.core.database import db
from etl.core.home import Home

from .config import Target
from .registry import registry, setter_of
from .tables import Lead, Paper
from .values import PIPELINE, PROBLEM

Record = dict[str, Any]
_STAGES = ("extracted", "problemized", "solved", "review", "published")


class Cell(NamedTuple):
    target: Target
    school: str | None
    setter: str
    year: int
    round: str
    subject: str

    @property
    def key(self) -> str:
        """The same for all the schools that share a paper."""
        return cell_key(self.setter, self.year, self.round, self.subject)


def cell_key(setter: str, year: int, round: str, subject: str) -> str:
    return f"{setter}/{year}/{round}/{subject}"


def cells_of(targets: Iterable[Target]) -> Iterator[Cell]:
    known = registry()
    for target in targets:
        papers = target.papers
        for school in known.schools if target.school == "all" else [target.school]:
            for year in range(target.year_from, target.year_to + 1):
                if school:
                    setter = setter_of(school, known.schools[school].system_in(year))
                else:
                    setter = setter_of(None, known.provinces[target.exam_system or ""].system_in(year))
                yield from (Cell(target, school, setter or "", year, *paper) for paper in papers)


def can_solve(home: Home) -> bool:
    """Whether a model is set for the stages that work on problems."""
    return any(s.enabled and s.for_each == PROBLEM.name for s in home.setup.pipeline(PIPELINE).stages.values())


def _found(solving: bool) -> dict[str, Record]:
    """What each cell that has anything has."""
    found: dict[str, Record] = defaultdict(dict)
    for key, url, reason in db.execute(Lead.select(Lead.cell, Lead.url, Lead.reason).order_by(Lead.reason)):
        found[key] = {"reason": "blocked_by_robots" if reason.startswith("robots") else reason, "link": url}
    columns = (Paper.cell, Paper.id, Paper.has_paper, Paper.has_key, Paper.stage)
    papers = db.execute(Paper.select(*columns).where(Paper.cell.is_null(False), Paper.replaced_by.is_null()))
    for key, paper_id, has_paper, has_key, stage in sorted(papers, key=lambda row: _STAGES.index(row[4])):
        found[key] |= {"found_official_answer": True} if has_key else {}
        if has_paper:
            reason = {"published": None, "review": "in_review"}.get(stage, "in_progress" if solving else "needs_model")
            found[key] |= {"found_exam": True, "extracted": True, "problemized": stage != "extracted"}
            found[key] |= {"published": stage == "published", "reason": reason, "link": None, "exam_id": paper_id}
    return found


def coverage(home: Home, targets: Iterable[Target]) -> list[Record]:
    found = _found(can_solve(home))
    flags = dict.fromkeys(("found_exam", "found_official_answer", "extracted", "problemized", "published"), False)
    nothing = flags | {"reason": "not_found", "link": None, "exam_id": None}
    return [
        {
            "target": cell.target.id,
            "school": cell.school,
            "exam_system": cell.target.exam_system,
            "year": cell.year,
            "round": cell.round,
            "subject": cell.subject,
            "cell": (key := cell.key),
            **nothing,
            **found.get(key, {}),
        }
        for cell in cells_of(targets)
    ]


def gaps_of(targets: Iterable[Target], latest_year: int) -> list[Cell]:
    """The cells that lack their paper or its official key, each once."""
    found, gaps = _found(True), dict[str, Cell]()
    for cell in cells_of(targets):
        has = found.get(cell.key, {})
        if cell.year <= latest_year and not (has.get("found_exam") and has.get("found_official_answer")):
            gaps.setdefault(cell.key, cell)
    return list(gaps.values())


def matrices(cells: list[Record]) -> list[Record]:
    """For each target: a row for each school and year, and a column for each round and subject."""
    by_target: dict[str, dict[tuple[str, int], list[Record]]] = defaultdict(lambda: defaultdict(list))
    for cell in cells:
        by_target[cell["target"]][cell["school"] or f"system:{cell['exam_system']}", cell["year"]].append(cell)
    known = registry()
    return [
        {
            "target": target,
            "columns": [(cell["round"], cell["subject"]) for cell in next(iter(rows.values()))],
            "rows": [
                {
                    "name": known.setter_name(who if ":" in who else f"school:{who}"),
                    "id": who,
                    "year": year,
                    "cells": row,
                }
                for (who, year), row in rows.items()
            ],
        }
        for target, rows in by_target.items()
    ]
