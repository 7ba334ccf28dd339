"""The command's entry point. Commands import what they need when they run, so that `--help` is immediate."""

import io
import sys
from typing import Any

import click

from etl.core import quick_exit  # noqa: F401
from etl.core.errors import ConfigError, ThunhanError

from . import (
    accounts,
    acquiring,
    actions,
    catalogue,
    configuration,
    documents,
    exams,
    exports,
    maintenance,
    processing,
    queue,
    service,
)
from .common import home_option


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a terminal that is not set to UTF-8
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            from etl.core.database import store_trouble

            if not (trouble := store_trouble(error)) and not isinstance(error, ThunhanError | OSError):
                raise
            click.echo(trouble or str(error), err=True)
            sys.exit(2 if isinstance(error, ConfigError) else 1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="thunhan")
@home_option
def main() -> None:
    """Take in Vietnamese documents, acquire exam papers, and run other pipelines declared in YAML.

    Exit status: 0 done, 1 some input refused or failed, 2 bad usage or configuration.
    """


for _module in (
    processing,
    service,
    documents,
    actions,
    exports,
    acquiring,
    exams,
    catalogue,
    accounts,
    queue,
    maintenance,
    configuration,
):
    for _command in _module.COMMANDS:
        main.add_command(home_option(_command))
        for _inner in getattr(_command, "commands", {}).values():
            home_option(_inner)
