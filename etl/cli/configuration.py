"""The commands that set up and check a home."""

import sys
from pathlib import Path

import click

from .common import find_home, json_option, print_json


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def validate(files: tuple[Path, ...]) -> None:
    """Check the home's YAML files, or the FILES given, and report every fault."""
    from etl.core.errors import ConfigError

    from .config_files import check_file

    home, faulty = find_home(), False
    optional = [path for name in ("targets.yaml", "sources.yaml") if (path := home.folder / name).exists()]
    for path in files or (home.pipelines_path, *optional):
        try:
            check_file(path)
            click.echo(f"{path}: ok")
        except ConfigError as error:
            faulty = True
            click.echo(str(error), err=True)
    sys.exit(2 if faulty else 0)


@click.command()
def init() -> None:
    """Write the YAML files that the home lacks, and schemas for the installed plugins."""
    from etl.core.home import packaged

    from .config_files import MODELS, schema_files

    folder = find_home().folder
    (folder / "schemas").mkdir(parents=True, exist_ok=True)
    for path in (folder / f"{name}.yaml" for name in MODELS):
        if path.exists():
            click.echo(f"kept   {path}")
        else:
            path.write_bytes(packaged(path.name).read_bytes())
            click.echo(f"wrote  {path}")
    for name, text in schema_files().items():
        (folder / "schemas" / name).write_text(text, encoding="utf-8")
    click.echo(f"wrote  {folder / 'schemas'}")


@click.command()
def doctor() -> None:
    """Check that this machine can run the configured pipelines."""
    from etl.core.doctor import examine_machine

    from .display import plain, print_table

    findings = list(examine_machine(find_home()))
    print_table(
        ("Check", "", "Finding"),
        ((n, plain("ok", "green") if ok else plain("FAULT", "red"), t) for n, ok, t in findings),
    )
    sys.exit(0 if all(ok for _, ok, _ in findings) else 1)


@click.command()
@json_option
def plugins(as_json: bool) -> None:
    """List the installed sources and steps, with their options."""
    from .reference import describe_plugins

    described = describe_plugins()
    if as_json:
        for plugin in described:
            print_json(plugin)
        return
    from .display import print_table

    rows = []
    for plugin in described:
        values = (f"{role}: {', '.join(plugin[role])}" for role in ("needs", "gives", "splits_into") if plugin[role])
        options = (f"  {o['key']} = {o['default']}: {o['meaning']}" for o in plugin["options"])
        rows.append((f"{plugin['name']}\n({plugin['kind']})", "\n".join([plugin["does"], *options]), "\n".join(values)))
    print_table(("Name", "What it does, and its options", "Values"), rows, spaced=True)


COMMANDS = (validate, init, doctor, plugins)
