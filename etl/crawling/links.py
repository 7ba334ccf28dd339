"""The links of a page, a sitemap, a feed or a JSON search result, and the files that viewers hide."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal
from urllib.parse import parse_qsl, unquote, urldefrag, urljoin, urlsplit

from lxml import etree

from etl.vietnamese.text import clean

from .rules import host_of

MAX_URL = 2000
_MOST_IN_ROW = 80  # elements; a block with more is a page's layout
PICTURE = re.compile(r"\.(?:jpe?g|png|webp)$", re.IGNORECASE)
_DOCUMENT = re.compile(r"\.(?:pdf|docx?)$", re.IGNORECASE)
_USELESS = re.compile(r"\.(?:css|js|ico|svg|gif|mp[34]|avi|exe|apk|xlsx?|pptx?|woff2?|zip|rar|7z)$", re.IGNORECASE)
_HANDLER = re.compile(r"download|attachment|getfile|\.ashx|/tai(?:-ve|-xuong|-file)?(?:[/?]|$)", re.IGNORECASE)
_DRIVE_FILE = re.compile(r"/file/(?:u/\d+/)?d/([\w-]+)|/(?:open|uc)\?(?:.*&)?id=([\w-]+)")
_DRIVE_FOLDER = re.compile(r"/drive/(?:u/\d+/)?folders/([\w-]+)")
_NEXT = re.compile(r"(?i)[/?&-](?:page|paged|trang|start|pageindex)[=/-]?\d+/?(?:\.\w+)?(?:$|&)")


@dataclass(frozen=True)
class Link:
    url: str
    text: str = ""
    kind: Literal["page", "file", "picture", "next_page", "list"] = "page"  # as far as can be told beforehand
    download_url: str | None = None  # where the address that people share is only a viewer's

    @property
    def words(self) -> str:
        """Its text, and the last part of its address. The folders above often hold a date that is not the exam's."""
        parts = urlsplit(self.url)
        names = [parts.path.rstrip("/").rpartition("/")[2], *(value for _, value in parse_qsl(parts.query))]
        return "\n".join(
            [self.text, *(unquote(name).rpartition("/")[2] for name in names if not name.isdigit() or len(name) == 4)]
        )


def absolute(base: str, href: str | None) -> str | None:
    """As it was written, with nothing normalised. None if it is no address for the web."""
    with suppress(ValueError):
        url = urldefrag(urljoin(base, (href or "").strip())).url
        if (
            href
            and len(url.encode()) < MAX_URL
            and url.startswith(("http://", "https://"))
            and "@" not in urlsplit(url).netloc
        ):
            return url if host_of(url) and url.isprintable() else None
    return None


def link_to(base: str, href: str | None, text: str = "", *, embedded: bool = False) -> Link | None:
    if (url := absolute(base, href)) is None or _USELESS.search(path := urlsplit(url).path):
        return None
    text = clean(" ".join(text.split())[:300])
    for name, value in parse_qsl(urlsplit(url).query):
        if name in ("file", "url", "src") and re.search("viewer|gview|pdfjs|embed|view\\.aspx", path) and "." in value:
            return link_to(url, value, text, embedded=True)
    if drive := _DRIVE_FILE.search(url):
        return Link(url, text, "file", urljoin(url, f"/uc?export=download&id={drive[1] or drive[2]}"))
    if folder := _DRIVE_FOLDER.search(url):
        return Link(url, text, "file", urljoin(url, f"/embeddedfolderview?id={folder[1]}"))
    if PICTURE.search(path):
        return Link(url, text, "picture")
    if (
        embedded
        or _DOCUMENT.search(path)
        or _DOCUMENT.search(url)
        or _HANDLER.search(url.partition(urlsplit(url).netloc)[2])
    ):
        return Link(url, text, "file")
    return Link(url, text, "next_page" if _NEXT.search(url) else "page")


def _beside(anchor: Any) -> str:
    """What a row of a table or a list says, other than its links."""
    for block in anchor.iterancestors("tr", "li", "p"):
        inside = list(islice(block.iter(), _MOST_IN_ROW))
        if len(inside) == _MOST_IN_ROW:
            break
        said = " ".join(block.xpath(".//text()[not(ancestor::a)]"))
        if block.tag == "tr" or said.strip():
            return said if len(said) < 200 else ""
    return ""


def _each(root: Any, *paths: str) -> Iterator[str]:
    """libxml2 takes quadratic time over a union of paths."""
    return (found for path in paths for found in root.xpath(path))


def links_in_html(root: Any, base: str) -> Iterator[Link | None]:
    for anchor in root.iter("a"):
        text = " ".join(
            [*anchor.itertext(), anchor.get("title", ""), *anchor.xpath(".//img/@alt"), anchor.get("download", "")]
        )
        link = link_to(base, anchor.get("href"), f"{text} {_beside(anchor)}" if len(text.split()) < 7 else text)
        if (
            link
            and link.kind == "page"
            and (
                "next" in anchor.get("rel", "")
                or re.fullmatch(r"(?i)\s*(\d{1,3}|[»›>]+|(trang )?(sau|tiếp)|next)\W*", text)
            )
        ):
            link = Link(link.url, "", "next_page")
        elif link and link.kind == "page" and re.match(r"(?i)\W*(tải|download)\b", text):
            link = Link(link.url, link.text, "file")
        yield link
    for href in _each(root, "//iframe/@src", "//iframe/@data-src", "//embed/@src", "//object/@data"):
        link = link_to(base, href)  # another site's frame is a video or an advert, unless it is plainly a file
        yield (
            link_to(base, href, embedded=True)
            if link and (link.kind == "file" or host_of(link.url) == host_of(base))
            else None
        )
    for script in _each(
        root, "//script/text()", "//@onclick", *(f"//@data-{name}" for name in ("url", "file", "href", "pdf"))
    ):
        for quoted in re.split("[\"']", script[:100_000].replace("\\/", "/")):
            yield link_to(base, quoted) if _DOCUMENT.search(quoted) and "/" in quoted and " " not in quoted else None
    for href in root.xpath("//link[contains(@type, 'rss') or contains(@type, 'atom')]/@href")[:1]:
        yield Link(url, "", "list") if (url := absolute(base, href)) else None


def links_in_xml(body: bytes, base: str) -> Iterator[Link | None]:
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(body.strip(), parser)
        for entry in () if root is None else root.iter("{*}url", "{*}sitemap", "{*}item", "{*}entry"):
            in_atom = entry.xpath("string(*[local-name() = 'link'][not(@rel) or @rel = 'alternate']/@href)")
            href = entry.findtext("{*}loc") or entry.findtext("{*}link") or in_atom
            if entry.tag.endswith("sitemap"):
                yield Link(url, "", "list") if (url := absolute(base, href)) else None
            else:
                yield link_to(base, href, entry.findtext("{*}title") or "")


def links_in_json(body: bytes, base: str) -> Iterator[Link | None]:
    """A list of results, as WordPress and SearXNG give them."""
    with suppress(ValueError, AttributeError, TypeError, RecursionError):
        data = json.loads(body)
        for result in data if isinstance(data, list) else data.get("results", ()):
            title = result.get("title") or ""
            yield link_to(
                base,
                result.get("link") or result.get("url"),
                title if isinstance(title, str) else title.get("rendered", ""),
            )
