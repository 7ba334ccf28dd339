"""What the commands share."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from etl.core.home import Home


def _remember_home(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["home"] = folder


home_option = click.option(
    "--home",
    type=click.Path(file_okay=False, path_type=Path),
    expose_value=False,
    callback=_remember_home,
    help="The folder of the YAML files and the data. Default: THUNHAN_HOME, else this folder if it has a "
    "pipelines.yaml, else your data folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
gate_option = click.option("--no-gate", is_flag=True, help="Start work even when the machine is busy.")


def find_home() -> "Home":
    from etl.core.home import Home

    return Home.find(click.get_current_context().meta.get("home"))


def operator() -> str:
    """Who the history names for what is done on the command line."""
    import getpass

    return f"cli:{getpass.getuser()}"


def print_json(record: Any) -> None:
    """In UTF-8, whatever the locale."""
    sys.stdout.buffer.write(json.dumps(record, ensure_ascii=False).encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()
