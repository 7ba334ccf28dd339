"""The base of steps that ask a model about one problem."""

from abc import abstractmethod
from contextlib import suppress
from dataclasses import asdict
from typing import Any, ClassVar, TypeVar

from pydantic import Field

from etl.ai.errors import BadReplyError, OversizedError, RefusedError
from etl.ai.gateway import Gateway, Question, Reply
from etl.ai.step import ModelStep
from etl.core.plugins import Values, Work
from etl.vietnamese.text import clean

from .subjects import SUBJECT_NAMES
from .tables import Problem
from .values import PROBLEM

R = TypeVar("R", bound=Reply)
Record = dict[str, Any]


class FinalAnswer(Reply):
    part: str = Field(max_length=20)
    answer: str = Field(max_length=300)


def _storable(value: Any) -> Any:
    """A form feed or backspace is what JSON makes of a careless \\frac or \\begin."""
    if isinstance(value, str):
        return clean(value.replace("\f", "\\f").replace("\b", "\\b"))
    if isinstance(value, dict):
        return {name: _storable(inner) for name, inner in value.items()}
    return list(map(_storable, value)) if isinstance(value, list) else value


def ask(gateway: Gateway, question: Question[R]) -> Record:
    """The reply with its model and prompt. What no retry would mend is an `error` for the gate, not a failed job."""
    try:
        reply, made = gateway.ask(question)
    except (BadReplyError, RefusedError, OversizedError) as error:
        return {"error": clean(str(error)), "model": gateway.model.name, "prompt_version": question.prompt.version}
    return {**_storable(reply.model_dump()), **asdict(made)}


def statement_of(problem: Problem) -> Record:
    from .splitting import parts_of

    parts, subject = [label for label, _ in parts_of(problem.text)], problem.paper.identity["subject"]
    return {"subject": SUBJECT_NAMES[subject], "passage": problem.passage, "statement": problem.text, "parts": parts}


def pictures_of(work: Work, gateway: Gateway, problem: Problem) -> list[bytes]:
    """Its strips of the page, if it has formulas or a figure, the model sees, and the file can still be had."""
    if gateway.model.vision and problem.pictured:
        from .files import FileGoneError, band_jpegs, bytes_of

        with suppress(FileGoneError):
            file = problem.paper.file
            return band_jpegs(bytes_of(work.home, file, work.progress), file.kind, file.turns, problem.bands[:6])
    return []


class ProblemStep(ModelStep):
    needs: ClassVar[Values] = (PROBLEM,)

    def run(self, work: Work) -> None:
        problem = Problem.get_by_id(work[self.needs[0]])
        if problem.status == "open" and (gateway := self.gateway(work)):
            self.work_on(work, gateway, problem)
            with work.transaction():
                if problem.is_dirty():
                    problem.save()

    @abstractmethod
    def work_on(self, work: Work, gateway: Gateway, problem: Problem) -> None:
        """What it sets on `problem` is saved. It does nothing that has been done."""
