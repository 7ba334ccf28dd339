"""Obeys robots.txt, as RFC 9309 has it. Where the file cannot be read, nothing is fetched."""

import asyncio
from typing import Self
from urllib.parse import urljoin

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler

from .rules import Access, Skipped
from .turns import note_crawl_delay

AGENT = "thunhan"
_MOST_BYTES, _MOST_SECONDS = 512_000, 15


class Robots:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._rules: dict[tuple[str, Access], asyncio.Task[Protego]] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.get("is_robots_file"):
            return
        if not (await self.rules_for(request.url, request.meta["access"])).can_fetch(request.url, AGENT):
            raise Skipped("robots_disallowed", request.url)

    async def rules_for(self, url: str, access: Access) -> Protego:
        if (key := (urljoin(url, "/robots.txt"), access)) not in self._rules:
            self._rules[key] = asyncio.create_task(self._read(*key))
        return await asyncio.shield(self._rules[key])

    async def _read(self, url: str, access: Access) -> Protego:
        from .fetcher import download

        seconds = min(_MOST_SECONDS, self._crawler.settings.getfloat("DOWNLOAD_TIMEOUT"))
        try:
            reply = await download(self._crawler, url, access, is_robots_file=True, download_timeout=seconds)
        except Skipped as skipped:
            if skipped.reason in ("private_address", "bad_certificate", "asked_to_wait", "skipped"):
                raise
            raise Skipped("robots_unavailable", url, skipped.reason) from skipped
        if reply.status == 429 or not (200 <= reply.status < 300 or 400 <= reply.status < 500):
            raise Skipped("robots_unavailable", url, f"HTTP {reply.status}")
        rules = Protego.parse(reply.body[:_MOST_BYTES].decode("utf-8-sig", "replace") if reply.status < 300 else "")
        rate = rules.request_rate(AGENT)
        note_crawl_delay(url, max(rules.crawl_delay(AGENT) or 0, rate.seconds / max(rate.requests, 1) if rate else 0))
        return rules
