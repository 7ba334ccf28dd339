"""The commands for the papers that have been acquired, and for the bank."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from .acquiring import acquire, warm_up_for_exams, work_to_the_end
from .common import find_home, gate_option, json_option, operator, print_json
from .exports import write_new
from .service import stop_on_signal

_HEADINGS = ("Id", "Paper", "Kind", "Problems", "Stage")
_problem = click.argument("problem_id", metavar="PROBLEM", type=int)


def _row(record: dict[str, Any]) -> tuple[object, ...]:
    kind = " ".join([record["exam"], record["kind"], *["(mock)"] * record["mock"]])
    stage = "\n".join(filter(None, (record["stage"], record["note"])))
    return record["id"], f"{record['title']}\n{record['source_url']}", kind, len(record["problems"]), stage


@click.group()
def exams() -> None:
    """List, import, review and export exams."""


@exams.command("list")
@json_option
def list_exams(as_json: bool) -> None:
    """List the papers, each in its latest version."""
    from etl.exams.records import current_papers, exam_records

    from .display import print_records

    print_records(
        exam_records(find_home().open(), current_papers()), as_json, _HEADINGS, _row, "There are no exams yet."
    )


@exams.command()
@click.argument("exam_id", metavar="ID", type=int)
@json_option
def show(exam_id: int, as_json: bool) -> None:
    """Print a paper with its problems."""
    from etl.exams.records import exam_records, find_paper

    home = find_home().open()
    [record] = exam_records(home, [find_paper(exam_id)])
    if as_json:
        return print_json(record)
    from .display import console, plain, print_table

    print_table(_HEADINGS, [_row(record)])
    for problem in record["problems"]:
        facts = [
            problem["points"] and f"{problem['points']:g} điểm",
            f"problem {problem['id']}",
            problem["status"],
            *problem["reasons"],
        ]
        facts.append(problem["unread"] and "not read faithfully: " + ", ".join(problem["unread"]))
        console().print(plain(f"\n{problem['label']}", "bold"), plain(" · ".join(filter(None, facts)), "dim"))
        console().print(plain(problem["text"]))
        if solution := (problem["solution"] or {}).get("solution"):
            console().print(plain(solution, "cyan"))
    return None


@exams.command("import")
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--source-url", required=True, help="Where the paper is published. It is recorded, and never requested.")
@gate_option
@json_option
def import_exam(paths: tuple[Path, ...], source_url: str, no_gate: bool, as_json: bool) -> None:
    """Take in one paper. Several pictures are its pages, in the order given. No copy is kept."""
    warm_up_for_exams()
    from contextlib import closing

    from etl.core.errors import BadInputError
    from etl.core.plugins import Fed
    from etl.exams.records import file_record
    from etl.exams.starting import import_paper
    from etl.exams.values import limits_of
    from etl.files.checker import Checker
    from etl.files.disk import read_file, shown
    from etl.files.refusal import Refusal

    home, name = find_home(), shown(paths[0])
    try:
        with closing(Checker()) as checker:
            pieces = [read_file(path, limits_of(home).max_megabytes) for path in paths]
            file, run_ids = import_paper(home.open(), checker, name, pieces, source_url)
    except BadInputError as error:
        raise click.BadParameter(str(error), param_hint="--source-url") from error
    except Refusal as refusal:
        if as_json:
            error_record = {"code": refusal.code, "message": refusal.message, "detail": refusal.detail}
            print_json({"file": name, "source_url": source_url, "error": error_record, "problems": []})
        raise
    faults = work_to_the_end(home, no_gate, lambda: (Fed(name, run_id) for run_id in run_ids))
    record = file_record(home, file.id) | {"file": name}
    if as_json:
        print_json(record | {"error": None, "faults": faults})
    elif "id" in record:
        from .display import print_table

        print_table(_HEADINGS, map(_row, [record, *record["other_papers"]]))
    sys.exit(1 if faults else 0)


@exams.command()
@json_option
def review(as_json: bool) -> None:
    """List the review queue. The console shows each problem beside its source page."""
    from etl.exams.reviewing import queue

    from .display import print_records

    find_home().open()
    headings = ("Id", "Problem", "Kind", "Why")
    print_records(
        queue(),
        as_json,
        headings,
        lambda r: (r["problem"], f"{r['title']} · {r['label']}", r["kind"], r["note"] or ", ".join(r["reasons"])),
        "Nothing waits for review.",
    )


@exams.command()
@_problem
@click.option("--note", default="", help="Why.")
def withdraw(problem_id: int, note: str) -> None:
    """Take a problem out of the bank."""
    from etl.exams import reviewing

    find_home().open()
    reviewing.withdraw(problem_id, operator(), note)
    click.echo("Withdrawn.")


@exams.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--exam", "exam_ids", type=int, multiple=True, help="Only this one. It may be repeated.")
@click.option("--no-solutions", is_flag=True, help="The problems alone.")
def export(file: Path, exam_ids: tuple[int, ...], no_solutions: bool) -> None:
    """Write the bank to FILE.jsonl, or to FILE.html for printing."""
    from etl.exams.bank_export import FORMATS, export_bank

    if (kind := file.suffix.lower().lstrip(".")) not in FORMATS:
        raise click.BadParameter("it must end in .jsonl or .html", param_hint="FILE")
    find_home().open()
    write_new(file, export_bank(kind, exam_ids, with_solutions=not no_solutions))


@exams.command()
@json_option
def measure(as_json: bool) -> None:
    """Measure the solver and the gate against official keys, over the problems solved so far."""
    from etl.exams import measuring

    figures = measuring.measure(find_home().open())
    if as_json:
        print_json(figures)
    elif not figures["problems"]:
        click.echo("No solved problem has a key with a final answer. Set a model, and import papers with their keys.")
    else:
        click.echo(
            "Of {problems} problems with an official answer, {share_right:.1%} were solved right. "
            "Without the keys, the gate would have published {share_published:.1%}, "
            "and {share_published_but_wrong:.1%} published but wrong.".format(**figures)
        )


@exams.command()
@click.option("--serve", "port", type=click.IntRange(1, 65535), help="Only serve it, on this port, until stopped.")
@gate_option
@click.pass_context
def demo(context: click.Context, port: int | None, no_gate: bool) -> None:
    """Serve a small site of invented papers on loopback, and acquire from it into a temporary home."""
    from tempfile import TemporaryDirectory

    from etl.exams.demo_site import declare_demo, demo_site

    with demo_site(port or 0) as url, TemporaryDirectory() as folder:
        click.echo(f"The site is at {url}/. Its papers are invented.\n")
        if port:
            stop_on_signal().wait()
        else:
            declare_demo(Path(folder), url)
            context.meta["home"] = Path(folder)
            for shared in ("THUNHAN_DATABASE_URL", "THUNHAN_LUIGI_URL"):  # invented papers must not reach a real bank
                os.environ.pop(shared, None)
            context.invoke(acquire, no_gate=no_gate)


COMMANDS = (exams,)
