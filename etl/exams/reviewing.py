"""The review queue, and what the owner and learners may do to a problem. Each decision keeps its evidence."""

import time
from typing import Any

from peewee import Case

from etl.core.database import exclusive
from etl.core.errors import BadInputError, NotAllowedNowError, NotFoundError
from etl.core.home import Home
from etl.core.tables import Priority
from etl.reading.scripts import LOST_FIGURE, LOST_FORMULA
from etl.vietnamese.clock import local_time
from etl.vietnamese.text import clean

from . import bank
from .coverage import can_solve
from .formulas import latex_parses
from .judging import TIERS
from .keys import key_entries
from .records import problem_record, title_of
from .starting import resume
from .tables import Decision, Paper, Problem, ProblemReview, Verdict

Record = dict[str, Any]
MAX_OPEN_REPORTS = 20  # for one problem; more would say nothing new
_IS_OPEN = ProblemReview.closed_at.is_null()


def find_problem(problem_id: int) -> Problem:
    problem: Problem | None = Problem.get_or_none(id=problem_id, is_key=False) if 0 < problem_id < 2**31 else None
    if problem is None:
        raise NotFoundError(f"There is no problem {problem_id}.")
    return problem


def verdicts_of(problem: Problem) -> dict[str, Record]:
    return {row.role: row.content for row in Verdict.select().where(Verdict.problem == problem).order_by(Verdict.role)}


def decide(problem: Problem, action: str, actor: str, status: str, **evidence: Any) -> None:
    """Record it with all that it rested on. Status `open` starts a new attempt."""
    seen = {
        "text": problem.text,
        "solution": problem.solution,
        "blind": problem.answers,
        "verdicts": verdicts_of(problem),
    }
    Decision.create(
        problem=problem, action=action, actor=actor, evidence={"attempt": problem.attempt, **seen, **evidence}
    )
    by_gate_alone = (ProblemReview.kind != "report") if actor == "gate" else True
    ProblemReview.update(closed_at=time.time()).where(
        ProblemReview.problem == problem, _IS_OPEN, by_gate_alone
    ).execute()
    problem.status = status
    if status == "open":
        problem.attempt, problem.solution = problem.attempt + 1, None
        Verdict.delete().where(Verdict.problem == problem).execute()
    problem.save()


def _settled(problem_id: int) -> Problem:
    problem = find_problem(problem_id)
    if problem.status == "open" or problem.paper.replaced_by:
        raise NotAllowedNowError("The problem is still to be solved, or its paper has a newer version.")
    return problem


def approve(problem_id: int, actor: str, *, statement_checked: bool = False, **corrected: str | None) -> None:
    """Publish it, or keep it published. `corrected` may give its `text`, any tier, and the `answer`."""
    with exclusive("papers"):
        problem = _settled(problem_id)
        changes = {
            name: clean(text).replace("\r\n", "\n").strip() for name, text in corrected.items() if text is not None
        }
        problem.text = changes.pop("text", problem.text)
        solution = {name: value for name, value in problem.solution.items() if name != "error"}
        if (answer := changes.pop("answer", None)) not in (None, final_answer(solution)):
            changes["answers"] = [{"part": "", "answer": answer}]  # type: ignore[assignment]
        if edited := {name: value for name, value in changes.items() if value != solution.get(name)}:
            solution |= edited | {"corrected_by_person": True}
        texts = [problem.text, *(solution.get(tier, "") for tier in TIERS)]
        if (
            not all(texts)
            or not all(map(latex_parses, texts))
            or any(sign in problem.text for sign in (LOST_FIGURE, LOST_FORMULA))
        ):
            raise BadInputError(
                f"The statement and the three tiers must be there, with LaTeX that parses "
                f"and no {LOST_FORMULA} or {LOST_FIGURE}."
            )
        if problem.unread and not statement_checked:
            raise BadInputError("This statement was not read faithfully. Compare it with the source, and confirm that.")
        reasons, problem.solution = problem.reasons, {"answers": []} | solution
        problem.unread, problem.reasons, problem.decided_by = [], [], actor
        decide(problem, "approved", actor, "passed", overruled=reasons)
        bank.publish(problem.paper_id)


