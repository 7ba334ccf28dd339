"""Runs something that fetches in a process of its own. What it finds comes back over a pipe, never through a file."""

import asyncio
import os
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from etl.core.errors import ThunhanError
from etl.core.home import Home
from etl.core.processes import Child, HelperLostError

from .rules import Limits

if TYPE_CHECKING:
    from .fetcher import Fetcher

_SILENCE_SECONDS = 50


def _serve(pipe: Connection, folder: Path, limits: Limits, errand: str, arguments: tuple[Any, ...]) -> None:
    from .fetcher import run

    async def beat() -> None:
        while True:
            try:
                pipe.send(("alive", None))
            except OSError:
                os._exit(1)  # nobody waits for this any more
            await asyncio.sleep(0.5)

    async def attended(fetcher: "Fetcher") -> None:
        beating = asyncio.create_task(beat())
        await resolve_name(errand)(*arguments, fetcher, lambda found: pipe.send(("found", found)))
        beating.cancel()
        pipe.send(("done", None))

    Home(folder).open(migrate=False)
    try:
        run(limits, attended)
    except Exception as error:
        pipe.send(("failed", f"{type(error).__name__}: {error}"))


def send_on(
    home: Home, limits: Limits, errand: str, *arguments: Any, alive: Callable[[], None] = lambda: None
) -> Iterator[Any]:
    """Yields what `await errand(*arguments, fetcher, tell)` tells. Naming it keeps Scrapy unloaded here."""
    child = Child(_serve, home.folder, limits, errand, arguments)
    try:
        while child.pipe.poll(_SILENCE_SECONDS):
            kind, content = child.pipe.recv()
            if kind == "done":
                return
            if kind == "failed":
                raise ThunhanError(f"The crawler failed: {content}")
            alive()
            if kind == "found":
                yield content
        raise HelperLostError("The crawler hung.")
    except EOFError as error:
        raise HelperLostError("The crawler's process died.") from error
    finally:
        child.kill()
