"""Looks for the wanted papers on the declared sites. It runs in the crawler's process."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from etl.crawling.articles import Article
from etl.crawling.fetcher import Fetcher
from etl.crawling.links import Link
from etl.crawling.rules import Access, Skipped
from etl.crawling.walk import FIRST, Visit, Walk, opened
from etl.files.disk import MEGABYTE
from etl.files.images import looks_like_page
from etl.vietnamese.text import clean

from .reports import Barred, Dead, Found, Progress, Report
from .resolving import Mission
from .rows import Row
from .wishes import PROMISING, Fit, Wishes

SITES_AT_ONCE = 8
_MOST_PICTURES, _MOST_VIEWERS = 40, 3
_BARS = ("robots_disallowed", "robots_unavailable", "undeclared_host")


class PaperWalk(Walk):
    def __init__(self, fetcher: Fetcher, mission: Mission, tell: Callable[[Report], None]) -> None:
        super().__init__(fetcher, mission.access, mission.site.content)
        self._site, self._wishes, self._tell = mission.site.id, Wishes(mission.gaps), tell
        self._rechecks = {link.url for link in mission.rechecks}
        for link in (*mission.rechecks, *mission.starts):
            self.add(link, FIRST)

    def worth(self, link: Link) -> float:
        fit = self._wishes.fit(link.words)
        if link.kind == "picture":
            return fit.worth * (fit.worth > PROMISING)
        if link.kind == "file":  # a file costs a reading, so a name that says something else rules it out
            return 0 if fit.is_bundle or not fit.cells or fit.worth < 0.2 else fit.worth
        return fit.worth

    def is_fertile(self, visit: Visit) -> bool:
        return sum(
            self._wishes.fit(link.words).is_about_exams for link in visit.links if link.kind != "next_page"
        ) > 2 or super().is_fertile(visit)

    def missed(self, link: Link, why: Skipped, page: Fit | None = None) -> None:
        super().missed(link, why)
        fits = [self._wishes.fit(link.words), *filter(None, [page])]
        if why.reason in _BARS and link.kind != "list" and max(fit.worth for fit in fits) >= PROMISING:
            cells = (
                frozenset.intersection(*(fit.cells for fit in fits)) if any(f.has_year for f in fits) else frozenset()
            )
            self._tell(Barred(self._site, why.url if why.reason == "undeclared_host" else link.url, why.reason, cells))
        elif link.url in self._rechecks and why.reason in ("gone", "http_error", "unreachable", "bad_certificate"):
            self._tell(Dead(link.url))

    def _named_cells(self, words: str) -> frozenset[str]:
        fit = self._wishes.fit(words)
        return fit.cells if fit.has_year and fit.worth >= PROMISING else frozenset()

    def _found(self, found: Found) -> None:
        self.tally.counters["files"] += 1
        self._tell(found)

    async def harvest(self, link: Link, visit: Visit, around: str = "", viewers: int = 0) -> bool:
        """`around` is what the page that led here said."""
        hints = clean(
            "\n".join(filter(None, [link.words, visit.file_name, visit.article.title if visit.article else "", around]))
        )[:900]
        if visit.data is not None:
            self._found(
                Found(
                    self._site,
                    link.url,
                    [visit.data],
                    [link.download_url or link.url],
                    hints,
                    cells=self._named_cells(hints),
                )
            )
            return True
        if visit.article is None:
            return False
        fit = max(
            (self._wishes.fit(words) for words in (visit.article.title, link.words, around)), key=lambda fit: fit.worth
        )
        known = link.url in self._rechecks
        promising = fit.worth >= PROMISING and fit.is_about_exams and bool(self._wishes.fit(visit.article.title).cells)
        took = promising and viewers < _MOST_VIEWERS and await self._take_files(visit, fit, hints, viewers)
        if self._holds_paper(visit.article, promising or known):
            self._found(Found(self._site, link.url, [visit.article.text.encode()], [], hints, visit.article.title))
            return True
        if (promising or (known and link.kind == "page")) and not took:
            took = await self._take_pictures(link, visit, fit, hints)
        if known and not took:
            self._tell(Dead(link.url))  # a page that says "not found", with status 200
        return took

    def _holds_paper(self, article: Article, promising: bool) -> bool:
        labels = [label.number for line in clean(article.text).splitlines() if (label := Row(line).label)]
        if not {1, 2} <= set(labels):
            return False
        return promising or self._wishes.fit(article.text[:400]).worth > PROMISING

    async def _take_files(self, visit: Visit, page: Fit, hints: str, viewers: int) -> bool:
        """On a paper's own page, a file needs no name: "Tải về" will do."""
        took = False
        for link in visit.links:
            fit = self._wishes.fit(link.words)
            if link.kind != "file" or not fit.cells & page.cells or fit.is_bundle:
                continue
            if link.url in self.seen:
                took = True
                continue
            try:
                took |= await self.harvest(link, await self.visit(link), hints, viewers + 1)
            except Skipped as why:
                self.missed(link, why, page)
        return took

    async def _take_pictures(self, link: Link, visit: Visit, page: Fit, hints: str) -> bool:
        assert visit.article is not None
        linked = [other.url for other in visit.links if other.kind == "picture"]
        pictures, lost = dict[str, bytes](), list[str]()
        for url in (visit.article.pictures or list(dict.fromkeys(linked)))[:_MOST_PICTURES]:
            try:
                if (data := (await self.visit(Link(url))).data) and looks_like_page(data):
                    pictures[url] = data
                if sum(map(len, pictures.values())) > self.fetcher.limits.max_megabytes * MEGABYTE:
                    self.missed(link, Skipped("too_large", link.url))
                    return False
            except Skipped as why:
                self.missed(replace(link, kind="picture"), why, page) if why.reason in _BARS else super().missed(
                    link, why
                )
                lost.append(url.rpartition("/")[0])
        if not pictures or any(url.rpartition("/")[0] in lost for url in pictures):  # a paper with a page missing
            return False
        self._found(Found(self._site, link.url, list(pictures.values()), list(pictures), hints, is_series=True))
        return True


