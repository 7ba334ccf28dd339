"""Text with $LaTeX$ in it, as HTML with MathML. Browsers draw that themselves. Nothing of the text becomes markup."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

_FORMULA = re.compile(
    r"```[^\n`]*\n([\s\S]*?)```|\$\$([^$]+)\$\$|(?<!\\)\$((?:\\\$|[^$])+)\$|\\\(((?:(?!\\\().)+?)\\\)"
    r"|\\\[((?:(?!\\\[)[\s\S])+?)\\\]"
)
_SCRIPT = re.compile(r"(\^|(?<=\b\w)_|(?<=\b\d\w)_|_(?=\{))(?:\{([^{}\n]{1,40})\}|([^\W_]))")
_TAGS = frozenset(
    "math mrow mi mn mo ms mtext mspace mfrac msqrt mroot msub msup msubsup "
    "munder mover munderover mtable mtr mtd mstyle mpadded mphantom menclose".split()
)
_ATTRIBUTES = frozenset("display mathvariant stretchy fence form accent columnalign linethickness displaystyle".split())
_LONGEST = 4000


class LatexError(ValueError):
    pass


def _markup(element: Element) -> str:
    text, tag = unescape(element.text or ""), element.tag if element.tag in _TAGS else "mrow"
    if re.fullmatch(r"\\[A-Za-z]+", text):
        raise LatexError(f"unknown command {text}")
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items() if name in _ATTRIBUTES)
    if (expected := {"mfrac": 2, "msup": 2, "msub": 2, "mroot": 2}.get(tag)) and len(element) != expected:
        raise LatexError("an argument is missing")
    return f"<{tag}{attributes}>{escape(text)}{''.join(map(_markup, element))}</{tag}>"


@lru_cache(maxsize=4096)
def mathml(latex: str, display: str = "inline") -> str:
    from latex2mathml.converter import convert_to_element

    bare = re.sub(r"\\.", "", latex)
    if (
        len(latex) > _LONGEST
        or bare.count("{") != bare.count("}")
        or re.search(r"\\(?:re)?newcommand|\\def\b|\\Declare|\\newenv", latex)
    ):
        raise LatexError("too long, unbalanced, or defines commands")
    try:
        return _markup(convert_to_element(latex, display=display))
    except Exception as error:  # the converter has a dozen kinds, and lets IndexError through
        raise LatexError(str(error)) from error


def latex_parses(text: str) -> bool:
    try:
        for found in _FORMULA.finditer(text):
            if found[1] is None:
                mathml(found[found.lastindex or 0])
    except LatexError:
        return False
    # In JSON, a lone backslash makes \frac a form feed and \times a tab.
    return not re.search(r"(?<!\\)\$|\\(?:frac|sqrt|begin)\b", _FORMULA.sub("", text)) and not re.search(
        r"[\x08\f]|\t(?:imes|ext)|\right", text
    )


def prose_of(text: str) -> str:
    return _FORMULA.sub(" ", text)


def _plain(text: str) -> str:
    return _SCRIPT.sub(
        lambda m: "<{0}>{1}</{0}>".format("sup" if m[1] == "^" else "sub", m[2] or m[3]), escape(text, quote=False)
    )


def to_html(text: str) -> str:
    """To be shown with `white-space: pre-wrap`."""
    pieces, at = [], 0
    for found in _FORMULA.finditer(text):
        content = found[found.lastindex or 0]
        try:
            shown = (
                f"<code>{escape(content)}</code>"
                if found.lastindex == 1
                else mathml(content, "block" if found.lastindex in (2, 5) else "inline")
            )
        except LatexError:
            shown = f"<code>{escape(found[0])}</code>"
        pieces += [_plain(text[at : found.start()]), shown]
        at = found.end()
    return "".join([*pieces, _plain(text[at:])])
