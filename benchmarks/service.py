"""The queue's own costs: overhead a job, claiming, two workers against one, idling, and memory."""

import argparse
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
import pypdfium2 as pdfium

from etl.core import queue, runs
from etl.core.database import db
from etl.core.home import Home
from etl.core.tables import Job, Run
from etl.files.source_file import SourceFile
from etl.reading.values import FILE

from .harness import THUNHAN, fresh_home, timed

_EMPTY_JOBS = "pipelines: {idle: {source: folder, stages: {nothing: {steps: [office_text]}}}}"


@contextmanager
def workers(home: Path, count: int = 1, *options: str) -> Iterator[list[psutil.Process]]:
    started = [subprocess.Popen([THUNHAN, "worker", "--home", home, *options]) for _ in range(count)]
    try:
        yield [psutil.Process(process.pid) for process in started]
    finally:
        for process in started:
            process.terminate()
            process.wait()


def over_family(process: psutil.Process, measure: Callable[[psutil.Process], float]) -> list[float]:
    found = []
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            found.append(measure(member))
    return found


def wait_for_runs(count: int) -> None:
    while Run.select().where(Run.state == "succeeded").count() < count:
        time.sleep(0.5)


def busy_seconds() -> float:
    """From the first job's start to the last one's end."""
    jobs = list(Job.select(Job.started_at, Job.ended_at))
    return max(job.ended_at for job in jobs) - min(job.started_at for job in jobs)


def overhead_and_claiming() -> None:
    with fresh_home() as folder:
        (folder / "pipelines.yaml").write_text(_EMPTY_JOBS)
        home = Home(folder).open()
        with db.atomic():
            for number in range(500):
                runs.start(home.setup.pipeline("idle"), str(number), {FILE: SourceFile("", "none", "", 1)})
        with workers(folder, 1, "--no-gate"):
            wait_for_runs(500)
        print(f"overhead: {busy_seconds() / 500 * 1000:.1f} ms a job")
        for added in (100, 100_000):
            with db.atomic():
                ids = [Run.create(pipeline="idle", subject="", purpose="", priority=1).id for _ in range(added // 100)]
                for run_id in ids:
                    Job.insert_many(
                        [{"run": run_id, "stage": "s", "scope": "", "pool": "cpu", "priority": 1}] * 100
                    ).execute()
            kinds = {
                "open gate": queue.Wanted("cpu"),
                "shut gate": queue.Wanted("cpu", new_runs=False),
                "`run`": queue.Wanted("cpu", run_ids=ids[-1:]),
            }
            print(
                f"claiming with {added:,} queued:",
                *(f"{name} {_claim_ms(home, wanted):.1f} ms;" for name, wanted in kinds.items()),
            )


def _claim_ms(home: Home, wanted: queue.Wanted) -> float:
    times = []
    for _ in range(25):
        started = time.perf_counter()
        queue.work_due()
        queue.claim(home.setup, "benchmark", wanted)
        times.append(time.perf_counter() - started)
    return median(times) * 1000


def scaling(scan: Path) -> None:
    seconds = []
    for count in (1, 2):
        with fresh_home() as home:
            timed([THUNHAN, "add", repeated(scan, 120, home), "--full", "--home", home], 1)
            Home(home).open()
            with workers(home, count, "--no-gate"):
                wait_for_runs(1)
            seconds.append(busy_seconds())
    print(
        f"120 scanned pages: one worker {seconds[0]:.1f} s, two {seconds[1]:.1f} s, {seconds[0] / seconds[1]:.2f} "
        f"times as fast"
    )


def repeated(scan: Path, pages: int, folder: Path) -> Path:
    source, longer = pdfium.PdfDocument(scan), pdfium.PdfDocument.new()
    for index in range(pages):  # one at a time, so that each page has its own copy of the picture
        longer.import_pages(source, [index % len(source)])
    longer.save(target := folder / f"{pages}.pdf")
    return target


def memory_by_length(scan: Path) -> None:
    for pages in (50, 500):
        with fresh_home() as home:
            timed([THUNHAN, "add", repeated(scan, pages, home), "--full", "--home", home], 1)
            Home(home).open()
            with workers(home, os.cpu_count() or 1, "--no-gate") as [worker, *_]:
                wait_for_runs(1)
                peaks = over_family(
                    worker,
                    lambda p: int(Path(f"/proc/{p.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1000,
                )
            print(
                f"{pages}-page scan: the slot's peak {max(peaks):.0f} MB, all the worker's processes "
                f"{sum(peaks):.0f} MB"
            )


def idling_and_memory() -> None:
    with fresh_home() as home, workers(home) as [worker]:
        (folder := home / "in").mkdir()
        samples = Path(__file__).parent.parent / "samples"
        originals = [(samples / "cong-van-scan.pdf").read_bytes(), *[(samples / "thong-bao.pdf").read_bytes()] * 19]
        timed([THUNHAN, "gate", "--set", 100, "--home", home], 1)
        Home(home).open()
        for done in range(500, 2001, 500):
            for number in range(done - 500, done):
                (folder / f"{number % 500}.pdf").write_bytes(originals[number % 20] + b"%%%d\n" % number)
            timed([THUNHAN, "add", folder, "--json", "--home", home], 2)
            wait_for_runs(done)
            print(f"after {done} documents: {sum(over_family(worker, lambda p: p.memory_info().rss)) / 1e6:.0f} MB")
        time.sleep(3)
        before = sum(over_family(worker, lambda p: sum(p.cpu_times()[:2])))
        time.sleep(20)
        print(f"idle: {(sum(over_family(worker, lambda p: sum(p.cpu_times()[:2]))) - before) / 20:.2%} of a core")


def main() -> None:
    parts = {
        "queue": overhead_and_claiming,
        "scaling": scaling,
        "length": memory_by_length,
        "months": idling_and_memory,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scan", type=Path, help="a scanned PDF")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for name in options.only:
        parts[name](*[options.scan] * (name in ("scaling", "length")))


if __name__ == "__main__":
    main()
