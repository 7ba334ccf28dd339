"""The console's waits: uploads under load, one scan from upload to review, and lists and search in a large store."""

import argparse
import lzma
import random
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from statistics import median, quantiles

import requests
from peewee import chunked

from etl.accounts import credentials, manage
from etl.core.database import db
from etl.core.home import Home
from etl.documents.search_index import terms_of
from etl.documents.tables import Document, SearchEntry, StoredPage
from etl.documents.values import FieldValue
from etl.vietnamese.text import fold

from .harness import THUNHAN, fresh_home
from .service import repeated

Call = Callable[..., requests.Response]


@contextmanager
def console(home: Path) -> Iterator[Call]:
    Home(home).open()
    token = credentials.issue(manage.add("clerk", ["clerk", "admin", "owner"], None, "benchmark"), "token")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def call(method: str, path: str, **options: object) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = False
            reply = session.request(
                method, f"http://127.0.0.1:{port}{path}", headers={"Authorization": f"Bearer {token}"}, **options
            )
        reply.raise_for_status()
        return reply

    with subprocess.Popen([THUNHAN, "serve", "--home", home, f"--port={port}"], stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            call("GET", "/")
            yield call
        finally:
            server.terminate()


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def spread(times: list[float]) -> str:
    return f"P50 {median(times) * 1000:.0f} ms, P95 {quantiles(times, n=20, method='inclusive')[-1] * 1000:.0f} ms"


def uploads(scan: Path) -> None:
    with fresh_home() as home, console(home) as call:
        data, copies = repeated(scan, 5, home).read_bytes(), iter(range(10**6))

        def upload() -> str:
            return call("POST", "/api/v1/documents", files={"file": data + b"%%%d\n" % next(copies)}).json()["id"]

        def until_review() -> None:
            path = f"/api/v1/documents/{upload()}?pages=false"
            while call("GET", path).json()["status"] == "processing":
                time.sleep(0.1)

        time.sleep(2)
        first, *later = (seconds(until_review) for _ in range(11))
        print(f"five pages ({len(data) // 1000} kB), upload to review: the first {first:.1f} s, then {spread(later)}")
        for _ in range(10):
            upload()  # so that OCR is running
        times = []
        with ThreadPoolExecutor(20) as threads:
            for _ in range(5):
                times += threads.map(lambda _: seconds(upload), range(20))
                time.sleep(0.5)
        print(f"20 uploads at once, during OCR: {spread(times)}")


def fill_documents(words: list[str], count: int, rng: random.Random) -> None:
    """Documents that each have fields, a summary and one searchable page, written straight to the tables."""

    def some(length: int) -> str:
        return " ".join(words[(start := rng.randrange(len(words) - length)) : start + length])

    for batch in chunked(range(1, count + 1), 500):
        documents, pages, entries = [], [], []
        for serial in batch:
            said = {"number": f"{serial}/QĐ-UBND", "subject": some(20)}
            fields, text = {name: asdict(FieldValue(value, 1, "rules")) for name, value in said.items()}, some(300)
            state = {
                "status": rng.choice(["registered"] * 20 + ["pending_review"]),
                "direction": rng.choice(["incoming", "outgoing"]),
            }
            documents.append(
                {
                    "serial": serial,
                    "id": f"{serial:012x}",
                    "internal_number": "",
                    "created_by": "",
                    "fields": fields,
                    "summary": some(60),
                    "bm25_full": True,
                    **state,
                }
            )
            pages.append(
                {
                    "document": serial,
                    "number": 1,
                    "engine": "pdf-text",
                    "from_ocr": False,
                    "confidence": 1,
                    "raw_text": text,
                    "layout": {"lines": [], "notes": [], "turn": 0, "skew": 0, "low_confidence": 0},
                }
            )
            terms = (terms_of(" ".join([*said.values(), documents[-1]["summary"]])), terms_of(text))
            entries += [
                {"document": serial, "page": page, "exact": t, "folded": fold(t)} for page, t in enumerate(terms)
            ]
        with db.atomic():
            for table, rows in ((Document, documents), (StoredPage, pages), (SearchEntry, entries)):
                table.insert_many(rows).execute()


def large_store(text: Path, count: int) -> None:
    words, rng = lzma.decompress(text.read_bytes()).decode().split(), random.Random(0)
    with fresh_home() as home:
        Home(home).open()
        fill_documents(words, count, rng)
        with console(home) as call:
            time.sleep(3)
            filters = (
                "",
                "status=pending_review",
                "direction=outgoing&status=registered",
                "status=archived&direction=incoming",
                "since=2020-01-01",
                "until=2020-01-01",
                "mine=true",
            )
            lists = [f"/documents?{rng.choice(filters)}&before={rng.randrange(count)}" for _ in range(100)]
            phrases = [
                " ".join(words[(at := rng.randrange(len(words) - 4)) : at + rng.randint(1, 4)]) for _ in range(200)
            ]
            queries = [rng.choice((phrase, fold(phrase), f"{rng.randrange(count)}/QĐ-UBND")) for phrase in phrases]
            print(f"{count:,} documents, list page: {spread([seconds(lambda p=p: call('GET', p)) for p in lists])}")
            print(
                f"{count:,} documents, search page: "
                f"{spread([seconds(lambda q=q: call('GET', '/search', params={'q': q})) for q in queries])}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scan", type=Path, help="a scanned PDF, for the uploads")
    parser.add_argument("--text", type=Path, help="an .xz file of Vietnamese text, for the large store")
    parser.add_argument("--documents", type=int, default=100_000)
    options = parser.parse_args()
    if options.scan:
        uploads(options.scan)
    if options.text:
        large_store(options.text, options.documents)


if __name__ == "__main__":
    main()
