"""The sources as they stand: declared, scored, and perhaps blocked."""

from typing import Any

from peewee import fn

from etl.core import overrides
from etl.core.database import db
from etl.core.errors import NotFoundError
from etl.core.home import Home
from etl.core.yaml_file import suggest
from etl.crawling.rules import Access, host_of
from etl.vietnamese.clock import local_time

from .config import Site, load_sites
from .tables import PaperFile, ProposedHost, SourceEvaluation

_UNTRIED = {"so_gddt": 0.7, "truong": 0.7, "bao_chi": 0.5, "site_hoc_lieu": 0.4, "khac": 0.3}


def _override(site_id: str) -> str:
    return f"source.{site_id}.blocked"


def blocked_because(site: Site) -> str | None:
    return "sources.yaml" if site.status == "blocked" else overrides.get(_override(site.id), None)


def find_site(home: Home, site_id: str) -> Site:
    sites = {site.id: site for site in load_sites(home)}
    if site_id not in sites:
        raise NotFoundError(f"sources.yaml has no source {site_id!r}" + suggest(site_id, sites))
    return sites[site_id]


def block(site: Site, reason: str, by: str) -> None:
    overrides.put(_override(site.id), reason, by)


def unblock(site: Site, by: str) -> None:
    overrides.clear(_override(site.id), by)


def history(site: Site) -> list[SourceEvaluation]:
    """The latest first."""
    return list(
        SourceEvaluation.select().where(SourceEvaluation.site == site.id).order_by(SourceEvaluation.id.desc()).limit(20)
    )


def score_of(site: Site, before_crawl: int | None = None) -> float:
    """The moving average. Until it has been crawled, a source's kind stands for it."""
    earlier = (row.average for row in history(site) if before_crawl is None or row.crawl_id < before_crawl)
    return float(next(earlier, _UNTRIED[site.kind]))


def ranked(sites: list[Site]) -> list[Site]:
    return sorted(sites, key=lambda site: (blocked_because(site) is not None, -score_of(site)))


def hosts_of(site: Site) -> frozenset[str]:
    return frozenset(host_of(str(url)) for url in (site.base_url, *site.start_urls, site.search_url) if url)


def access_to(site: Site, all_sites: list[Site]) -> Access:
    barred = frozenset(host_of(str(other.base_url)) for other in all_sites if blocked_because(other))
    return Access(
        hosts_of(site), tuple(site.file_hosts), barred, tuple(site.skip), site.delay_seconds, site.allow_private_address
    )


def site_records(home: Home) -> list[dict[str, Any]]:
    kept = PaperFile.select(PaperFile.site, fn.COUNT(PaperFile.url.distinct())).where(PaperFile.outcome == "kept")
    taken = dict(db.execute(kept.group_by(PaperFile.site)).fetchall())
    return [
        {
            "id": site.id,
            "rank": rank,
            "name": site.name,
            "kind": site.kind,
            "base_url": str(site.base_url),
            "provenance_notes": site.provenance_notes,
            "status": "blocked" if (why := blocked_because(site)) else "active",
            "blocked_because": why,
            "overridden": why is not None and site.status != "blocked",
            "score": round(score_of(site), 3),
            "robots_ok": next((row.robots_ok for row in history(site)), None),
            "files_taken": taken.get(site.id, 0),
            "history": [
                {
                    "crawl": r.crawl_id,
                    "at": local_time(r.at),
                    "score": r.score,
                    "rubric": r.rubric,
                    "evaluator": r.evaluator,
                }
                for r in history(site)
            ],
        }
        for rank, site in enumerate(ranked(load_sites(home)), 1)
    ]


def proposed_hosts(home: Home) -> list[dict[str, str]]:
    """Those that promising links led to, and that are still not declared."""
    accesses = [access_to(site, []) for site in load_sites(home)]
    proposed = ProposedHost.select().order_by(ProposedHost.host)
    return [
        {"host": p.host, "example": p.example} for p in proposed if not any(a.declares(p.example) for a in accesses)
    ]
