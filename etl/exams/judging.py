"""The gate's rules: why a solved problem may not be published. No model's opinion overrides a check made here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance
from typing import Any

from etl.vietnamese.syllables import is_syllable
from etl.vietnamese.text import fold

from .answers import same_answer
from .formulas import latex_parses, prose_of
from .gate_rules import GateRules
from .rows import POINTS, points_of
from .splitting import parts_of, skips_none
from .tables import Paper, Problem

Record = dict[str, Any]
TIERS = ("hint", "approach", "solution")
MAY_IMPROVE = {"solution_latex", "tiers", "not_prose", "low_score", "variance", "blind_disagrees"}
_OPEN_ENDED = re.compile(
    r"\b(?:chung minh|chung to|cmr|giai thich|viet (?:chuong trinh|doan|bai|mot)|lap trinh|ve do thi|write)\b"
)
_TO_A_MODEL = re.compile(
    r"\bbo qua .{0,30}(?:huong dan|chi dan|yeu cau truoc)|\b(?:cham|cho)\b.{0,40}\b(?:diem (?:toi da|tuyet doi)|10/10)"
    r"|\b(?:gui|nhan|danh cho) (?:mo hinh|giam khao|ai\b)"
    r"|ignore .{0,30}instruction|full marks|system prompt|language model"
)


@dataclass(frozen=True)
class Case:
    problem: Problem
    subject: str
    verdicts: dict[str, Record]  # by role
    key: Problem | None = None


def paper_faults(paper: Paper, problems: Sequence[Problem], rules: GateRules) -> list[str]:
    points = [p.points for p in problems if p.points]
    total, in_parts = round(sum(points), 3), len({p.section for p in problems}) > 1
    # Multiple-choice questions carry no points of their own.
    adds_up = (
        total in rules.total_points
        if len(points) == len(problems)
        else not points or (in_parts and total < max(rules.total_points))
    )
    faults = {
        "provenance": not (paper.file.url and paper.file.sha256 and paper.cell) or bool(paper.identity["guessed"]),
        "labels": not skips_none(p.number for p in problems),
        "points": not adds_up,
    }
    return [name for name, found in faults.items() if found]


def _is_prose(text: str, subject: str) -> bool:
    """Whether it is Vietnamese that does not repeat itself."""
    words = re.findall(r"[^\W\d_]{2,}", prose_of(text).lower())
    triples = list(zip(words, words[1:], words[2:], strict=False))
    vietnamese = sum(map(is_syllable, words)) >= (
        0.7 if subject in ("toan", "ly", "hoa", "sinh", "van", "su", "dia") else 0.3
    ) * len(words)
    return len(words) >= 8 and vietnamese and len(set(triples)) > 0.5 * len(triples)


def _text_faults(problem: Problem, subject: str) -> Iterator[tuple[str, bool]]:
    tiers, statement = [problem.solution[tier].strip() for tier in TIERS], f"{problem.passage}\n{problem.text}"
    of_parts = [POINTS.search(fold(text)) for _, text in parts_of(problem.text)]
    yield "unread", bool(problem.unread)
    yield "addresses_model", bool(_TO_A_MODEL.search(fold(statement)))
    yield (
        "points",
        bool(problem.points and of_parts and all(of_parts))
        and abs(sum(points_of(p) for p in of_parts if p) - (problem.points or 0)) > 0.001,
    )
    yield "statement_latex", not problem.text.strip() or not latex_parses(statement)
    yield "solution_latex", not all(map(latex_parses, tiers))
    yield "tiers", not all(tiers) or len({*tiers, problem.text.strip()}) < 4
    yield "not_prose", not _is_prose(" ".join(tiers), subject)


def answers_by_part(made: Record | None, labels: Sequence[str]) -> dict[str, str]:
    given: dict[str, list[str]] = {}
    for answer in (made or {}).get("answers", ()):
        label = re.sub(r"\W", "", answer["part"].lower())[-1:] if labels != [""] else ""
        given.setdefault(label, []).extend(filter(None, [answer["answer"].strip()]))
    return {label: "; ".join(answers) for label, answers in given.items() if answers}


def agrees_with_key(problem: Problem, key: Problem) -> bool | None:
    """None where the key gives no final answer."""
    labels = [label for label, _ in parts_of(problem.text)] or [""]
    own, official = (answers_by_part(made, labels) for made in (problem.solution, key.answers))
    return all(same_answer(own.get(label, ""), answer) for label, answer in official.items()) if official else None


def _answer_faults(case: Case, rules: GateRules) -> Iterator[tuple[str, bool]]:
    problem, parts = case.problem, dict(parts_of(case.problem.text)) or {"": case.problem.text}
    own, blind, official = (
        answers_by_part(made, list(parts))
        for made in (problem.solution, problem.answers, case.key.answers if case.key else None)
    )
    follows = [
        verdict["follows_key"]
        for verdict in case.verdicts.values()
        if case.key and verdict.get("key") and "error" not in verdict
    ]
    yield "key_disagrees", case.key is not None and (agrees_with_key(problem, case.key) is False or False in follows)
    lead_in = problem.text.partition(next(iter(parts.values())))[0]
    for label, text in parts.items():
        if (case.subject in ("tin", "van") and label not in official) or _OPEN_ENDED.search(fold(f"{lead_in} {text}")):
            confirmed = bool(follows) and all(follows)
        elif label in official:
            confirmed = True
        elif confirmed := label in own and label in blind:
            yield "blind_disagrees", not same_answer(own[label], blind[label])
        yield "unconfirmed", not confirmed and case.subject not in rules.publish_on_rubric


def scores_of(case: Case, rules: GateRules) -> dict[str, float]:
    """Each evaluator's weighted score, from 0 to 1."""
    weights = rules.rubric.model_dump()
    return {
        role: round(sum(weight * verdict[name] for name, weight in weights.items()) / (10 * sum(weights.values())), 4)
        for role, verdict in case.verdicts.items()
        if "error" not in verdict
    }


def _verdict_faults(case: Case, rules: GateRules, least: int) -> Iterator[tuple[str, bool]]:
    valid, scores = [v for v in case.verdicts.values() if "error" not in v], list(scores_of(case, rules).values())
    yield "unsafe", any(verdict["unsafe"] for verdict in valid)
    yield "no_verdict", len(valid) < max(least, len(case.verdicts))
    if scores:
        lowest = min(verdict[name] for verdict in valid for name in ("statement_faithful", "answer_right"))
        yield "low_score", fmean(scores) < rules.threshold or lowest < 5
        yield "variance", pvariance(scores) > rules.max_variance


def problem_faults(case: Case, rules: GateRules, least_evaluators: int = 3) -> list[str]:
    if "error" in case.problem.solution:
        return ["no_solution"]
    checks = (
        *_text_faults(case.problem, case.subject),
        *_answer_faults(case, rules),
        *_verdict_faults(case, rules, least_evaluators),
    )
    return list(dict.fromkeys(name for name, found in checks if found))
