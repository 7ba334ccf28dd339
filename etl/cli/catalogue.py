"""The commands for the sources and the school registry."""

import sys

import click

from .acquiring import work_to_the_end
from .common import find_home, json_option, operator

_source = click.argument("source_id", metavar="SOURCE")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def sources(context: click.Context, as_json: bool) -> None:
    """List the sources, the best first, and the hosts that are proposed."""
    if context.invoked_subcommand:
        return
    from etl.exams.sites import proposed_hosts, site_records

    from .display import plain, print_records

    home = find_home().open()
    print_records(
        site_records(home),
        as_json,
        ("Id", "Address", "Kind", "Score", "robots.txt allows", "Files", "Status"),
        lambda r: (
            r["id"],
            r["base_url"],
            r["kind"],
            f"{r['score']:.2f}",
            {True: "yes", False: "no"}.get(r["robots_ok"], "?"),
            r["files_taken"],
            f"blocked: {r['blocked_because']}" + " (an override)" * r["overridden"]
            if r["blocked_because"]
            else "active",
        ),
        "sources.yaml lists no source.",
    )
    for proposed in () if as_json else proposed_hosts(home):
        click.echo(plain(f"Not declared, but promising: {proposed['host']}, such as {proposed['example']}").plain)


@sources.command()
@click.argument("source_ids", metavar="[SOURCE]...", nargs=-1)
@json_option
def check(source_ids: tuple[str, ...], as_json: bool) -> None:
    """Try the sources live: robots.txt and the starting pages, and nothing more."""
    from etl.exams.resolving import try_sources

    from .display import print_records

    records = try_sources(find_home().open(), source_ids)
    print_records(
        records,
        as_json,
        ("Id", "Links", "Promising", "Faults"),
        lambda r: (r["id"], r["links"], r["promising_links"], "\n".join(r["faults"])),
        "No source is active.",
    )
    sys.exit(1 if any(record["faults"] for record in records) else 0)


@sources.command()
@_source
@click.option("--reason", default="copyright", show_default=True)
def block(source_id: str, reason: str) -> None:
    """Never visit a source again. This overrides sources.yaml."""
    from etl.exams import sites

    sites.block(sites.find_site(find_home().open(), source_id), reason, operator())
    click.echo("Blocked.")


@sources.command()
@_source
def unblock(source_id: str) -> None:
    """Clear a block of yours or of the crawler's."""
    from etl.exams import sites

    sites.unblock(site := sites.find_site(find_home().open(), source_id), operator())
    click.echo("It is still blocked in sources.yaml." if site.status == "blocked" else "Active.")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def schools(context: click.Context, as_json: bool) -> None:
    """List the school registry. An exam system's id is that of its province."""
    if context.invoked_subcommand:
        return
    from etl.exams.programs import school_records

    from .display import print_records

    find_home().open()
    print_records(
        school_records(),
        as_json,
        ("Id", "School", "Province (before 2025)", "Exam system", "Classes", "Status"),
        lambda r: (
            r["id"],
            r["name"],
            " ".join(
                filter(None, [r["province"], r["former_province"] != r["province"] and f"({r['former_province']})"])
            ),
            r["exam_system"],
            " ".join(p["subject_code"] + "?" * (p["status"] == "review") for p in r["programs"]),
            r["status"],
        ),
        "",
    )


@schools.command()
def refresh() -> None:
    """Crawl the sources for this year's admission notices, and cross-check their classes. It needs a model."""
    from etl.core.plugins import Request
    from etl.exams.programs import school_records

    home = find_home().open()
    pipeline = home.setup.pipeline("schools")
    if work_to_the_end(home, True, lambda: pipeline.source.feed(home, pipeline, Request())):
        sys.exit(1)
    found = [program["status"] for school in school_records() for program in school["programs"] if program["claims"]]
    click.echo(
        f"{len(found)} classes are in notices: {found.count('verified')} verified, "
        f"{found.count('review')} for review in the console."
    )


COMMANDS = (sources, schools)
