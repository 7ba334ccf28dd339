"""Looks for admission notices on the declared sites. It runs in the crawler's process."""

import asyncio
import re
from collections.abc import Callable

from etl.crawling.fetcher import Fetcher
from etl.crawling.links import Link
from etl.crawling.walk import FIRST, Visit, Walk

from .clues import bare_words, read_clues
from .resolving import Mission

_MOST_NOTICES, _LONGEST = 20, 12_000
Tell = Callable[[tuple[str, str, str]], None]  # the source, the address and the text


class NoticeWalk(Walk):
    def __init__(self, fetcher: Fetcher, mission: Mission, year: int, tell: Tell) -> None:
        super().__init__(fetcher, mission.access, mission.site.content)
        self._site, self._year, self._tell = mission.site.id, year, tell
        for link in mission.starts:
            self.add(link, FIRST)

    def worth(self, link: Link) -> float:
        words, years = bare_words(link.words), read_clues(link.words).years
        if link.kind != "page" or re.search("de thi|dap an|loi giai", words) or (years and self._year not in years):
            return 0
        return float(sum(sign in words for sign in ("tuyen sinh", "chi tieu", "chuyen")))

    async def harvest(self, link: Link, visit: Visit) -> bool:
        text = f"{visit.article.title}\n{visit.article.text}"[:_LONGEST] if visit.article else ""
        words = bare_words(text)
        if taken := "chi tieu" in words and "chuyen" in words and str(self._year) in words and "loi giai" not in words:
            self.tally.counters["notices"] += 1
            self._tell((self._site, visit.url, text))
        return taken


async def search_notices(missions: list[Mission], year: int, fetcher: Fetcher, tell: Tell) -> None:
    async def walk_site(mission: Mission) -> None:
        walk = NoticeWalk(fetcher, mission, year, tell)
        going = await walk.begin(str(mission.site.base_url))
        while going and walk.tally.counters["notices"] < _MOST_NOTICES and await walk.step():
            await asyncio.sleep(0)

    await asyncio.gather(*map(walk_site, missions))