def final_answer(solution: Record | None) -> str:
    finals = (solution or {}).get("answers", ())
    return "; ".join(f"{a['part']}) {a['answer']}" if a["part"] else a["answer"] for a in finals if a["answer"])


def withdraw(problem_id: int, actor: str, note: str = "") -> None:
    """Take it out of the bank, or keep it out."""
    with exclusive("papers"):
        problem = _settled(problem_id)
        problem.decided_by = actor
        decide(problem, "withdrawn", actor, "withdrawn", note=clean(note))
        bank.publish(problem.paper_id)


def solve_again(
    home: Home, problem_id: int, actor: str, note: str = "", text: str | None = None, *, statement_checked: bool = False
) -> None:
    """With the owner's remark, and perhaps a corrected statement. Meanwhile it is out of the bank."""
    if not can_solve(home):
        raise NotAllowedNowError("No model is set.")
    with exclusive("papers"):
        problem = _settled(problem_id)
        corrected = clean(text).replace("\r\n", "\n").strip() if text else problem.text
        problem.remarks, problem.decided_by, problem.reasons = [clean(note)] * bool(note), None, []
        problem.unread = [] if statement_checked else problem.unread
        decide(problem, "solved_again", actor, "open", note=clean(note))
        Problem.update(text=corrected, answers=None).where(Problem.id == problem.id).execute()
        bank.publish(problem.paper_id)
        resume(home, [problem.paper], Priority.INTERACTIVE)


def report(problem_id: int, note: str) -> None:
    """A learner's word that a published problem is wrong. It stays published until the owner has looked."""
    with exclusive("papers"):
        if (problem := find_problem(problem_id)).status != "passed" or problem.paper.replaced_by:
            raise NotFoundError(f"The bank has no problem {problem_id}.")
        if ProblemReview.select().where(ProblemReview.problem == problem, _IS_OPEN).count() < MAX_OPEN_REPORTS:
            ProblemReview.create(problem=problem, kind="report", note=clean(note))


def queue(limit: int | None = None) -> list[Record]:
    """What is in front of pupils comes first: reports, then holds for safety, the gate's doubts, and spot checks."""
    urgency = Case(ProblemReview.kind, [("report", 0), ("safety", 1), ("gate", 2)], 3)
    items = ProblemReview.select(ProblemReview, Problem, Paper).join(Problem).join(Paper).where(_IS_OPEN)
    return [
        {
            "problem": item.problem_id,
            "kind": item.kind,
            "note": item.note,
            "opened_at": local_time(item.opened_at),
            "exam": item.problem.paper.id,
            "title": title_of(item.problem.paper),
            "label": item.problem.label,
            "reasons": item.problem.reasons,
        }
        for item in items.order_by(urgency, ProblemReview.id).limit(limit)
    ]


def dossier(problem: Problem) -> Record:
    """All that a reviewer needs."""
    paper, key = problem.paper, key_entries(problem.paper).get(problem.id)
    decisions = Decision.select().where(Decision.problem == problem).order_by(Decision.id.desc())
    return problem_record(problem) | {
        "exam": paper.id,
        "title": title_of(paper),
        "source_url": paper.file.url,
        "imported": paper.file.site is None,
        "attempt": problem.attempt,
        "blind": problem.answers,
        "key": key and {"text": key.text, "answers": key.answers},
        "verdicts": verdicts_of(problem),
        "queue": [
            {"kind": r.kind, "note": r.note}
            for r in ProblemReview.select().where(ProblemReview.problem == problem, _IS_OPEN)
        ],
        "decisions": [
            {"action": d.action, "by": d.actor, "at": local_time(d.at), "evidence": d.evidence} for d in decisions
        ],
    }
