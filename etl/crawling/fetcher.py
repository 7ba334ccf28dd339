"""Scrapy, set up to be polite and safe. Import this only in the process that `errands` starts."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from importlib.metadata import version
from typing import Any

from protego import Protego
from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.exceptions import DownloadCancelledError, DownloadTimeoutError
from scrapy.http import Response

from etl.core.database import store_trouble
from etl.files.disk import MEGABYTE

from .robots import AGENT, Robots
from .rules import Access, Limits, Skipped

_BUILT_IN = "scrapy.downloadermiddlewares"


def _settings(limits: Limits) -> dict[str, Any]:
    return {
        "USER_AGENT": f"{AGENT}/{version('thunhan')} (collects public exam papers; {limits.contact})".replace(
            "; )", ")"
        ),
        "DEFAULT_REQUEST_HEADERS": {"Accept": "*/*", "Accept-Language": "vi"},
        # Listed whole, so that there is no console, cookie, proxy, cache or log-in, whatever Scrapy adds later.
        "EXTENSIONS_BASE": {},
        "DOWNLOADER_MIDDLEWARES_BASE": {
            "etl.crawling.addresses.AddressGuard": 100,
            "etl.crawling.robots.Robots": 200,
            f"{_BUILT_IN}.downloadtimeout.DownloadTimeoutMiddleware": 350,
            f"{_BUILT_IN}.defaultheaders.DefaultHeadersMiddleware": 400,
            f"{_BUILT_IN}.useragent.UserAgentMiddleware": 500,
            f"{_BUILT_IN}.redirect.MetaRefreshMiddleware": 580,
            f"{_BUILT_IN}.httpcompression.HttpCompressionMiddleware": 590,
            f"{_BUILT_IN}.redirect.RedirectMiddleware": 600,
            "etl.crawling.turns.Turns": 900,
        },
        "DOWNLOAD_HANDLERS": dict.fromkeys(("file", "data", "ftp", "s3")),
        "TWISTED_DNS_RESOLVER": "etl.crawling.addresses.CheckedResolver",
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "DOWNLOAD_MAXSIZE": int(limits.max_megabytes * MEGABYTE),
        "DOWNLOAD_WARNSIZE": 0,
        "DOWNLOAD_TIMEOUT": limits.timeout_seconds,
        "MAX_WAIT_SECONDS": limits.max_wait_seconds,
        "REDIRECT_MAX_TIMES": 6,
        "METAREFRESH_MAXDELAY": 10,
        "CONCURRENT_REQUESTS": 64,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 64,  # `Turns` allows one
        "LOG_ENABLED": False,
    }


def _reason_for(error: Exception) -> str:
    if isinstance(error, DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in str(error):
        return "too_large"
    if isinstance(error, DownloadTimeoutError):
        return "timeout"
    return (
        "bad_certificate"
        if re.search("certificate|VerificationError", f"{error!r} {error.__cause__!r}")
        else "unreachable"
    )


async def download(crawler: Crawler, url: str, access: Access, **meta: Any) -> Response:
    try:
        return await crawler.engine.download_async(Request(url, meta={"access": access, **meta}))
    except Skipped:
        raise
    except Exception as error:  # a hostile or broken server can make Twisted raise nearly anything
        if store_trouble(error):
            raise
        raise Skipped(reason := _reason_for(error), url, type(error).__name__ * (reason == "unreachable")) from error


class Fetcher:
    def __init__(self, crawler: Crawler, limits: Limits) -> None:
        self._crawler, self.limits = crawler, limits

    async def get(self, url: str, access: Access) -> Response:
        """A good reply, or else `Skipped`."""
        reply = await download(self._crawler, url, access)
        if reply.status != 200:
            raise Skipped("gone" if reply.status in (404, 410) else "http_error", url, f"HTTP {reply.status}")
        return reply

    async def robots_of(self, url: str, access: Access) -> Protego:
        robots = self._crawler.get_downloader_middleware(Robots)
        assert robots is not None
        return await robots.rules_for(url, access)


def run(limits: Limits, errand: Callable[[Fetcher], Awaitable[None]]) -> None:
    """Once for each process: Twisted's reactor cannot be started again."""
    failures: list[Exception] = []

    class Errand(Spider):
        name = AGENT

        async def start(self) -> AsyncIterator[Request]:
            try:
                await errand(Fetcher(self.crawler, limits))
            except Exception as error:  # Scrapy would only log it
                failures.append(error)
            for request in list[Request]():  # Scrapy wants a generator
                yield request

    process = AsyncCrawlerProcess(_settings(limits))
    started = process.crawl(Errand)
    process.start(install_signal_handlers=False)
    started.result()
    if failures:
        raise failures[0]
