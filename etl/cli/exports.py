"""The commands that write documents out."""

from datetime import datetime
from pathlib import Path

import click

from .common import find_home

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
_DAY = click.DateTime(["%Y-%m-%d", "%d/%m/%Y"])


def write_new(file: Path, data: bytes) -> None:
    with file.open("xb") as written:  # never over another file, such as the original scan
        written.write(data)
    click.echo(f"Wrote {file}.")


@click.group()
def export() -> None:
    """Write the register, or a searchable copy of a scan."""


@export.command()
@_file
@click.option("--direction", type=click.Choice(["incoming", "outgoing", "internal"]))
@click.option("--since", type=_DAY, help="The first day of registering.")
@click.option("--until", type=_DAY, help="The last.")
def register(file: Path, direction: str | None, since: datetime | None, until: datetime | None) -> None:
    """Write the register (sổ văn bản) to FILE.xlsx or FILE.csv."""
    from etl.documents.listing import Filter
    from etl.documents.register_export import FORMATS, export_register

    if (kind := file.suffix.lower().lstrip(".")) not in FORMATS:
        raise click.BadParameter("it must end in .xlsx or .csv", param_hint="FILE")
    find_home().open()
    wanted = Filter.model_validate({"direction": direction, "since": since, "until": until})
    write_new(file, export_register(kind, wanted, ""))


@export.command()
@click.argument("document_id", metavar="ID")
@_file
def pdf(document_id: str, file: Path) -> None:
    """Write a copy of a scan whose pages that were read can be searched."""
    from etl.documents import copies, lifecycle

    write_new(file, copies.searchable_pdf(find_home().open(), lifecycle.find(document_id)))


COMMANDS = (export,)
