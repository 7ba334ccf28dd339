"""What `thunhan doctor` checks."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial

from .database import is_postgres
from .errors import ThunhanError
from .file_store import sha256_of
from .home import Home
from .runner import all_cores

_LEAST_FREE_BYTES = 500 * 10**6


def _configuration(home: Home) -> str:
    home.setup.check()
    return f"{home.pipelines_path}: {', '.join(home.setup.pipelines)}"


def _database(home: Home) -> str:
    home.open()
    if is_postgres():
        return "PostgreSQL, up to date"
    return f"SQLite {sqlite3.sqlite_version} in {home.data}, up to date"


def _files(home: Home) -> str:
    probe = b"\0thunhan doctor"
    home.files.put(sha256_of(probe), probe)
    home.files.get(sha256_of(probe))
    home.files.delete(sha256_of(probe))
    return "can be written and read"


def _room(home: Home) -> str:
    free = shutil.disk_usage(home.data).free
    if free < _LEAST_FREE_BYTES:
        raise ThunhanError(f"Only {free // 10**6} MB are free under {home.data}.")
    return f"{free / 10**9:.0f} GB free, {all_cores()} cores"


def _tried(name: str, check: Callable[[], str | None]) -> Iterator[tuple[str, bool, str]]:
    try:
        if finding := check():
            yield name, True, finding
    except Exception as error:  # whatever it is, it is the finding
        yield name, False, str(error)


def examine_machine(home: Home) -> Iterator[tuple[str, bool, str]]:
    """Each check's name, whether it passed, and what it found."""
    [configured] = _tried("configuration", partial(_configuration, home))
    yield configured
    for name, check in {"database": _database, "file store": _files, "machine": _room}.items():
        yield from _tried(name, partial(check, home))
    for pipeline in home.setup.pipelines.values() if configured[1] else ():
        for stage in (stage for stage in pipeline.stages.values() if stage.enabled):
            for name, step in stage.steps:
                yield from _tried(f"{pipeline.name}.{stage.name}.{name}", partial(step.check, home))