async def search(missions: list[Mission], fetcher: Fetcher, tell: Callable[[Report], None]) -> None:
    room = asyncio.Semaphore(SITES_AT_ONCE)

    async def walk_site(mission: Mission) -> None:
        async with room:
            walk, told = PaperWalk(fetcher, mission, tell), time.monotonic()

            def report(ended: bool) -> None:
                stats = vars(walk.tally) | {"counters": dict(walk.tally.counters)}
                tell(Progress(mission.site.id, stats, ended))

            going = await walk.begin(str(mission.site.base_url), with_sitemaps=bool(mission.gaps))
            while going and await walk.step():
                if time.monotonic() > told + 1:
                    told = time.monotonic()
                    report(ended=False)
                await asyncio.sleep(0)
            report(ended=True)

    await asyncio.gather(*map(walk_site, missions))


async def fetch_pieces(
    url: str,
    download_urls: list[str],
    access: Access,
    selector: str | None,
    fetcher: Fetcher,
    tell: Callable[[list[bytes] | str], None],
) -> None:
    """Tells the pieces of a file that was found before, or why there are none."""
    try:
        if download_urls:
            tell([(await fetcher.get(piece, access)).body for piece in download_urls])
        else:
            article = opened(await fetcher.get(url, access), selector).article
            tell([article.text.encode()] if article else [])
    except Skipped as why:
        tell(str(why))


async def try_sites(missions: list[Mission], fetcher: Fetcher, tell: Callable[[dict[str, object]], None]) -> None:
    """Asks each source for robots.txt and its starting pages alone, and tells what a crawl would have to go on."""

    async def try_site(mission: Mission) -> None:
        walk, links = PaperWalk(fetcher, mission, lambda _: None), list[Link]()
        for start in mission.starts[-4:] if await walk.begin(str(mission.site.base_url)) else ():
            try:
                links += (await walk.visit(start)).links
            except Skipped as why:
                walk.missed(start, why)
        promising = {link.url for link in links if walk.worth(link) >= 1}
        found = {
            "links": len(set(links)),
            "promising_links": len(promising),
            "faults": list(walk.tally.examples.values()),
        }
        tell({"id": mission.site.id, "robots_ok": walk.tally.robots_ok, **found})

    await asyncio.gather(*map(try_site, missions))
