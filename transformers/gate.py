"""The step `gate`."""

import random
from typing import TYPE_CHECKING, ClassVar

from etl.core.database import exclusive
from etl.core.plugins import Step, Values, Work
from etl.exams.gate_rules import REASONS, GateRules
from etl.exams.tables import Paper, Problem, ProblemReview
from etl.exams.values import FIT, PAPER

from .evaluate import Evaluate
from .read_key import ReadKey
from .solve import SolveBlind

if TYPE_CHECKING:
    from etl.exams.judging import Case


class PublishGate(Step, GateRules):
    """Decides for each solved problem: passed, tried again with the evaluators' remarks, or sent to review."""

    needs: ClassVar[Values] = (PAPER, FIT)

    def run(self, work: Work) -> None:
        from etl.exams.judging import Case, paper_faults, problem_faults, scores_of
        from etl.exams.keys import key_entries, of_same_exam
        from etl.exams.reviewing import verdicts_of
        from etl.exams.starting import start_solving

        paper, steps = Paper.get_by_id(work[PAPER]), list(work.home.setup.pipeline(work.pipeline).steps())
        if paper.run_id not in (None, work.run_id) or paper.replaced_by:
            return
        problems = list(Problem.select().where(Problem.paper == paper, ~Problem.is_key).order_by(Problem.id))
        roles, kinds = {step.role for step in steps if isinstance(step, Evaluate)}, set(map(type, steps))
        keys, unfit = key_entries(paper), ["unfit_evaluator"] * (not roles.issubset(work[FIT]))
        of_paper = paper_faults(paper, problems, self) + unfit
        judged, stale = [], False
        for problem in (problem for problem in problems if problem.status == "open" and problem.solution):
            case = Case(problem, paper.identity["subject"], verdicts_of(problem), key := keys.get(problem.id))
            if "error" not in problem.solution:
                # A failed job, or a key that is still being read, leaves the problem open for a later run.
                if roles - set(case.verdicts) or (SolveBlind in kinds and problem.answers is None):
                    continue
                if key and key.status == "open" and ReadKey in kinds:
                    continue
                if "examiner" in roles and case.verdicts["examiner"]["key"] != (key and key.id):
                    stale = True
                    continue
            judged.append((case, list(dict.fromkeys(of_paper + problem_faults(case, self))), scores_of(case, self)))
            work.progress()
        with work.transaction(), exclusive("papers"):
            again = [self._decide(case, faults, scores) for case, faults, scores in judged]
            Paper.update(run_id=None).where(Paper.id == paper.id).execute()
            if any(again) or stale or key_entries(paper) != keys or _key_was_read_since(keys):
                start_solving(work.home, paper, work.start)
            for other in (
                (other for other in of_same_exam(paper) if other.has_paper and not other.has_key)
                if not paper.has_paper
                else ()
            ):
                answered = [
                    problem_id for problem_id, entry in key_entries(other).items() if entry.paper_id == paper.id
                ]
                Problem.update(status="open").where(Problem.id.in_(answered), Problem.decided_by.is_null()).execute()
                start_solving(work.home, other, work.start)

    def _decide(self, case: "Case", faults: list[str], scores: dict[str, float]) -> bool:
        """Returns whether it is to be tried again."""
        from etl.exams.judging import MAY_IMPROVE
        from etl.exams.reviewing import decide

        problem, key = case.problem, case.key
        problem.reasons = faults
        evidence = {"reasons": faults, "scores": scores, "key": key and key.answers, "rules": self.model_dump()}
        if retry := bool(faults) and MAY_IMPROVE.issuperset(faults) and problem.attempt <= self.retries:
            # The examiner's remarks could give the key away.
            remarks = (verdict["remarks"] for verdict in case.verdicts.values() if not verdict["key"])
            problem.remarks = [*(REASONS[fault] for fault in faults), *filter(None, remarks)]
            decide(problem, "retried", "gate", "open", **evidence)
        elif faults:
            decide(problem, "held" if "unsafe" in faults else "sent_to_review", "gate", "review", **evidence)
            ProblemReview.create(problem=problem, kind="safety" if "unsafe" in faults else "gate")
        else:
            decide(problem, "passed", "gate", "passed", **evidence)
            if random.Random(f"{problem.paper.file.sha256} {problem.id}").random() < self.spot_check_share:
                ProblemReview.create(problem=problem, kind="spot_check")
        return retry


def _key_was_read_since(keys: dict[int, Problem]) -> bool:
    unread = [key.id for key in keys.values() if key.status == "open"]
    return Problem.select().where(Problem.id.in_(unread), Problem.status != "open").exists()
