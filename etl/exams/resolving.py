"""Plans a crawl: which sources, in which order, and where to begin in each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote_plus

from etl.core.home import Home
from etl.crawling.errands import send_on
from etl.crawling.links import Link
from etl.crawling.rules import Access

from .config import Site, load_sites, load_targets
from .coverage import Cell, cells_of
from .registry import registry
from .sites import access_to, blocked_because, find_site, ranked
from .tables import Paper, PaperFile, Provenance
from .values import limits_of

_MOST_QUERIES, _MOST_RECHECKS = 30, 100


@dataclass
class Mission:
    site: Site
    access: Access
    gaps: list[Cell]
    starts: list[Link] = field(default_factory=list)
    rechecks: list[Link] = field(default_factory=list)  # what it gave before, which may have changed or died


def queries_for(gaps: list[Cell]) -> list[str]:
    known, queries = registry(), []
    for gap in gaps:
        kind, _, name = gap.setter.partition(":")
        who = known.schools[name].name.removeprefix("THPT ") if kind == "school" else known.provinces[name].name
        queries.append(f"đề thi lớp 10 {who} {gap.year}")
    return list(dict.fromkeys(queries))[:_MOST_QUERIES]


def _rechecks(site: Site, wanted: set[str]) -> list[Link]:
    files: Any = PaperFile.select(PaperFile, Paper.cell).join(Provenance).join(Paper)
    files = files.where(PaperFile.site == site.id, Paper.replaced_by.is_null()).order_by(PaperFile.checked_at)
    links = {
        file.url: Link(file.url, file.hints, "file", file.download_urls[0])
        if file.download_urls and file.kind != "pictures"
        else Link(file.url, file.hints)
        for file in files.objects()
        if file.cell in wanted
    }
    return list(links.values())[:_MOST_RECHECKS]


def plan(sites: list[Site], gaps: list[Cell], wanted: set[str]) -> list[Mission]:
    """The best source first."""
    missions = []
    for site in (site for site in ranked(sites) if not blocked_because(site)):
        searches = (
            [site.search_url.replace("{query}", quote_plus(q)) for q in queries_for(gaps)] if site.search_url else []
        )
        starts = [Link(str(url)) for url in (*site.start_urls, *searches, site.base_url)] if gaps else []
        missions.append(Mission(site, access_to(site, sites), gaps, starts, _rechecks(site, wanted)))
    return [mission for mission in missions if mission.starts or mission.rechecks]


def try_sources(home: Home, names: Sequence[str]) -> list[dict[str, Any]]:
    chosen = {find_site(home, name).id for name in names}
    missions = plan(load_sites(home), list(cells_of(load_targets(home))), set())
    missions = [mission for mission in missions if not chosen or mission.site.id in chosen]
    return list(send_on(home, limits_of(home), "etl.exams.searching:try_sites", missions))
