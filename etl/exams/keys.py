"""Pairs a paper's problems with the entries of its official key, which may have come in another file."""

from .tables import Paper, Problem


def of_same_exam(paper: Paper) -> list[Paper]:
    """The paper itself first."""
    others = Paper.select().where(Paper.cell == paper.cell, Paper.replaced_by.is_null(), Paper.id != paper.id)
    variant, latest_first = paper.identity["variant"], others.order_by(Paper.id.desc()) if paper.cell else ()
    return [paper, *(p for p in latest_first if variant is None or p.identity["variant"] in (variant, None))]


def key_entries(paper: Paper) -> dict[int, Problem]:
    """By the id of the problem that each answers."""
    key = next((p for p in of_same_exam(paper) if p.has_key and (p.id == paper.id or not p.has_paper)), None)
    entries = list(Problem.select().where(Problem.paper == key, Problem.is_key)) if key else []
    problems = list(
        Problem.select(Problem.id, Problem.section, Problem.number).where(Problem.paper == paper, ~Problem.is_key)
    )
    # Where the numbers run on through the parts, the key need not name the parts.
    running = all(len({row.number for row in rows}) == len(rows) for rows in (entries, problems))
    by_place = {(running or entry.section, entry.number): entry for entry in entries}
    return {p.id: entry for p in problems if (entry := by_place.get((running or p.section, p.number)))}
