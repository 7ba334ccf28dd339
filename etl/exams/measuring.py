"""What a run would cost, and how good the solver and the gate have been."""

from collections import Counter
from typing import Any

from peewee import fn

from etl.ai.step import ModelStep
from etl.ai.tables import ModelCall
from etl.core.config import Model
from etl.core.errors import ConfigError
from etl.core.home import Home

from .gate_rules import GateRules
from .judging import Case, agrees_with_key, paper_faults, problem_faults
from .keys import key_entries
from .records import current_papers
from .reviewing import verdicts_of
from .tables import Paper, Problem
from .values import KEY_ENTRY, PIPELINE, PROBLEM

_USUAL_PROBLEMS, _USUAL_TOKENS = 6, (2000, 800)  # until there are papers and calls to go by


def estimate(home: Home, missing_papers: int) -> dict[str, Any]:
    """If every missing paper is found, with its key, and nothing is tried twice."""
    papers, statements = Paper.select().where(Paper.has_paper).count(), Problem.select().where(~Problem.is_key)
    problems = round(missing_papers * (statements.count() / papers if papers else _USUAL_PROBLEMS))
    problems += (
        statements.join(Paper)
        .where(Problem.status == "open", Paper.cell.is_null(False), Paper.replaced_by.is_null())
        .count()
    )
    calls, cost, ai = 0, 0.0, home.setup.config.ai
    for stage in home.setup.pipeline(PIPELINE).stages.values():
        for name, step in stage.steps if stage.for_each in (PROBLEM.name, KEY_ENTRY.name) else ():
            if isinstance(step, ModelStep) and (stage.enabled or ai.resolved(step.model) is None):
                so_far = ModelCall.select(fn.AVG(ModelCall.input_tokens), fn.AVG(ModelCall.output_tokens))
                sent, received = so_far.where(ModelCall.step == name).scalar(as_tuple=True)
                sent, received = _USUAL_TOKENS if sent is None else (float(sent), float(received))
                model = ai.models.get(step.model, Model())
                calls, cost = (
                    calls + problems,
                    cost + problems * (sent * model.input_price + received * model.output_price) / 1e6,
                )
    return {"papers": missing_papers, "problems": problems, "model_calls": calls, "cost": round(cost, 4)}


def measure(home: Home) -> dict[str, Any]:
    """Over the solved problems whose official key has a final answer.

    The gate is asked again as if there were no key, since that is where it can be wrong. The evaluator who saw the
    key is left out.
    """
    steps: list[object] = list(home.setup.pipeline(PIPELINE).steps())
    rules = next((step for step in steps if isinstance(step, GateRules)), None)
    if rules is None:
        raise ConfigError("The pipeline has no step `gate`.")
    counts: Counter[str] = Counter()
    for paper in current_papers().where(Paper.has_paper):
        problems = list(Problem.select().where(Problem.paper == paper, ~Problem.is_key).order_by(Problem.id))
        keys, of_paper = key_entries(paper), paper_faults(paper, problems, rules)
        for problem in (
            p for p in problems if p.id in keys and p.solution and not p.solution.get("corrected_by_person")
        ):
            if (right := agrees_with_key(problem, keys[problem.id])) is not None:
                blind = {role: verdict for role, verdict in verdicts_of(problem).items() if not verdict.get("key")}
                passes = (
                    not of_paper
                    and "unfit_evaluator" not in problem.reasons
                    and not problem_faults(Case(problem, paper.identity["subject"], blind), rules, 2)
                )
                counts.update(problems=1, right=right, published=passes, published_but_wrong=passes and not right)
    shares = {
        f"share_{name}": round(counts[name] / counts["problems"], 4) if counts else None
        for name in ("right", "published", "published_but_wrong")
    }
    return {"problems": counts["problems"], **shares}
