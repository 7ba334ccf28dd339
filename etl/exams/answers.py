"""Whether two final answers are the same. A model's text is parsed by SymPy's grammar, and never executed."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from etl.vietnamese.text import clean

MAX_LENGTH = 300
_DIGITS = 2000  # to which two values must agree
_MOST_PARSED = 120  # characters of one expression; the parser's time grows with the cube
_SPELLINGS = {
    r"\$|\\[()\[\],;!]|\\(?:left|right|displaystyle|boxed|quad)\b|~": " ",
    r"\\(?:text|mathrm|mbox)\{([^{}]*)\}": r" \1",
    r"\\[dt]frac": r"\\frac",
    r"\{,\}": ",",
    r"[−–]": "-",
    r"[×·⋅]|\\(?:times|cdot)\b": "*",
    r"√\s*(\d+|[a-z])": r"\\sqrt{\1}",
    r"√\s*\(([^()]*)\)": r"\\sqrt{\1}",
    r"\\sqrt *(\d)": r"\\sqrt{\1}",
    r"\\frac *(\d)(\d)": r"\\frac{\1}{\2}",
    r"π|\\pi\b": " Q ",  # the grammar has no pi
    r"²": "^2",
    r"³": "^3",
    r"\^\{?\\circ\}?|°": " độ",
    r"\\?%": "/100",
    r"\\leq?\b|<=": "≤",
    r"\\geq?\b|>=": "≥",
    r"\\neq?\b": "≠",
    r"\\approx\b|≈|\\in\b|∈": "=",
    r"\\\{": "⦃",
    r"\\\}": "⦄",
    r"(?<![\d,.])([1-9]\d{0,2}(?:[. ]\d{3})+)(?![\d.])": lambda thousands: re.sub("[. ]", "", thousands[1]),
    r"(?<=\d),(?=\d)": ".",
}
_UNIT = re.compile(
    r"(?<=[\d})Q]) *\(?((?:[kcdm]m|kg|ml|km/h|m/s)(?:\^\{?\d\}?)?|(?<= )[mglh](?:\^\{?\d\}?)?"
    r"|(?<= )[^\W\d_]*[^\x00-\x7f\W][^\W\d_]*(?: [^\W\d_]+)*)\)?$"
)
_NAME = re.compile(r"([A-Za-z]{1,4})(?:_\{?\w+\}?)? *=(?!.*=)|\([a-z;, ]+\) *=")
_SAMPLES = (0.73, 2.19, 7.41, -1.37)


def _items(text: str) -> Iterator[str]:
    depth, start = 0, 0
    for mark in re.finditer(r"[({\[⦃]|[)}\]⦄]|[;,]| (?:hoặc|và|or|and) ", text):
        depth += (mark[0] in "({[⦃") - (mark[0] in ")}]⦄")
        if not depth and mark[0] not in ")}]⦄":
            yield text[start : mark.start()].strip()
            start = mark.end()
    yield text[start:].strip()


def _number(tree: Any, sample: float) -> Any:
    import mpmath

    if tree.is_Symbol:
        return (
            mpmath.pi if tree.name == "Q" else mpmath.mpf(sample) * (1 + sum(map(ord, tree.name)) % 89 / mpmath.mpf(97))
        )
    if tree.is_Number:
        return mpmath.mpf(tree.p) / tree.q
    values = [_number(argument, sample) for argument in tree.args]
    if tree.is_Pow and values[0] and abs(values[1] * mpmath.log10(abs(values[0]))) > _DIGITS / 2:
        raise ValueError("too large")
    return {"Add": mpmath.fsum, "Mul": mpmath.fprod, "Pow": lambda v: v[0] ** v[1], "Abs": lambda v: abs(v[0])}[
        type(tree).__name__
    ](values)


def _explicit(expression: str) -> str:
    """With every product written out, and decimals as exact fractions."""
    tokens = re.findall(r"\\[a-zA-Z]+|\d+(?:\.\d+)?|\S", re.sub(r"\^(\d+)", r"^{\1}", expression))
    text = ""
    for before, token in pairwise(["+", *tokens]):
        implied = (before[0].isalnum() or before in ")}") and (token[0].isalnum() or token[0] in "\\(")
        text += "*" * implied + (f"({Fraction(token)})" if re.fullmatch(r"\d+\.\d+", token) else token)
    return text


@lru_cache(maxsize=256)
def _values(expression: str) -> list[Any] | None:
    """At some sample points. The tree is left unevaluated, so that 9^9^9^9 costs nothing."""
    import mpmath
    import sympy
    from sympy.parsing.latex.lark import parse_latex_lark

    # Words would be read as products of letters, and a mixed number as a product too.
    if len(expression) > _MOST_PARSED or re.search(
        r"(?<![\\a-zA-Z])[a-zA-Z]{4}|\d \d|\d *\\frac\{\d+\}\{\d+\}", expression
    ):
        return None
    try:
        with sympy.evaluate(False), mpmath.workdps(_DIGITS + 100):
            tree = parse_latex_lark(_explicit(expression))
            return [_number(tree, sample) for sample in _SAMPLES]
    except Exception:  # whatever cannot be parsed is compared as text
        return None


def _same_value(a: str, b: str) -> bool:
    is_words = re.search(r"(?<!\\)\b[^\W\d_]{4}|[À-ỹ]", a)  # in a formula, R is not r
    if len({re.sub(r"\s", "", text.casefold() if is_words else text) for text in (a, b)}) == 1:
        return True
    if all(re.fullmatch(r"-?\d{1,60}(?:\.\d{1,60}|/[1-9]\d{0,60})?", text) for text in (a, b)):
        return Fraction(a) == Fraction(b)
    if not (first := _values(a)) or not (second := _values(b)):
        return False
    real = [(x, y) for x, y in zip(first, second, strict=True) if not (x.imag or y.imag)]
    return bool(real) and all(abs(x - y) * 10**_DIGITS <= max(abs(x), abs(y), 1) for x, y in real)


def _same_item(a: str, b: str) -> bool:
    if (
        a[:1] + a[-1:] in ("()", "[]", "(]", "[)") and len(inner := list(_items(a[1:-1]))) > 1
    ):  # a point, or an interval
        others = list(_items(b[1:-1]))
        return a[0] + a[-1] == b[:1] + b[-1:] and len(inner) == len(others) and all(map(_same_item, inner, others))
    sides = [re.split("([<>≤≥≠])", text) for text in (a, b)]
    if len(sides[0]) > 1:
        turned = [side.translate(str.maketrans("<>≤≥", "><≥≤")) for side in reversed(sides[1])]
        return any(
            len(s) == len(sides[0]) and all(map(_same_value, map(str.strip, sides[0]), map(str.strip, s)))
            for s in (sides[1], turned)
        )
    units = [_UNIT.search(text) for text in (a, b)]
    if len({re.sub("[{}]", "", unit[1]) for unit in units if unit}) > 1:
        return False
    x, y = (text[: unit.start()] if unit else text for text, unit in zip((a, b), units, strict=True))
    return _same_value(x.strip(), y.strip())


def _named_items(text: str) -> list[tuple[str, str]]:
    text = clean(text)
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)  # type: ignore[call-overload]
    named = []
    for item in _items(" ".join(text.split()).rstrip(".")):
        name = _NAME.match(item)
        value = item[name.end() :].strip() if name else item
        members = (
            _items(value[1:-1])
            if (value[:1] + value[-1:] in ("⦃⦄", "{}") and "{" not in value[1:]) or value[:1] == "⦃"
            else [value]
        )
        for member in members:
            signs = ("+", "-") if re.search(r"±|\\pm\b", member) else ("",)
            named += [((name and name[1]) or "", re.sub(r"±|\\pm\b", sign, member).lstrip("+ ")) for sign in signs]
    names = [name for name, _ in named]
    if len(set(names)) == len(names) > 1 and all(names):  # x = 1; y = 2
        return [("", f"({';'.join(value for _, value in sorted(named))})")]
    return named if len(set(filter(None, names))) > 1 else [("", value) for _, value in named]


def same_answer(a: str, b: str) -> bool:
    """1/2, 0,5 and \\frac{1}{2} are the same, and so are two roots in either order. In doubt, they are not."""
    if not a.strip() or not b.strip() or max(len(a), len(b)) > MAX_LENGTH:
        return False
    first, second = _named_items(a), _named_items(b)
    if len(first) != len(second) or len(first) > 12:
        return first == second
    for name, value in first:
        if (
            match := next((other for other in second if other[0] == name and _same_item(value, other[1])), None)
        ) is None:
            return False
        second.remove(match)
    return True
