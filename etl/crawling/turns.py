"""One request at a time to each host, over all workers, with the pause that the source and the host ask for.

The pause is counted from the end of the last reply, so no gap in the server's own log can be shorter.
"""

import asyncio
import time
from contextlib import suppress
from typing import Self

import urllib3
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from etl.core.database import exclusive

from .rules import Skipped, host_of
from .tables import HostTurn

_LEASE_SECONDS, _LOOK_SECONDS = 4, 0.1
_RETRIES, _UNSTATED_PAUSE = 2, 10


def note_crawl_delay(url: str, seconds: float) -> None:
    HostTurn.update(crawl_delay=min(seconds, 86_400)).where(HostTurn.host == host_of(url)).execute()


def _take(host: str, delay: float) -> tuple[float, bool]:
    """Take the host's turn. If it is not due: the seconds to wait, and whether another request is under way."""
    with exclusive(f"host {host}"):
        turn, now = HostTurn.get_or_none(host=host) or HostTurn.create(host=host), time.time()
        # A turn that was never given back is that of a killed worker.
        wait = max(turn.not_before, max(turn.last_at, turn.busy_until) + max(delay, turn.crawl_delay)) - now
        if wait <= 0:
            HostTurn.update(busy_until=now + _LEASE_SECONDS).where(HostTurn.host == host).execute()
        return wait, turn.busy_until > now


async def _keep(host: str) -> None:
    while True:
        await asyncio.sleep(_LEASE_SECONDS / 4)
        HostTurn.update(busy_until=time.time() + _LEASE_SECONDS).where(HostTurn.host == host).execute()


def _pause_asked(response: Response) -> float | None:
    stated = response.headers.get("Retry-After") if response.status in (429, 503) else None
    with suppress(urllib3.exceptions.InvalidHeader):
        return float(urllib3.Retry().parse_retry_after((stated or b"").decode("latin-1")))
    return _UNSTATED_PAUSE if response.status == 429 else None


class Turns:
    def __init__(self, max_wait_seconds: float) -> None:
        self._max_wait, self._held = max_wait_seconds, dict[Request, asyncio.Task[None]]()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings.getfloat("MAX_WAIT_SECONDS"))

    async def process_request(self, request: Request) -> None:
        host, delay = host_of(request.url), request.meta["access"].delay_seconds
        while True:
            wait, busy = _take(host, delay)
            if wait <= 0:
                break
            if wait > max(self._max_wait, delay) + _LEASE_SECONDS:
                raise Skipped("asked_to_wait", request.url, f"{wait:.0f} s")
            await asyncio.sleep(_LOOK_SECONDS if busy else wait)
        self._held[request] = asyncio.create_task(_keep(host))

    def _give_back(self, request: Request, pause: float = 0) -> None:
        if keeping := self._held.pop(request, None):
            keeping.cancel()
            ended = HostTurn.update(busy_until=0, last_at=time.time(), not_before=time.time() + pause)
            ended.where(HostTurn.host == host_of(request.url)).execute()

    def process_response(self, request: Request, response: Response) -> Request | Response:
        pause, tries = _pause_asked(response), request.meta.get("tries", 0)
        self._give_back(request, pause or 0)
        if pause is None or tries >= _RETRIES or request.meta.get("is_robots_file"):
            return response
        return request.replace(meta=request.meta | {"tries": tries + 1})

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._give_back(request)
