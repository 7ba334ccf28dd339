"""The main text and pictures of a web page, with MathJax and MathML as LaTeX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from etl.reading.scripts import LOST_FIGURE, LOST_FORMULA, script
from etl.vietnamese.text import clean

from .links import PICTURE, absolute

_USUAL_CONTENT = (".entry-content, .post-content, [itemprop=articleBody], .fck_detail", "article", "main", "body")
_NOT_CONTENT = {"script", "style", "noscript", "nav", "aside", "footer", "select", "button", "template", "svg", "head"}
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:ads?|advert\w*|adsbygoogle|quangcao|banner|comments?|related|share|social|breadcrumbs?|menu|sidebar"
    r"|logo|avatar|MathJax_Preview)(?:$|[\s_-])"
)
_BLOCKS = {
    "p",
    "div",
    "br",
    "li",
    "tr",
    "table",
    "section",
    "blockquote",
    "pre",
    "hr",
    "figure",
    *(f"h{n}" for n in range(1, 7)),
}
_LAZY = ("data-src", "data-original", "data-lazy-src", "data-srcset", "srcset", "src")
_MOST_DEPTH = 200


@dataclass(frozen=True)
class Article:
    title: str
    text: str
    pictures: list[str]


def _is_furniture(element: Any) -> bool:
    if not isinstance(element.tag, str) or element.tag in _NOT_CONTENT:
        return True
    # A class such as "has-sidebar" can be on the wrapper of the whole page.
    named = _FURNITURE.search(f"{element.get('class', '')} {element.get('id', '')}")
    return bool(named) and element.tag != "body" and element.find(".//h1") is None


def _is_only_links(element: Any) -> bool:
    """A menu, or a table of contents, whose "Đáp án" heads nothing."""
    if element.tag not in ("p", "li", "td") or len(inside := list(islice(element.iter("*"), 60))) == 60:
        return False
    linked = sum(len("".join(e.itertext()).split()) for e in inside if e.tag == "a" and e.get("href"))
    return (
        linked > 0
        and all(e.tag != "img" for e in inside)
        and len(re.findall(r"\S*\w\S*", " ".join(element.itertext()))) <= linked
    )


def _formula(element: Any) -> str | None:
    if element.tag == "script" and "math/tex" in element.get("type", ""):
        return f"${element.text or ''}$"
    if element.tag == "math" or (element.tag == "span" and "katex" in element.get("class", "").split()):
        latex = element.xpath("string(.//annotation[contains(@encoding, 'tex')])") or element.get("alttext")
        return f"${latex}$" if latex else LOST_FORMULA
    if element.tag == "img" and re.search("latex|mimetex|equation", element.get("class", "") + element.get("src", "")):
        return f"${element.get('alt')}$" if element.get("alt") else LOST_FORMULA
    return None


def _texts(element: Any, depth: int = 0) -> Iterator[str]:
    if (formula := _formula(element)) is not None:
        yield " ".join(formula.split())
    elif element.tag == "svg" or (element.tag == "img" and not _is_furniture(element)):
        yield LOST_FIGURE
    elif element.tag in ("sup", "sub"):
        yield script("^" if element.tag == "sup" else "_", "".join(element.itertext()))
    elif (
        element.tag != "h1"
        and depth < _MOST_DEPTH
        and not (depth and (_is_furniture(element) or _is_only_links(element)))
    ):
        edge = "\n" if element.tag in _BLOCKS else " " * (element.tag in ("td", "th"))
        kept = element.tag == "pre"
        yield edge + ((element.text or "") if kept else re.sub(r"\s+", " ", element.text or ""))
        for child in element:
            yield from _texts(child, depth + 1)
            yield (child.tail or "") if kept else re.sub(r"\s+", " ", child.tail or "")
        yield edge


def _picture(element: Any, base: str) -> str | None:
    around = [element, *element.iterancestors()][:6]
    if any(map(_is_furniture, around)) or re.fullmatch(r"[12]?\d?\d", element.get("width", "")):
        return None
    if target := next((absolute(base, a.get("href")) for a in around if a.tag == "a"), None):
        return target if PICTURE.search(target.partition("?")[0]) else None  # the full size, or another article
    for name in _LAZY:
        # The last of a set is usually the largest.
        sizes = [size.split()[0] for size in re.split(r",\s+", element.get(name, "")) if size.strip()]
        if sizes and (url := absolute(base, sizes[-1])):
            return None if re.search(r"(?i)logo|icon|avatar|\.(?:gif|svg)$", url) else url
    return None


def read_article(page: Any, base: str, selector: str | None = None) -> Article:
    """`page` is a Scrapy selector."""
    choices = (page.css(css) for css in filter(None, (selector, *_USUAL_CONTENT)))
    found = next(filter(None, choices), [page])
    roots = [part.root for part in found if hasattr(part.root, "iter")]
    roots = [root for root in roots[:50] if not any(outer in roots for outer in root.iterancestors())]
    longest = max((len(root.xpath("string()")) for root in roots), default=0)
    roots = [root for root in roots if selector or 8 * len(root.xpath("string()")) >= longest]  # not the teasers
    title = " ".join(
        (page.xpath("string(//h1[normalize-space()][last()])").get() or page.xpath("string(//title)").get("")).split()
    )
    text = clean("\n".join("".join(_texts(root)) for root in roots))
    text = re.sub(
        r"\\[(\[]((?:(?!\\[(\[])[^\n]){0,2000}?)\\[)\]]|\$\$([^$]{0,2000})\$\$",
        lambda m: f"${' '.join((m[1] or m[2] or '').split())}$",
        text,
    )
    shown = (
        e
        for root in roots
        for e in root.iter("*")
        if e.tag == "img" or (e.get("data-src") and e.tag != "iframe" and e.find(".//img") is None)
    )
    pictures = list(dict.fromkeys(filter(None, (_picture(element, base) for element in islice(shown, 500)))))
    return Article(clean(title[:300]), "\n".join(line.strip() for line in text.splitlines() if line.strip()), pictures)
