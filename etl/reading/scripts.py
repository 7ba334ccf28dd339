"""How text shows what is not plain text: 10^9, a_{12}, $\\frac{1}{2}$, and a sign where something could not be read."""

import re
import unicodedata

RAISED, LOWERED = "\u2e0c", "\u2e0d"  # put before a word while a page is being laid out
LOST_FORMULA, LOST_FIGURE = "[công thức]", "[hình]"
_SIGNS = {RAISED: "^", LOWERED: "_"}
_MARKED = re.compile(f" ?([{RAISED}{LOWERED}])[^ ]*(?: \\1[^ ]*)*")
_MATH_LETTERS = re.compile("[\U0001d400-\U0001d7ffℎ]")


def script(sign: str, text: str) -> str:
    """`text` raised, for the sign ^, or lowered, for _."""
    bare = text.strip()
    if not any(map(str.isalnum, bare)) and bare not in ("+", "-", "−", "*"):
        return text
    return (f"{sign}{bare}" if len(bare) == 1 else f"{sign}{{{bare}}}") + text[len(text.rstrip()) :]


def with_scripts(text: str) -> str:
    return plain_letters(_MARKED.sub(lambda run: script(_SIGNS[run[1]], re.sub(f"[ {run[1]}]", "", run[0])), text))


def plain_letters(text: str) -> str:
    """Equation editors set variables in letters of their own."""
    return _MATH_LETTERS.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
