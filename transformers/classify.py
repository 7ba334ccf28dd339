"""The step `classify`."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, create_model

from etl.ai.gateway import Gateway, Question, Reply
from etl.core.errors import ConfigError
from etl.core.home import Home
from etl.core.plugins import Work
from etl.core.yaml_file import YamlFile
from etl.exams.asking import ProblemStep, ask, statement_of
from etl.exams.tables import Problem

from .prompts import prompt


def _leaves(node: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        for name, child in node.items():
            yield from _leaves(child, f"{path}/{name}")
    else:
        yield path.lstrip("/"), str(node)


@cache
def _topics(path: Path) -> dict[str, dict[str, str]]:
    file = YamlFile(path)
    file.raise_faults()
    if not isinstance(file.data, dict) or not all(isinstance(tree, dict) for tree in file.data.values()):
        raise ConfigError(f"{path}:1: expected each subject's code, with its topics under it")
    return {subject: dict(_leaves(tree, "")) for subject, tree in file.data.items()}


class Classify(ProblemStep):
    """Gives a problem its type, a difficulty from 1 to 5, and up to three leaves of the topic tree."""

    topics: Path | None = None
    """A topic tree of your own, from the home folder. Default: the one that is shipped."""

    def _tree(self, home: Home) -> dict[str, dict[str, str]]:
        return _topics(home.folder / self.topics if self.topics else Path(str(files("etl.exams") / "topics.yaml")))

    def check(self, home: Home) -> str | None:
        return f"{sum(map(len, self._tree(home).values()))} topics"

    def work_on(self, work: Work, gateway: Gateway, problem: Problem) -> None:
        if problem.classification or not (topics := self._tree(work.home).get(problem.paper.identity["subject"])):
            return
        leaf: Any = Literal[tuple(topics)]
        reply = create_model(
            "Classification",
            __base__=Reply,
            problem_type=(str, Field(max_length=120)),
            difficulty=(int, Field(ge=1, le=5)),
            topics=(list[leaf], Field(min_length=1, max_length=3)),
        )
        problem.classification = ask(
            gateway, Question(prompt("classify.v1"), reply, statement_of(problem) | {"topics": topics})
        )
