"""Walks one site, the most promising link first, and keeps count of all that it passes over."""

import heapq
import itertools
import re
import time
import zlib
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import unquote, urljoin

from scrapy import Selector
from scrapy.http import HtmlResponse, Response

from .articles import Article, read_article
from .fetcher import Fetcher
from .links import Link, absolute, links_in_html, links_in_json, links_in_xml
from .robots import AGENT
from .rules import Access, Skipped, host_of

BLIND = 0.5  # a worth under this says only that nothing speaks against a link
FIRST = 100.0
_MOST_BLIND, _MOST_BARREN, _MOST_LISTS = 40, 15, 60
_MOST_PAGE_BYTES, _MOST_LINKS, _MOST_WAITING = 5_000_000, 50_000, 100_000
_WHOLE_HOST = ("robots_unavailable", "private_address", "bad_certificate", "asked_to_wait")


@dataclass
class Visit:
    """What an address gave: a page, a list of links, or else a file."""

    url: str
    links: list[Link] = field(default_factory=list)
    article: Article | None = None
    data: bytes | None = None
    file_name: str = ""


@dataclass
class Tally:
    counters: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)  # one for each reason
    robots_ok: bool | None = None  # None: it could not be read
    bars_everything: bool = False


def _shape(link: Link) -> str:
    return re.sub(r"\d+", "", link.url.partition("?")[0])


def opened(reply: Response, selector: str | None) -> Visit:
    try:
        return _by_its_bytes(reply, selector)
    except (ValueError, zlib.error, RecursionError) as error:
        raise Skipped("unreadable", reply.url, type(error).__name__) from error


def _by_its_bytes(reply: Response, selector: str | None) -> Visit:
    """Servers call a PDF anything, so the type that they declare is not asked."""
    body = reply.body
    if body.startswith(b"\x1f\x8b") and reply.url.endswith(".xml.gz"):
        body = zlib.decompressobj(wbits=31).decompress(body, 10 * _MOST_PAGE_BYTES)
    start = body[:1000].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if start[:1] in (b"{", b"["):
        return Visit(reply.url, list(filter(None, links_in_json(body, reply.url))))
    if not start.startswith(b"<"):
        named = re.search(rb"filename\*?=(?:[\w-]+'\w*')?\"?([^\";]+)", reply.headers.get("Content-Disposition") or b"")
        return Visit(reply.url, data=body, file_name=unquote(named[1].decode(errors="replace")) if named else "")
    if re.search(rb"<(?:urlset|sitemapindex|rss|feed)\b", start):
        return Visit(reply.url, list(itertools.islice(filter(None, links_in_xml(body, reply.url)), _MOST_LINKS)))
    page = Selector(text=HtmlResponse(reply.url, headers=reply.headers, body=body[:_MOST_PAGE_BYTES]).text, type="html")
    base = absolute(reply.url, page.xpath("string(//base/@href)").get()) or reply.url
    links = list(itertools.islice(filter(None, links_in_html(page.root, base)), _MOST_LINKS))
    return Visit(reply.url, links, read_article(page, base, selector))


