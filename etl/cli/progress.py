"""The progress bar, on standard error."""

import sys
from collections.abc import Callable, Iterator
from typing import TypeVar

from etl.core.runner import Runner, Watcher

T = TypeVar("T")
_HELD = "The machine is busy, so new work waits. --no-gate starts it at once."


def with_progress_bar(runner: Runner, work: Callable[[Watcher], Iterator[T]]) -> Iterator[T]:
    if not sys.stderr.isatty():
        yield from work(_say_once_if_held(runner))
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

    columns = (SpinnerColumn(), "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Working", total=None)

        def watch(done: int, total: int) -> None:
            bar.update(
                task, completed=done, total=total or None, description=_HELD if runner.held_by_gate else "Working"
            )

        yield from work(watch)


def _say_once_if_held(runner: Runner) -> Watcher:
    said = False

    def watch(done: int, total: int) -> None:
        nonlocal said
        if runner.held_by_gate and not said:
            said = True
            print(_HELD, file=sys.stderr)

    return watch
