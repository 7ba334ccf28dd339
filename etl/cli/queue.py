"""The commands that show and steer the queue."""

from typing import Any

import click

from .common import find_home, json_option, operator, print_json

_STATES = ("queued", "running", "retrying", "succeeded", "failed", "cancelled")
_job = click.argument("job_id", metavar="JOB", type=int)


@click.command()
@click.argument("subject", metavar="[ID]", required=False)
@click.option("--state", type=click.Choice(_STATES), help="Only jobs in this state.")
@click.option("--limit", type=click.IntRange(min=1), help="The most to list. Default: 100, or all with --json.")
@json_option
def jobs(subject: str | None, state: str | None, limit: int | None, as_json: bool) -> None:
    """List open and failed jobs, or trace all the jobs of one document."""
    from etl.core.jobs import job_record, listed

    find_home().open()
    records = [job_record(job) for job in listed(subject, state, limit or (None if as_json else 100))]
    if as_json:
        for record in records:
            print_json(record)
    elif records:
        from .display import print_table

        print_table(
            ("Job", "Item", "Stage", "Priority", "State", "Tries", "Waited", "Ran", "Error"), map(_row, records)
        )
    else:
        click.echo("No such jobs." if subject or state else "The queue is empty.")


def _row(job: dict[str, Any]) -> tuple[object, ...]:
    state = "waits for a service" if job["waits_for_service"] else job["state"]
    times = (None if seconds is None else f"{seconds:.1f} s" for seconds in (job["waited_seconds"], job["ran_seconds"]))
    error = job["error"] and f"{job['error']['step'] or job['error']['code']}: {job['error']['message']}"
    return job["id"], job["subject"][:12], job["stage"], job["priority"], state, job["attempts"], *times, error


@click.command()
@_job
def retry(job_id: int) -> None:
    """Chạy lại: run a failed job again, at once."""
    from etl.core import jobs

    click.echo(f"Queued as job {jobs.retry(find_home().open().setup, job_id, operator()).id}.")


@click.command()
@_job
def cancel(job_id: int) -> None:
    """Cancel a job, and the rest of the work on its item."""
    from etl.core import jobs

    jobs.cancel(find_home().open().setup, job_id, operator())
    click.echo("Cancelled.")


@click.command()
@click.option("--set", "percent", type=click.FloatRange(0, 100), help="Override the YAML's threshold, for all workers.")
@click.option("--clear", is_flag=True, help="Go back to the YAML's threshold.")
def gate(percent: float | None, clear: bool) -> None:
    """Show or change the load above which no new document starts."""
    from etl.core import overrides

    declared = find_home().open().setup.config.gate.max_load_percent
    if clear:
        overrides.clear(overrides.GATE_THRESHOLD, operator())
    elif percent is not None:
        overrides.put(overrides.GATE_THRESHOLD, percent, operator())
    override = overrides.get(overrides.GATE_THRESHOLD, None)
    click.echo(
        f"{declared:g}%, from the YAML." if override is None else f"{override:g}%, overriding the YAML's {declared:g}%."
    )


@click.command()
@click.option("--days", type=click.IntRange(1, 3660), default=30, show_default=True, help="Counting today.")
@json_option
def costs(days: int, as_json: bool) -> None:
    """Show the models' tokens and cost, by pipeline, step and model."""
    from etl.ai import ledger

    from .display import print_table

    find_home().open()
    rows = ledger.costs(days)
    if as_json:
        for row in rows:
            print_json(row)
        return
    cells = ([f"{value:,.4f}" if isinstance(value, float) else value for value in row.values()] for row in rows)
    print_table(("Pipeline", "Step", "Model", "Calls", "Tokens in", "Tokens out", "Cost"), cells)
    click.echo(
        f"\nTotal {sum(row['cost'] for row in rows):,.4f}, today {sum(row['cost'] for row in ledger.costs(1)):,.4f}."
    )


COMMANDS = (jobs, retry, cancel, gate, costs)
