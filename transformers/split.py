"""The steps `split`, `ai_split` and `open_problems`."""

from contextlib import suppress
from typing import ClassVar

from pydantic import Field

from etl.ai.gateway import Question, Reply
from etl.ai.step import ModelStep
from etl.core.plugins import Step, Values, Work
from etl.exams.asking import ask
from etl.exams.tables import Paper, Problem
from etl.exams.values import DRAFTS, KEY_ENTRY, PAPER, PIPELINE, PROBLEM

from .prompts import prompt


class Split(Step):
    """Splits each paper and key into problems, with their labels and points, by rules."""

    needs: ClassVar[Values] = (DRAFTS,)
    gives: ClassVar[Values] = (DRAFTS,)

    def run(self, work: Work) -> None:
        from etl.exams.drafts import split_draft

        for draft in work[DRAFTS].papers:
            split_draft(draft)


class _Start(Reply):
    line: int = Field(ge=0)
    label: str = Field(min_length=1, max_length=30)


class _Starts(Reply):
    problems: list[_Start] = Field(max_length=120)


class AiSplit(ModelStep):
    """Where the rules could not settle a paper's problems, has a model name the lines at which they begin."""

    needs: ClassVar[Values] = (PAPER,)

    def run(self, work: Work) -> None:
        paper = Paper.get_by_id(work[PAPER])
        if not paper.unsplit_rows or paper.split_by_model_tried or not (gateway := self.gateway(work)):
            return
        from etl.exams.rows import Label, Row
        from etl.exams.splitting import split
        from etl.exams.storing import add_problems

        rows = [Row(*row) for row in paper.unsplit_rows]
        lines = {index: row.text[:80] for index, row in enumerate(rows)}
        made = ask(gateway, Question(prompt("split.v1"), _Starts, {"lines": lines}, max_tokens=2000))
        # The model only points: a label that its line does not begin with is not believed.
        named = {start["line"]: start["label"].strip() for start in made.pop("problems", ())}
        true = sorted(index for index, label in named.items() if label and lines.get(index, "").startswith(label))
        starts = {index: Label("", n, named[index].rstrip(".:)"), len(named[index])) for n, index in enumerate(true, 1)}
        with work.transaction():
            untouched = (Problem.paper == paper) & ~Problem.is_key
            by_rules = list(Problem.select().where(untouched))
            if len(starts) == len(named) > len(by_rules) and not any(problem.solution for problem in by_rules):
                Problem.delete().where(untouched).execute()
                add_problems(paper, split(rows, starts=starts), is_key=False, made_by={"split": made})
                paper.stage, paper.unsplit_rows = "problemized", None
            paper.split_by_model_tried = True
            paper.save()


class OpenProblems(Step):
    """Makes a part of each problem of a paper that is still to be solved, and of each unread entry of its key."""

    needs: ClassVar[Values] = (PAPER,)
    splits_into: ClassVar[Values] = (PROBLEM, KEY_ENTRY)

    def run(self, work: Work) -> None:
        paper, config = Paper.get_by_id(work[PAPER]), work.home.setup.config
        undone = list(Problem.select().where(Problem.paper == paper, Problem.status == "open").order_by(Problem.id))
        for problem in undone:
            work.add_part(KEY_ENTRY if problem.is_key else PROBLEM, problem.id)
        models = (
            config.ai.resolved(s.model) for s in work.home.setup.pipeline(PIPELINE).steps() if isinstance(s, ModelStep)
        )
        if any(problem.pictured for problem in undone) and any(model and model.vision for model in models):
            from etl.exams.files import FileGoneError, bytes_of

            with suppress(FileGoneError):  # once here, rather than by every job that follows
                bytes_of(work.home, paper.file, work.progress)
