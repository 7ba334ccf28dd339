"""Draws a PDF page in Chromium, whose fonts can stand in for those that a PDF names but lacks."""

import fcntl
import json
import os
import shutil
import subprocess
import tempfile
import time
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer
from typing import Any

import cv2
import numpy as np
import psutil
import pypdfium2 as pdfium

from .picture import Picture, Pixels, as_pixels

TIMEOUT_SECONDS = 30
_DPI, _LONGEST_SIDE = 200, 3400
_FLAGS = (
    "--headless --remote-debugging-pipe --disable-gpu --no-first-run --hide-scrollbars --disable-breakpad "
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
).split()
_NO_NETWORK = "--host-resolver-rules=MAP * ~NOTFOUND"


class ChromiumError(Exception):
    pass


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def _end(browser: "subprocess.Popen[bytes]", folder: str) -> None:
    """Kill it with all that it started, which is whatever has its private folder for a home."""
    browser.kill()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get("HOME") == folder or f"--user-data-dir={folder}" in " ".join(process.cmdline()):
                process.kill()


@contextmanager
def _browser(program: str, folder: str) -> Iterator["subprocess.Popen[bytes]"]:
    as_root = ["--no-sandbox"] * (os.geteuid() == 0)  # it will not start otherwise
    # It takes commands on descriptor 3, and answers on 4.
    command = [
        "sh",
        "-c",
        'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1',
        "sh",
        program,
        *_FLAGS,
        _NO_NETWORK,
        *as_root,
    ]
    environment = {"PATH": os.environ.get("PATH", ""), "HOME": folder, "TMPDIR": folder}  # no keys
    with subprocess.Popen(
        [*command, f"--user-data-dir={folder}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        bufsize=0,
    ) as browser:
        (timer := Timer(TIMEOUT_SECONDS, _end, (browser, folder))).start()
        try:
            yield browser
        finally:
            timer.cancel()
            _end(browser, folder)


class _DevTools:
    def __init__(self, browser: "subprocess.Popen[bytes]") -> None:
        assert browser.stdin is not None and browser.stdout is not None
        self._commands, self._answers, self._unread, self._count = browser.stdin, browser.stdout, b"", 0
        self.session: dict[str, str] = {}

    def call(self, method: str, **params: Any) -> Any:
        self._count += 1
        self._commands.write(
            json.dumps({"id": self._count, "method": method, "params": params, **self.session}).encode() + b"\0"
        )
        while True:
            while b"\0" not in self._unread:
                if not (chunk := self._answers.read(1 << 20)):
                    raise ChromiumError("it ended, or took too long")
                self._unread += chunk
            message, self._unread = self._unread.split(b"\0", 1)
            if (answer := json.loads(message)).get("id") == self._count:
                return answer["result"]


def _sheet_in(shot: Pixels) -> Pixels | None:
    """The white sheet on the viewer's dark ground, once something is drawn on it."""
    rows, columns = (np.flatnonzero((shot > 250).mean(axis=axis) > 0.5) for axis in (1, 0))
    if len(rows) < len(shot) / 3 or not len(columns):
        return None
    sheet = shot[rows[0] + 2 : rows[-1] - 2, columns[0] + 2 : columns[-1] - 2]
    return sheet if (sheet < 128).any() and np.median(sheet[:, :3]) > 250 else None


def chromium_picture(program: str, document: pdfium.PdfDocument, index: int, lock: Path) -> Picture:
    """One page at a time over all workers that share `lock`. Raises `ChromiumError` if it does not work."""
    size = document.get_page_size(index)
    scale = min(_DPI / 72, _LONGEST_SIDE / max(size))
    with lock.open("w") as held, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        fcntl.flock(held, fcntl.LOCK_EX)
        alone = pdfium.PdfDocument.new()  # the page alone, without the file's scripts
        alone.import_pages(document, [index])
        alone.save(Path(folder, "page.pdf"))
        try:
            with _browser(program, folder) as browser:
                tools = _DevTools(browser)
                target = tools.call("Target.createTarget", url="about:blank")
                tools.session = tools.call("Target.attachToTarget", **target, flatten=True)
                width, height = (round(side * scale) for side in size)
                tools.call(
                    "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False
                )
                tools.call("Page.navigate", url=f"{Path(folder, 'page.pdf').as_uri()}#toolbar=0&view=Fit")
                before = None
                while True:  # the viewer does not say when it has drawn, so wait until two pictures agree
                    time.sleep(0.2)
                    packed = np.frombuffer(
                        b64decode(tools.call("Page.captureScreenshot", optimizeForSpeed=True)["data"]), np.uint8
                    )
                    sheet = _sheet_in(as_pixels(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE)))
                    if sheet is not None and before is not None and np.array_equal(sheet, before):
                        return Picture(np.ascontiguousarray(sheet), 72 * sheet.shape[1] / size[0])
                    before = sheet
        except (OSError, KeyError, ValueError) as error:
            raise ChromiumError(repr(error)) from error
