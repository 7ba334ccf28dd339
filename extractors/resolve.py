"""The step `resolve`."""

from typing import TYPE_CHECKING, ClassVar

from pydantic import Field

from etl.core import events
from etl.core.plugins import Step, Values, Work
from etl.exams.tables import CrawlRun, ProposedHost
from etl.exams.values import CRAWL, MISSIONS
from etl.vietnamese.clock import today

if TYPE_CHECKING:
    from requests import Response

    from etl.exams.resolving import Mission

_TIMEOUT_SECONDS, _MOST_BYTES = 20, 2_000_000


def _body_of(reply: "Response") -> bytes:
    body = bytearray()
    for chunk in reply.iter_content(_MOST_BYTES):  # a chunked reply comes in its sender's pieces
        body += chunk
        if len(body) >= _MOST_BYTES:
            break
    return bytes(body[:_MOST_BYTES])


class Resolve(Step):
    """Finds the gaps, and plans where to look for them: the declared sources, the best first."""

    search_service: str | None = Field(None, pattern=r"^https?://[^\s@?#]+$")
    """The address of your SearXNG, with its JSON format on. An undeclared host in its results is only proposed."""

    needs: ClassVar[Values] = (CRAWL,)
    gives: ClassVar[Values] = (MISSIONS,)

    def run(self, work: Work) -> None:
        from etl.exams.config import load_sites, load_targets
        from etl.exams.coverage import cells_of, gaps_of
        from etl.exams.resolving import plan

        crawl = CrawlRun.get_by_id(work[CRAWL])
        targets = [target for target in load_targets(work.home) if target.id in crawl.targets]
        wanted = {crawl.only_cell} if crawl.only_cell else {cell.key for cell in cells_of(targets)}
        gaps = [gap for gap in gaps_of(targets, today().year) if gap.key in wanted]
        work[MISSIONS] = missions = plan(load_sites(work.home), gaps, wanted)
        if self.search_service and missions:
            self._search(work, missions)

    def _search(self, work: Work, missions: list["Mission"]) -> None:
        import requests

        from etl.crawling.links import links_in_json
        from etl.crawling.rules import host_of
        from etl.exams.resolving import queries_for
        from etl.exams.wishes import PROMISING, Wishes

        wishes, url = Wishes(missions[0].gaps), f"{str(self.search_service).rstrip('/')}/search"
        for query in queries_for(missions[0].gaps):
            work.progress(quiet_for=2 * _TIMEOUT_SECONDS)
            try:
                with requests.get(
                    url, {"q": query, "format": "json", "language": "vi"}, timeout=_TIMEOUT_SECONDS, stream=True
                ) as reply:
                    reply.raise_for_status()
                    results = list(filter(None, links_in_json(_body_of(reply), url)))
            except requests.RequestException as error:  # the sources are crawled all the same
                events.log("exams.search.failed", message=str(error))
                return
            for link in (link for link in results if wishes.fit(link.words).worth >= PROMISING):
                if mission := next((m for m in missions if host_of(link.url) in m.access.hosts), None):
                    mission.starts.insert(0, link)
                else:
                    ProposedHost.insert(host=host_of(link.url), example=link.url).on_conflict_ignore().execute()
