"""The registry as it stands: what is shipped, and what refreshes have found, cross-checked."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

from etl.core.database import db
from etl.core.errors import NotFoundError
from etl.crawling.rules import host_of

from .registry import registry
from .subjects import SUBJECT_NAMES
from .tables import SchoolClaim

Record = dict[str, Any]


def _cross_checked(claims: list[SchoolClaim]) -> Record:
    """Those of the latest year count. Two sites that agree verify a class; two that differ are for the owner."""
    latest = [claim for claim in claims if claim.year == max(other.year for other in claims)]
    counted = [claim for claim in latest if claim.ruling == "accepted"] or latest
    sizes = {claim.intake_size for claim in counted if claim.intake_size}
    unknown_school = counted[0].school not in registry().schools and not counted[0].ruling
    agreed = len({host_of(claim.url) for claim in counted}) > 1
    return {
        "school": counted[0].school,
        "subject_code": counted[0].subject_code,
        "name_vi": f"Chuyên {SUBJECT_NAMES[counted[0].subject_code]}",
        "intake_size": min(sizes) if len(sizes) == 1 else None,
        "notes": f"As in {counted[0].year}",
        "source": sorted({claim.url for claim in counted}),
        "status": "review" if len(sizes) > 1 or unknown_school else "verified" if agreed else "unverified",
        "claims": [
            {name: getattr(c, name) for name in ("id", "intake_size", "url", "made_by", "ruling")} for c in latest
        ],
    }


def school_records() -> list[Record]:
    known, claims = registry(), defaultdict(list)
    programs: dict[str, dict[str, Record]] = defaultdict(dict)
    schools = {school.id: asdict(school) for school in known.schools.values()}
    for program in known.programs:
        programs[program.school][program.subject_code] = asdict(program) | {
            "source": [known.sources[s] for s in program.source],
            "claims": [],
        }
    for claim in (
        SchoolClaim.select()
        .where(SchoolClaim.ruling.is_null() | (SchoolClaim.ruling == "accepted"))
        .order_by(SchoolClaim.id)
    ):
        claims[claim.school, claim.subject_code].append(claim)
        new = {"id": claim.school, "name": claim.name, "aliases": [], "source": [claim.url], "status": "unverified"}
        schools.setdefault(
            claim.school, dict.fromkeys(("province", "former_province", "kind", "managed_by", "website")) | new
        )
    for (school, subject), found in claims.items():
        programs[school][subject] = _cross_checked(found)
    return [
        school
        | {name: school[name] and known.provinces[school[name]].name for name in ("province", "former_province")}
        | {"exam_system": school["province"] if school["managed_by"] == "so" else None}
        | {
            "source": [known.sources.get(name, name) for name in school["source"]],
            "programs": list(programs[school["id"]].values()),
        }
        for school in schools.values()
    ]


def rule_on(claim_id: int, *, accepted: bool) -> None:
    with db.atomic():
        if (
            not 0 < claim_id < 2**31
            or not SchoolClaim.update(ruling="accepted" if accepted else "rejected")
            .where(SchoolClaim.id == claim_id)
            .execute()
        ):
            raise NotFoundError(f"There is no claim {claim_id}.")
