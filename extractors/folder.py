"""The source `folder`."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from etl.core import runs
from etl.core.errors import ConfigError
from etl.core.file_store import sha256_of
from etl.core.home import Home
from etl.core.pipeline import Pipeline
from etl.core.plugins import Contents, Fed, Request, Source, Values
from etl.core.tables import Priority
from etl.files.checker import Checker
from etl.files.disk import files_under, read_file, shown
from etl.files.refusal import Refusal
from etl.files.source_file import SourceFile
from etl.reading.values import FILE, PLAN, ReadingPlan


class Folder(Source):
    """The files of a folder, read where they lie. A file is worked on again only when its bytes have changed."""

    path: Path | None = None
    """The folder to read when the command names none, from the home folder."""
    pattern: str = "*"
    """Which file names to take, such as `*.pdf`. Case does not matter."""
    max_megabytes: float = Field(50, gt=0)
    """A larger file is refused."""

    gives: ClassVar[Values] = (FILE, PLAN)

    def feed(self, home: Home, pipeline: Pipeline, request: Request) -> Iterator[Fed]:
        roots = request.paths or ([home.folder / self.path] if self.path else [])
        if not roots:
            raise ConfigError(f"Name a folder in the command, or as the `path` of {pipeline.name}'s source.")
        with closing(Checker()) as checker:
            for root, path in [(top, path) for top in roots for path in files_under([top], [home.data])]:
                if not Path(path.name.lower()).match(self.pattern.lower()):
                    continue
                try:
                    data = read_file(path, self.max_megabytes)
                    facts = checker.examine(data)
                except Refusal as refusal:
                    yield Fed(shown(path), refusal=refusal.detail)
                    continue
                name = shown(path.relative_to(root) if root.is_dir() else path.name)
                file = SourceFile(name, facts.kind, sha256_of(data), facts.page_count, str(path.absolute()))
                once = sha256_of(f"{shown(path.resolve())} {file.sha256} {request.full}".encode())
                values: Contents = {FILE: file, PLAN: ReadingPlan("all" if request.full else "key_pages")}
                yield Fed(
                    shown(path), runs.start(pipeline, file.sha256, values, priority=Priority.BACKGROUND, once=once).id
                )
