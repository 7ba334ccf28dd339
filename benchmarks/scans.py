"""Times OCRmyPDF and thunhan on the same scanned pages and the same cores, each as a whole process."""

import argparse
import json
import tempfile
from pathlib import Path

import pypdfium2 as pdfium

from .harness import THUNHAN, fresh_home, timed

_OCRMYPDF = ["-l", "vie", "--rotate-pages", "--deskew", "--output-type", "none", "--optimize", "0"]


def gather_scans(folder: Path, target: Path, each: int) -> int:
    """Copy pages that have a picture and no text at all, which both programs must OCR, into one PDF."""
    gathered = pdfium.PdfDocument.new()
    for path in sorted(folder.glob("*.pdf")):
        document = pdfium.PdfDocument(path)
        bare = [
            i for i, page in enumerate(document) if not page.get_textpage().count_chars() and any(page.get_objects([3]))
        ]
        if bare:
            gathered.import_pages(document, bare[:each])
    gathered.save(target)
    return len(gathered)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of scanned PDFs")
    parser.add_argument("--ocrmypdf", default="ocrmypdf", help="its command")
    parser.add_argument("--cores", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--engines", nargs="+", default=["viet", "tesseract"])
    parser.add_argument("--pages-each", type=int, default=3, help="the most pages from one file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scans = Path(scratch, "scans.pdf")
        pages = gather_scans(options.folder, scans, options.pages_each)
        for cores in options.cores:
            command = [options.ocrmypdf, *_OCRMYPDF, "--jobs", cores, "--sidecar", Path(scratch, "text"), scans, "-"]
            theirs, _ = timed(command, cores)
            print(f"{pages} pages, {cores} core(s): OCRmyPDF {theirs:.1f} s", flush=True)
            for engine in options.engines:
                with fresh_home(engine) as home:
                    ours, output = timed(
                        [THUNHAN, "run", scans, "--home", home, "--full", "--no-gate", "--json"], cores
                    )
                assert json.loads(output)["pages_read"] == pages
                print(f"  {engine}: {ours:.1f} s, {theirs / ours:.1f} times as fast", flush=True)


if __name__ == "__main__":
    main()
