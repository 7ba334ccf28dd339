"""The commands that take files in and work the queue."""

import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .common import find_home, gate_option, json_option, print_json

if TYPE_CHECKING:
    from etl.core.plugins import Fed

_paths = click.argument("paths", nargs=-1, type=click.Path(exists=True, readable=False, path_type=Path))
_pipeline = click.option("--pipeline", default="documents", show_default=True, help="The pipeline to feed.")
_full = click.option("--full", is_flag=True, help="OCR every page, not only the first three and last two.")


def _record(item: "Fed", with_pages: bool) -> dict[str, Any]:
    from etl.core.runner import faults_of
    from etl.documents.intake import Receipt
    from etl.documents.records import receipt_record

    record = receipt_record(item, with_pages=with_pages) if isinstance(item, Receipt) else {"file": item.name}
    return record | {"faults": faults_of(item)}


def _report(items: Iterable["Fed"], as_json: bool) -> bool:
    """Print a record for each item. Returns whether all went well."""
    records, all_well = [], True
    for item in items:
        record = _record(item, with_pages=as_json)
        all_well = all_well and not record["faults"]
        if as_json:
            print_json(record)
        else:
            records.append(record)
    if not as_json:
        _print_records(records)
    return all_well


def _print_records(records: list[dict[str, Any]]) -> None:
    from .display import console, plain, print_documents, print_table

    if not records:
        click.echo("No files were found.")
    elif "outcome" not in records[0]:
        print_table(("Item", "Result"), ((r["file"], plain("\n".join(r["faults"]), "red") or "ok") for r in records))
    else:
        print_documents(records)
        for record in (r for r in records if r["faults"] and not r["error"]):
            console().print(plain(f"{record['file']}: {' '.join(record['faults'])}", "red"))
        counts = ", ".join(f"{n} {outcome}" for outcome, n in Counter(r["outcome"] for r in records).items())
        click.echo(f"\n{counts}. A ? marks a doubtful value. `thunhan show ID` prints a document.")


@contextmanager
def stopping_on_sigterm() -> Iterator[None]:
    """Stop as for Ctrl-C, so that running jobs go back to the queue."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


@click.command()
@_paths
@_pipeline
@_full
@click.option("--jobs", type=click.IntRange(1, 256), help="Pages to work on at once. Default: one for each core.")
@gate_option
@json_option
def run(paths: tuple[Path, ...], pipeline: str, full: bool, jobs: int | None, no_gate: bool, as_json: bool) -> None:
    """Take in files and folders, and work their jobs to the end."""
    from etl.core.processes import warm_up

    warm_up()
    from etl.core.plugins import Request
    from etl.core.runner import RunnerOptions, all_cores, feed_and_work, open_runner

    from .progress import with_progress_bar

    home = find_home()
    chosen = home.setup.pipeline(pipeline)
    with stopping_on_sigterm(), open_runner(home.open(), RunnerOptions(jobs or all_cores(), not no_gate)) as runner:
        feed = chosen.source.feed(home, chosen, Request(paths, full=full))
        all_well = _report(with_progress_bar(runner, lambda watch: feed_and_work(runner, feed, watch)), as_json)
    sys.exit(0 if all_well else 1)


@click.command()
@_paths
@_pipeline
@_full
@json_option
def add(paths: tuple[Path, ...], pipeline: str, full: bool, as_json: bool) -> None:
    """Take in files and folders, and leave their jobs for a worker."""
    from etl.core.plugins import Request

    home = find_home()
    chosen = home.setup.pipeline(pipeline)
    sys.exit(0 if _report(chosen.source.feed(home.open(), chosen, Request(paths, full=full)), as_json) else 1)


COMMANDS = (run, add)