class Walk(ABC):
    def __init__(self, fetcher: Fetcher, access: Access, selector: str | None = None) -> None:
        self.fetcher, self.access, self._selector, self.tally = fetcher, access, selector, Tally()
        self.seen: set[str] = set()
        self._waiting: list[tuple[float, int, int, Link]] = []
        self._barren: Counter[str] = Counter()  # pages in a row that led nowhere, for each shape of address
        self._order, self._deadline = itertools.count(), time.monotonic() + fetcher.limits.max_minutes * 60

    @abstractmethod
    def worth(self, link: Link) -> float:
        """0 for a link that is not to be followed."""

    @abstractmethod
    async def harvest(self, link: Link, visit: Visit) -> bool:
        """Take what is wanted from it, and say whether there was anything."""

    def missed(self, link: Link, why: Skipped) -> None:
        self.tally.counters[why.reason] += 1
        self.tally.examples.setdefault(why.reason, str(why))

    def add(self, link: Link, worth: float, depth: int = 0) -> None:
        if link.url not in self.seen and len(self._waiting) < _MOST_WAITING:
            heapq.heappush(self._waiting, (-worth, depth, next(self._order), link))

    async def visit(self, link: Link) -> Visit:
        self.seen.add(link.url)
        if limit := self._limit_reached():
            raise Skipped("limit_reached", link.url, limit)
        self.tally.counters["requests"] += self.access.declares(link.url)
        reply = await self.fetcher.get(link.download_url or link.url, self.access)
        self.seen.add(reply.url)
        return opened(reply, self._selector)

    def _limit_reached(self) -> str | None:
        if self.tally.counters["requests"] >= self.fetcher.limits.max_requests:
            return "max_requests"
        return "max_minutes" if time.monotonic() > self._deadline else None

    async def begin(self, base_url: str, *, with_sitemaps: bool = True) -> bool:
        """Whether the site may be walked at all."""
        try:
            rules = await self.fetcher.robots_of(base_url, self.access)
        except Skipped as why:
            self.missed(Link(base_url), why)
            return False
        starts = [base_url, *(link.url for *_, link in self._waiting)]
        self.tally.robots_ok = any(rules.can_fetch(url, AGENT) for url in starts)
        self.tally.bars_everything = not self.tally.robots_ok and not rules.can_fetch(urljoin(base_url, "/any"), AGENT)
        for url in (
            [*filter(None, (absolute(base_url, url) for url in itertools.islice(rules.sitemaps, 10)))]
            or [urljoin(base_url, "/sitemap.xml")]
            if with_sitemaps
            else ()
        ):
            self.add(Link(url, kind="list"), 3)
        return True

    async def step(self) -> bool:
        """Visit the next link. False when there is none, or no more may be."""
        if not self._waiting:
            return False
        negative_worth, depth, _, link = heapq.heappop(self._waiting)
        if link.url in self.seen or self._over_budget(link, -negative_worth):
            return True
        try:
            visit = await self.visit(link)
        except Skipped as why:
            self.missed(link, why)
            return why.reason != "limit_reached" and not (
                why.reason in _WHOLE_HOST and self.access.hosts == {host_of(why.url)}
            )
        fertile = await self.harvest(link, visit) or self.is_fertile(visit)
        self._barren[_shape(link)] = 0 if fertile else self._barren[_shape(link)] + 1
        self._follow(visit, depth)
        return True

    def _over_budget(self, link: Link, worth: float) -> bool:
        if worth < 3 and self._barren[_shape(link)] >= _MOST_BARREN:  # a calendar, or a list of other things
            self.tally.counters["barren_links_left"] += 1
            return True
        kind, most = ("lists", _MOST_LISTS) if link.kind == "list" else ("blind_links", _MOST_BLIND)
        if link.kind != "list" and worth >= BLIND:
            return False
        spent = self.tally.counters[kind] >= most
        self.tally.counters[f"{kind}_left" if spent else kind] += 1
        return spent

    def _follow(self, visit: Visit, depth: int) -> None:
        for link in dict.fromkeys(link for link in visit.links if link.url not in self.seen):
            worth, deeper = (
                {"list": 3, "next_page": 1}.get(link.kind) or self.worth(link),
                depth + (link.kind != "next_page"),
            )
            at_home = host_of(link.url) in self.access.hosts or (
                link.kind in ("file", "picture") and self.access.declares(link.url)
            )
            if not worth:
                self.tally.counters["links_passed_over"] += 1
            elif deeper > self.fetcher.limits.max_depth:
                self.tally.counters["too_deep"] += 1
            elif at_home or worth >= 4:  # one that leads abroad is refused, and so its host is proposed
                self.add(link, worth, deeper)

    def is_fertile(self, visit: Visit) -> bool:
        """Whether more pages like this one are worth a look."""
        return any(link.url not in self.seen and self.worth(link) >= 2 for link in visit.links)
