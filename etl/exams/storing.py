"""Stores a file's papers. One that is known already gains a provenance; new bytes at an old address, a version."""

import re
from collections.abc import Iterator
from dataclasses import asdict, astuple, replace
from itertools import groupby, takewhile
from typing import Any

from playhouse.shortcuts import model_to_dict
from rapidfuzz import fuzz

from etl.core.database import exclusive
from etl.reading.scripts import LOST_FIGURE, LOST_FORMULA

from . import bank
from .clues import bare_words
from .coverage import cell_key
from .drafts import Draft, Drafts
from .splitting import Piece, is_settled, own_rows
from .tables import Paper, PaperFile, Problem, Provenance

_FORMULA = re.compile(r"[=^_<>+√≤≥≠±×∈⊥°α-ωΔ∠∑∫⇒⇔²³\ue000-\uf8ff\ufffd](?<!__)(?!_)|\d ?/ ?\d")
_FIGURE = re.compile(r"(?i)hình (?:vẽ|bên|dưới|sau|minh họa|\d)|như hình|(?:biểu đồ|đồ thị|sơ đồ) (?:sau|dưới|bên)")
_SAME_TEXT = 72  # of 100; two readings of one paper differ in every formula
_MARGIN = 0.012  # of the page, above a label: a fraction beside it stands higher


def _bands(piece: Piece) -> Iterator[tuple[int, float, float]]:
    for page, rows in groupby(piece.rows, lambda row: row.page):
        on_page = list(rows)
        cut = next((row.top for row in on_page if not row.text), None)  # someone's solution stood here
        floor = (
            piece.floor.top
            if piece.floor and piece.floor.page == page
            else max(on_page[-1].bottom + 0.01, 0.9 * on_page[-1].drawn_on)
        )
        top, bottom = (
            max(on_page[0].top - _MARGIN * (not on_page[0].follows_solution), 0),
            min(floor if cut is None else cut, 1),
        )
        if bottom > top:
            yield page, round(top, 4), round(bottom, 4)


def problem_row(piece: Piece, *, has_pages: bool) -> dict[str, Any]:
    pieces = [*filter(None, [piece.passage]), piece]
    text, rows = "\n".join(p.text for p in pieces), [row for p in pieces for row in p.rows]
    doubts = {
        "formula": LOST_FORMULA in text or (has_pages and _FORMULA.search(text)),
        "figure": LOST_FIGURE in text or any(row.drawn_on for row in piece.rows) or _FIGURE.search(piece.text),
        "scan": any(row.by_ocr for row in rows),
    }
    unread = [name for name, doubt in doubts.items() if doubt]
    return {
        **{name: getattr(piece, name) for name in ("label", "section", "number", "points", "text")},
        "passage": piece.passage.text if piece.passage else "",
        "bands": [band for p in pieces for band in _bands(p)] if has_pages else [],
        "pictured": has_pages and bool(unread),
        "unread": unread,
    }


def add_problems(paper: Paper, pieces: list[Piece], **more: Any) -> None:
    for piece in pieces:
        Problem.create(paper=paper, **problem_row(piece, has_pages=paper.file.page_count is not None), **more)


def _texts(paper: Paper) -> list[str]:
    rows = Problem.select(Problem.text).where(Problem.paper == paper, Problem.is_key == (not paper.has_paper))
    return [row.text for row in rows.order_by(Problem.id)] or [row[0] for row in paper.unsplit_rows or ()]


def _likeness(a: list[str], b: list[str]) -> float:
    """One may be only the first page of the other."""
    x, y = (bare_words(" ".join(texts)) for texts in (a, b))
    shorter = min(len(x), len(y), 3000)
    return fuzz.ratio(x[:shorter], y[:shorter]) if shorter else 100 * (x == y)


