"""Times `--help`, and born-digital PDFs from the command's start to stored and indexed, on one core."""

import argparse
import json
import shutil
from pathlib import Path

import pypdfium2 as pdfium

from .harness import THUNHAN, fresh_home, timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="PDFs whose every page has a text layer")
    parser.add_argument("--copies", type=int, default=15)
    options = parser.parse_args()
    print(f"--help: {min(timed([THUNHAN, '--help'], 1)[0] for _ in range(5)):.2f} s")
    with fresh_home() as home:
        joined = pdfium.PdfDocument.new()
        for document in map(pdfium.PdfDocument, options.files):
            joined.import_pages(document, list(range(len(document))) * options.copies)
        joined.save(home / "long.pdf")
        measure(home, home / "long.pdf")
        (folder := home / "in").mkdir()
        for path in options.files:
            for copy in range(options.copies):
                with Path(shutil.copyfile(path, folder / f"{copy}-{path.name}")).open("ab") as file:
                    file.write(b"\n" * (copy + 1))  # other bytes, or it would be a duplicate
        measure(home, folder)


def measure(home: Path, path: Path) -> None:
    seconds, output = timed([THUNHAN, "run", path, "--home", home, "--no-gate", "--json"], 1)
    records = [json.loads(line) for line in output.splitlines()]
    assert all(record["bm25_full"] for record in records), "some page has no usable text layer"
    pages = sum(record["pages_read"] for record in records)
    print(f"{len(records)} files, {pages} pages: {seconds:.1f} s, {pages / seconds:.0f} pages a second")


if __name__ == "__main__":
    main()
