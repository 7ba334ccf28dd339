"""The step `crawl`."""

import time
from contextlib import closing
from typing import TYPE_CHECKING, ClassVar

from etl.core import events
from etl.core.plugins import Step, Values, Work
from etl.exams.reports import Barred, Dead, Found, Progress
from etl.exams.tables import CrawlRun, Lead, PaperFile, ProposedHost
from etl.exams.values import CRAWL, FOUND_FILE, MISSIONS, limits_of

if TYPE_CHECKING:
    from etl.files.checker import Checker


class Crawl(Step):
    """Walks the sources side by side with Scrapy. Each new file is held in memory, and gets a run that reads it."""

    needs: ClassVar[Values] = (CRAWL, MISSIONS)

    def run(self, work: Work) -> None:
        from etl.crawling.errands import send_on
        from etl.exams.sites import block
        from etl.files.checker import Checker

        missions, limits = {mission.site.id: mission for mission in work[MISSIONS]}, limits_of(work.home)
        crawl, done = CrawlRun.get_by_id(work[CRAWL]), dict[str, float]()
        with work.transaction():
            crawl.status = "crawling"
            crawl.save()
            for mission in missions.values():
                Lead.delete().where(
                    Lead.site == mission.site.id, Lead.cell.in_([gap.key for gap in mission.gaps])
                ).execute()
        errand = ("etl.exams.searching:search", list(missions.values()))
        with closing(Checker()) as checker:
            for report in send_on(work.home, limits, *errand, alive=work.progress) if missions else ():
                if isinstance(report, Found):
                    _take(work, checker, report, missions[report.site].site.is_official)
                    continue
                with work.transaction():
                    if isinstance(report, Progress):
                        done[report.site] = (
                            report.ended or report.stats["counters"].get("requests", 0) / limits.max_requests
                        )
                        crawl.stats, crawl.progress = (
                            crawl.stats | {report.site: report.stats},
                            0.9 * sum(done.values()) / len(missions),
                        )
                        crawl.save()
                        if report.stats["bars_everything"]:
                            block(missions[report.site].site, "robots.txt", "crawler")
                    else:
                        _note(report)
        with work.transaction():
            CrawlRun.update(status="working", progress=0.9).where(CrawlRun.id == crawl.id).execute()


def _note(report: Barred | Dead) -> None:
    from etl.crawling.rules import host_of

    if isinstance(report, Dead):
        PaperFile.update(alive=False, checked_at=time.time()).where(PaperFile.url == report.url).execute()
        return
    if report.reason == "undeclared_host":
        ProposedHost.insert(host=host_of(report.url), example=report.url).on_conflict_ignore().execute()
    for cell in sorted(report.cells)[:50]:
        Lead.insert(cell=cell, url=report.url, site=report.site, reason=report.reason).on_conflict_ignore().execute()


def _take(work: Work, checker: "Checker", found: Found, official: bool) -> None:
    from etl.exams import files
    from etl.files.facts import FileFacts
    from etl.files.refusal import Refusal

    known = (PaperFile.url == found.url) & (PaperFile.sha256 == (sha256 := files.hash_of(found.pieces)))
    with work.transaction():
        if PaperFile.update(alive=True, checked_at=time.time()).where(known).execute():
            return
    try:
        facts = (
            files.examine(checker, found.pieces, is_series=found.is_series)
            if found.download_urls
            else FileFacts("text")
        )
        work.home.memory.put(sha256, files.joined(found.pieces, facts.kind))
    except Refusal as refusal:
        facts = None
        events.log("exams.file.refused", url=found.url, reason=refusal.detail)
    with work.transaction():
        described = {name: getattr(found, name) for name in ("site", "download_urls", "hints", "title")}
        described |= (
            {"kind": facts.kind, "page_count": facts.page_count} if facts else {"kind": "file", "outcome": "refused"}
        )
        # On a web page, a key is the site's own typing unless it says that it is the examiners'.
        described["from_official_site"] = official and bool(found.download_urls)
        file, is_new = PaperFile.get_or_create(url=found.url, sha256=sha256, defaults=described)  # type: ignore[no-untyped-call]
        if facts and is_new:
            work.start(sha256, {FOUND_FILE: file.id})
        elif is_new:
            _note(Barred(found.site, found.url, "unreadable", found.cells))
