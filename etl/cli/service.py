"""The commands that keep running."""

import os
import signal
import sys
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

import click

from .common import find_home, gate_option

if TYPE_CHECKING:
    from etl.core.home import Home
    from etl.documents.watching import FolderWatch

_jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), help="Slots for the cpu pool. Default: as pipelines.yaml says."
)
_address = click.option("--address", default="127.0.0.1", show_default=True, help="To listen on. There is no sign-in.")


def stop_on_signal() -> Event:
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    return stop


@click.command()
@click.option("--drain", is_flag=True, help="Stop when the queue is empty.")
@_jobs
@gate_option
@click.option("--metrics-port", type=click.IntRange(1, 65535), help="Serve Prometheus metrics on this port.")
@_address
def worker(drain: bool, jobs: int | None, no_gate: bool, metrics_port: int | None, address: str) -> None:
    """Work the queue. SIGTERM or Ctrl-C stops it, and puts its jobs back."""
    stop = stop_on_signal()
    from etl.core.processes import warm_up

    warm_up()
    from etl.core.runner import RunnerOptions, describe_trouble, open_runner, troubled_jobs, work_until
    from etl.core.tables import Job

    home = find_home().open()
    home.setup.check()
    if metrics_port:
        from prometheus_client import start_http_server

        from etl.core.metrics import queue_metrics

        start_http_server(metrics_port, address, queue_metrics())
    with open_runner(home, RunnerOptions(jobs, not no_gate, patient=not drain)) as runner:
        work_until(runner, stop, drain=drain)
    troubled = list(troubled_jobs().where(Job.started_at >= runner.started_at)) if drain else []
    for job in troubled:
        click.echo(f"Job {job.id} of {job.run.subject}: {describe_trouble(job)}", err=True)
    sys.exit(1 if troubled else 0)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--settle",
    type=click.FloatRange(min=0.01),
    default=5,
    show_default=True,
    help="Seconds that a file must stay unchanged.",
)
@click.option("--direction", type=click.Choice(["incoming", "outgoing", "internal"]), help="Of all that is taken in.")
@click.option("--no-worker", is_flag=True, help="Only queue, for a worker that runs apart.")
@_jobs
@gate_option
def watch(folder: Path, settle: float, direction: str | None, no_worker: bool, jobs: int | None, no_gate: bool) -> None:
    """Take in and read what a scanner writes to FOLDER.

    Each original is then moved to FOLDER/da-nhan, or to FOLDER/khong-nhan with the reason beside it.
    """
    stop = stop_on_signal()
    from concurrent.futures import ThreadPoolExecutor

    from etl.core.errors import ConfigError
    from etl.core.runner import RunnerOptions, open_runner, work_until
    from etl.documents.intake import PIPELINE
    from etl.documents.tables import Direction
    from etl.documents.watching import FolderWatch

    home = find_home()
    home.setup.check()
    if home.folder.resolve().is_relative_to(folder.resolve()):
        raise ConfigError("The watched folder must not hold the home: its files would be moved.")
    watched = FolderWatch(
        home.open(), home.setup.pipeline(PIPELINE), folder, settle, Direction(direction) if direction else None
    )
    with ThreadPoolExecutor(1) as threads:
        looking = threads.submit(_keep_looking, watched, min(settle / 2, 1), stop)
        looking.add_done_callback(lambda _: stop.set())
        try:
            if not no_worker:
                with open_runner(home, RunnerOptions(jobs, not no_gate, patient=True)) as runner:
                    work_until(runner, stop)
            looking.result()
        finally:
            stop.set()


def _keep_looking(watched: "FolderWatch", pause: float, stop: Event) -> None:
    from contextlib import closing

    from etl.core.database import reconnect, store_trouble
    from etl.core.errors import ThunhanError
    from etl.files.checker import Checker

    from .display import plain

    said = None
    with closing(Checker()) as checker:
        while not stop.wait(pause):
            try:
                for receipt in watched.look(checker):
                    click.echo(
                        plain(f"{receipt.outcome}: {receipt.name}: {receipt.refusal or receipt.document_id}").plain
                    )
                    if stop.is_set():
                        break
                said = None
            except Exception as error:  # the share or the store is away; the files wait where they are
                if not (trouble := store_trouble(error)) and not isinstance(error, ThunhanError | OSError):
                    raise
                reconnect()
                if said != (said := trouble or str(error)):
                    click.echo(said, err=True)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8082, show_default=True)
@_address
def luigid(port: int, address: str) -> None:
    """Run Luigi's central scheduler, whose pages show the queue of workers that have THUNHAN_LUIGI_URL."""
    command = luigid_command(find_home().open(), address, port)
    click.echo(f"Luigi's pages are at http://{address}:{port}/", err=True)
    os.execv(command[0], command)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--address", default="127.0.0.1", show_default=True, help="To listen on. For others, put HTTPS in front.")
@_jobs
@gate_option
def serve(port: int, address: str, jobs: int | None, no_gate: bool) -> None:
    """Run the web console, the API, a worker and luigid."""
    import socket

    import uvicorn

    from etl.web.app import create_app

    from .companions import companions

    home = find_home().open()
    home.setup.check()
    listener = socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    commands = [
        [
            sys.executable,
            "-m",
            "etl.cli",
            "worker",
            "--home",
            str(home.folder),
            *["--no-gate"] * no_gate,
            *[f"--jobs={jobs}"] * bool(jobs),
        ]
    ]
    if not os.environ.get("THUNHAN_LUIGI_URL"):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            luigi_port = probe.getsockname()[1]
        os.environ["THUNHAN_LUIGI_URL"] = f"http://127.0.0.1:{luigi_port}"
        commands.append(luigid_command(home, "127.0.0.1", luigi_port))
    app, url = create_app(home), f"http://{'127.0.0.1' if address in ('0.0.0.0', '::') else address}:{port}"
    first = app.state.setup_secret
    click.echo(f"Make the first account at {url}/setup?secret={first}" if first else f"The console is at {url}/")
    stop_on_signal()  # uvicorn stops at a signal and raises it again, which must not skip the clean-up
    with companions(commands):
        uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=10)).run([listener])


def luigid_command(home: "Home", address: str, port: int) -> list[str]:
    start = "import logging, luigi.cmdline; logging.disable(logging.INFO); luigi.cmdline.luigid()"
    return [
        sys.executable,
        "-c",
        start,
        f"--address={address}",
        f"--port={port}",
        f"--state-path={home.data / 'luigid.pickle'}",
    ]


COMMANDS = (serve, worker, watch, luigid)
