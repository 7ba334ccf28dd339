"""The commands that look for exams, and show what is there."""

import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from .common import find_home, gate_option, json_option, print_json
from .processing import stopping_on_sigterm

if TYPE_CHECKING:
    from etl.core.home import Home
    from etl.core.plugins import Fed

_targets = click.argument("targets", metavar="[TARGET]...", nargs=-1)
_SIGNS = {
    None: ("✓", "green", "published"),
    "in_review": ("R", "yellow", "in review"),
    "in_progress": ("…", "cyan", "being solved"),
    "needs_model": ("●", "cyan", "split into problems; solving needs a model"),
    "blocked_by_robots": ("B", "red", "found, but blocked by robots.txt"),
    "undeclared_host": ("H", "red", "found, but on a host that is not declared"),
    "unreadable": ("U", "red", "found, but in a file that cannot be read"),
    "not_found": ("·", "dim", "not found"),
}


def warm_up_for_exams() -> None:
    """Eight slots that each import the same modules take a second longer to start."""
    from etl.core import registry
    from etl.core.processes import warm_up

    plugins = (entry.module for kind in ("sources", "steps") for entry in registry.installed(kind).values())
    warm_up("etl.ai.transport", "etl.exams.storing", *(module for module in plugins if module.startswith("etl.")))


def work_to_the_end(home: "Home", no_gate: bool, feed: Callable[[], Iterable["Fed"]]) -> list[str]:
    """Returns what failed or waits, having printed it."""
    from etl.core.runner import RunnerOptions, all_cores, faults_of, feed_and_work, open_runner

    from .display import plain
    from .progress import with_progress_bar

    with stopping_on_sigterm(), open_runner(home, RunnerOptions(all_cores(), not no_gate)) as runner:
        done = list(with_progress_bar(runner, lambda watch: feed_and_work(runner, iter(feed()), watch)))
    faults = [f"{item.name}: {fault}" for item in done for fault in faults_of(item)]
    for fault in faults:
        click.echo(plain(fault).plain, err=True)
    return faults


def print_matrices(cells: list[dict[str, Any]]) -> None:
    from etl.exams.coverage import matrices

    from .display import console, plain, print_table

    for matrix in matrices(cells):
        headings = [f"{'chuyên' if round == 'chuyen' else 'chung'}\n{subject}" for round, subject in matrix["columns"]]
        rows = (
            [
                row["name"],
                row["year"],
                *(
                    plain(_SIGNS[c["reason"]][0] + "k" * c["found_official_answer"], _SIGNS[c["reason"]][1])
                    for c in row["cells"]
                ),
            ]
            for row in matrix["rows"]
        )
        print_table((matrix["target"], "Year", *headings), rows)
        click.echo()
    shown = {cell["reason"] for cell in cells}
    click.echo(
        "   ".join(
            [
                *(f"{sign} {meaning}" for reason, (sign, _, meaning) in _SIGNS.items() if reason in shown),
                "k official key",
            ]
        )
    )
    if links := dict.fromkeys(cell["link"] for cell in cells if cell["link"]):
        click.echo("\nWhere a site's terms allow it, save these by hand, and give them to `thunhan exams import`:")
        for link in links:
            console().print(plain(f"  {link}"), soft_wrap=True)


def _print_crawl(stats: dict[str, Any]) -> None:
    from .display import print_table

    rows = (
        (
            site,
            *(found["counters"].get(name, 0) for name in ("requests", "files", "links_passed_over")),
            "\n".join(found["examples"].values()),
        )
        for site, found in stats.items()
    )
    print_table(("Source", "Requests", "Files", "Links passed over", "Not fetched, for example"), rows)
    click.echo()


def _dry_run(home: "Home", targets: tuple[str, ...], as_json: bool) -> None:
    from etl.exams.coverage import coverage
    from etl.exams.measuring import estimate
    from etl.exams.starting import sought

    cells = coverage(home, sought(home, targets))
    gaps = [cell for cell in cells if not cell["found_exam"]]
    expected = estimate(home, len({cell["cell"] for cell in gaps}))
    if as_json:
        for record in (*gaps, {"estimate": expected}):
            print_json(record)
        return
    print_matrices(cells)
    click.echo(
        "\n{papers} papers are missing. If all are found: about {problems} problems, {model_calls} model calls, "
        "and a cost of {cost:,.2f} at the prices in pipelines.yaml. Nothing was requested.".format(**expected)
    )


@click.command()
@_targets
@click.option("--dry-run", is_flag=True, help="Only show the gaps, and an estimate of model calls and cost.")
@gate_option
@json_option
def acquire(targets: tuple[str, ...], dry_run: bool, no_gate: bool, as_json: bool) -> None:
    """Crawl for the gaps of the targets named, or of all active ones, and work the jobs to the end."""
    warm_up_for_exams()
    from etl.exams import coverage, starting
    from etl.exams.config import load_sites
    from etl.exams.tables import CrawlRun

    home = find_home()
    chosen = starting.sought(home, targets)
    load_sites(home)
    home.setup.check()
    if dry_run:
        return _dry_run(home.open(), targets, as_json)
    fed = list(starting.acquire(home.open(), targets))
    faults, stats = work_to_the_end(home, no_gate, lambda: fed), CrawlRun.get(run_id=fed[0].run_id).stats
    if as_json:
        for site, found in stats.items():
            for example in found["examples"].values():
                click.echo(f"{site}: {example}", err=True)
        for cell in coverage.coverage(home, chosen):
            print_json(cell)
    else:
        _print_crawl(stats)
        print_matrices(coverage.coverage(home, chosen))
    sys.exit(1 if faults else 0)


@click.command()
@_targets
@json_option
def coverage(targets: tuple[str, ...], as_json: bool) -> None:
    """Show which of the wanted papers are there, and why the others are not."""
    from etl.exams import coverage
    from etl.exams.config import load_targets

    home = find_home()
    chosen = load_targets(home, targets)
    cells = coverage.coverage(home.open(), chosen)
    if as_json:
        for cell in cells:
            print_json(cell)
    else:
        print_matrices(cells)


@click.command()
@json_option
def crawls(as_json: bool) -> None:
    """List the last 20 crawls, with their progress and counters."""
    from etl.exams.records import crawl_records

    from .display import print_records

    find_home().open()
    print_records(
        crawl_records(),
        as_json,
        ("Id", "Started", "Targets", "Status", "Counters"),
        lambda r: (
            r["id"],
            r["started_at"][:16],
            ", ".join(r["targets"]),
            f"{r['status']} {r['progress']:.0%}",
            "\n".join(
                f"{site}: " + ", ".join(f"{n} {name}" for name, n in s["counters"].items())
                for site, s in r["stats"].items()
            ),
        ),
        "There has been no crawl.",
    )


COMMANDS = (acquire, coverage, crawls)