def _create(file: PaperFile, draft: Draft, version: int = 1) -> Paper:
    unsplit = own_rows(draft.paper.rows) if draft.paper and not is_settled(draft.problems) else []
    if unsplit and draft.problems:  # what follows the last problem may be answers with no heading
        unsplit = list(takewhile(lambda row: row is not draft.problems[-1].floor, unsplit))
    paper = Paper.create(
        file=file,
        identity=asdict(draft.identity),
        cell=cell_key(*draft.identity.cell) if draft.identity.cell else None,
        has_paper=draft.paper is not None,
        has_key=draft.key is not None,
        version=version,
        stage="problemized" if draft.problems or not draft.paper else "extracted",
        unsplit_rows=[astuple(row) for row in unsplit] or None,
    )
    add_problems(paper, draft.problems, is_key=False)
    add_problems(paper, draft.key_entries, is_key=True, status="open" if draft.key else "withdrawn")
    return paper


def _replace(old: Paper, new: Paper) -> None:
    Paper.update(replaced_by=new.id).where(Paper.id == old.id).execute()
    for earlier in Provenance.select().where(Provenance.paper == old):
        Provenance.insert(model_to_dict(earlier, recurse=False) | {"paper": new.id}).on_conflict_ignore().execute()
    bank.retire(old)


def _placed(file: PaperFile, draft: Draft, position: int) -> Paper:
    own = [p.text for p in (draft.problems if draft.paper else draft.key_entries)]
    own = own or [row.text for row in own_rows(draft.paper.rows)] if draft.paper else own
    current = Paper.select().where(Paper.replaced_by.is_null(), Paper.has_paper == (draft.paper is not None))
    cell = cell_key(*draft.identity.cell) if draft.identity.cell else None
    before: Any = current.join(Provenance).join(PaperFile).where(Provenance.position == position)
    if same_bytes := before.where(PaperFile.sha256 == file.sha256, Paper.cell == cell).first():
        return Paper.get_by_id(same_bytes.id)
    old = before.where(PaperFile.url == file.url, Paper.cell == cell).first()
    if old and (cell or _likeness(_texts(old), own) >= _SAME_TEXT):
        if _texts(old) == own and not draft.key and not old.has_key:  # its solutions and reviews still hold
            Paper.update(version=Paper.version + 1, file=file).where(Paper.id == old.id).execute()
            return Paper.get_by_id(old.id)
        _replace(old, new := _create(file, draft, old.version + 1))
        return new
    rivals = current.where(Paper.cell == cell, Paper.file != file) if cell else ()
    twin = next(
        (
            p
            for p in rivals
            if p.identity["variant"] == draft.identity.variant and _likeness(_texts(p), own) >= _SAME_TEXT
        ),
        None,
    )
    if twin is None:
        return _create(file, draft)
    if (
        draft.problems
        and (twin.stage == "extracted" or len(own) > len(_texts(twin)))
        and (draft.key or not twin.has_key)
    ):
        _replace(twin, fuller := _create(file, draft, twin.version + 1))
        return fuller
    return twin


def store(file: PaperFile, drafts: Drafts) -> list[Paper]:
    """A crawl keeps only real entrance papers and their official keys. An import keeps whatever it is."""
    papers = []
    with exclusive("papers"):
        for position, draft in enumerate(drafts.papers):
            if file.site and not (draft.identity.cell and (draft.paper or draft.key)):
                continue
            placed = [_placed(file, draft, position)]
            if draft.key and not placed[0].has_key:  # the paper was known without it
                placed.append(_placed(file, replace(draft, paper=None, problems=[]), position))
            for paper in placed:
                link = {"position": position, "kind": draft.kind if paper is placed[0] else "answer"}
                Provenance.insert(
                    paper=paper, file=file, others_solution=draft.others_solution, **link
                ).on_conflict_ignore().execute()
            papers += placed
        file.outcome, file.answer_pages = "kept" if papers else "near_miss", drafts.answer_pages
        file.turns, file.quality = drafts.turns, drafts.quality
        file.save()
    return papers
