"""The source `admission_season`, and the step `admission_notices`."""

from collections.abc import Iterator
from typing import ClassVar
from urllib.parse import quote_plus

from etl.core import runs
from etl.core.home import Home
from etl.core.pipeline import Pipeline
from etl.core.plugins import Fed, Request, Source, Step, Values, Work
from etl.core.tables import Priority
from etl.exams.values import NOTICE, SEASON, Notice, limits_of
from etl.vietnamese.clock import today


class AdmissionSeason(Source):
    """One refresh of the school registry."""

    year: int | None = None
    """The year of the entrance exams. Default: this one."""

    gives: ClassVar[Values] = (SEASON,)

    def feed(self, home: Home, pipeline: Pipeline, request: Request) -> Iterator[Fed]:
        from etl.exams.config import load_sites

        load_sites(home)
        year = self.year or today().year
        if not any(stage.enabled and stage.for_each == NOTICE.name for stage in pipeline.stages.values()):
            yield Fed(f"season {year}", refusal="No model is set, and notices are read by one. Nothing was crawled.")
        else:
            yield Fed(
                f"season {year}",
                runs.start(pipeline, f"season-{year}", {SEASON: year}, priority=Priority.BACKGROUND).id,
            )


class AdmissionNotices(Step):
    """Crawls the declared sources for the season's admission notices, as politely as for papers."""

    needs: ClassVar[Values] = (SEASON,)
    splits_into: ClassVar[Values] = (NOTICE,)

    def run(self, work: Work) -> None:
        from etl.crawling.errands import send_on
        from etl.crawling.links import Link
        from etl.exams.config import load_sites
        from etl.exams.resolving import Mission
        from etl.exams.sites import access_to, blocked_because

        sites, query = load_sites(work.home), quote_plus(f"chỉ tiêu tuyển sinh lớp 10 chuyên {work[SEASON]}")
        missions = [
            Mission(
                site,
                access_to(site, sites),
                [],
                [Link(str(url).replace("{query}", query)) for url in (site.search_url, site.base_url) if url],
            )
            for site in sites
            if not blocked_because(site)
        ]
        errand = ("etl.exams.notices:search_notices", missions, work[SEASON])
        for site, url, text in send_on(work.home, limits_of(work.home), *errand, alive=work.progress):
            work.add_part(NOTICE, Notice(site, url, text))
