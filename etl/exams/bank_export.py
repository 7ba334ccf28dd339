"""The bank as JSON Lines, and as one HTML page for printing."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from . import bank
from .formulas import to_html

FORMATS = {"jsonl": "application/jsonl", "html": "text/html; charset=utf-8"}


def with_formulas(text: str) -> Markup:
    return Markup(to_html(text))


def _printable(exams: Iterable[dict[str, Any]], with_solutions: bool) -> Iterator[str]:
    templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    templates.filters["formulas"] = with_formulas
    return templates.get_template("printable.html").generate(exams=exams, with_solutions=with_solutions)


def export_bank(kind: str, exam_ids: Iterable[int] = (), *, with_solutions: bool = True) -> bytes:
    """Those exams, or else all."""
    exams = map(bank.whole, list(exam_ids) or [exam["id"] for exam in bank.listed()])
    if kind == "html":
        return "".join(_printable(exams, with_solutions)).encode()
    left_out = {} if with_solutions else {"solution": None}
    lines = (exam | {"problems": [problem | left_out for problem in exam["problems"]]} for exam in exams)
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()
