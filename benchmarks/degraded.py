"""Reads worn pictures of born-digital pages, and scores them against the pages' own text."""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
from numpy.random import Generator

from etl.core.home import Home
from etl.documents.page_store import to_page
from etl.documents.tables import Document, StoredPage
from etl.extractors.pdf_text import PdfText
from etl.imaging.picture import Picture, Pixels
from etl.reading.page import Page

from .harness import THUNHAN, fresh_home, timed


def _at(page: Pixels, dpi: int, rng: Generator, blur: float, noise: float, degrees: float = 1.5) -> np.ndarray:
    """A 300 DPI page as a scanner would see it."""
    soft = cv2.GaussianBlur(Picture(page, 300).straightened(rng.uniform(-degrees, degrees)).pixels, (0, 0), blur)
    small = cv2.resize(soft, None, fx=dpi / 300, fy=dpi / 300, interpolation=cv2.INTER_AREA)
    return small + rng.normal(0, noise, small.shape)


def _photo(page: Pixels, rng: Generator) -> np.ndarray:
    """Held at an angle over a curling sheet, half in shadow."""
    sharp = _at(page, 220, rng, 1.4, 0, 4).astype(np.float32)
    height, width = sharp.shape
    y, x = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j].astype(np.float32)
    across = (0.5 + (x - 0.5) * (1.06 - 0.07 * y)) * width
    down = (y + 0.006 * np.sin(3 * x + rng.uniform(0, 3)) + 0.02 * (x - 0.5) * (y - 0.5)) * height
    warped = cv2.remap(sharp, across.astype(np.float32), down.astype(np.float32), cv2.INTER_LINEAR, borderValue=255)
    light = 0.9 - 0.25 * x - 0.25 / (1 + np.exp((0.6 - y - 0.3 * x) * 40))
    return (warped * 0.85 + 35) * light + rng.normal(0, 4, warped.shape)


WEAR: dict[str, Callable[[Pixels, Generator], np.ndarray]] = {
    "office": lambda page, rng: _at(page, 200, rng, 1.0, 5),
    "bilevel": lambda page, rng: (_at(page, 200, rng, 1.0, 14) > rng.uniform(125, 175)) * 255,
    "faint": lambda page, rng: 175 + _at(page, 200, rng, 1.1, 10) * 0.28,
    "90dpi": lambda page, rng: _at(page, 90, rng, 0.7, 3),
    "photo": _photo,
}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def make_pictures(pdf: Path, folder: Path, most: int) -> dict[str, Counter[str]]:
    """Write each kind of wear for some pages, and return each picture's true words."""
    document, rng, truth = pdfium.PdfDocument(pdf), np.random.default_rng(0), {}
    pages = PdfText().read(pdf.read_bytes(), "pdf", map(Page, range(2, min(len(document), most + 1) + 1)))
    for page in (page for page in pages if page.engine):
        clean = np.array(document[page.number - 1].render(scale=300 / 72, grayscale=True, draw_annots=False).to_numpy())
        for kind, wear in WEAR.items():
            name = f"{pdf.stem}.{kind}.{page.number}.{'png' if kind == 'bilevel' else 'jpg'}"
            quality = [] if kind == "bilevel" else [cv2.IMWRITE_JPEG_QUALITY, 70]
            cv2.imwrite(str(folder / name), np.clip(wear(clean, rng), 0, 255).astype(np.uint8), quality)
            truth[name] = Counter(_words(page.text))
    return truth


def _print_calibration(home: Path, truth: dict[str, Counter[str]]) -> None:
    Home(home).open()
    bands: dict[float, list[bool]] = defaultdict(list)
    for stored in StoredPage.select(StoredPage, Document).join(Document):
        for word in (word for line in to_page(stored).lines for word in line.words if _words(word.text)):
            floor = max(edge for edge in (0, 0.4, 0.7, 0.9, 0.99) if word.confidence >= edge)
            bands[floor].append(all(part in truth[stored.document.file_name] for part in _words(word.text)))
    print("  words right, by confidence:", *(f"≥{f}: {np.mean(b):.1%} of {len(b)};" for f, b in sorted(bands.items())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="born-digital PDFs that training never saw")
    parser.add_argument("--pages", type=int, default=3, help="from each file, starting at its second")
    parser.add_argument("--engines", nargs="+", default=["viet", "tesseract"])
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    with fresh_home() as scratch:
        (folder := scratch / "in").mkdir()
        truth = {
            name: words for pdf in options.files for name, words in make_pictures(pdf, folder, options.pages).items()
        }
        for engine in options.engines:
            with fresh_home(engine) as home:
                _, output = timed([THUNHAN, "run", folder, "--home", home, "--no-gate", "--json"], options.cores)
                missed, wanted = Counter[str](), Counter[str]()
                for record in map(json.loads, output.splitlines()):
                    name = Path(record["file"]).name
                    for group in ("all", *name.rsplit(".", 3)[:2]):
                        missed[group] += (truth[name] - Counter(_words(record["pages"][0]["text"]))).total()
                        wanted[group] += truth[name].total()
                print(
                    f"{engine}: words missed of {wanted['all']}:",
                    *(f"{g} {missed[g] / n:.2%};" for g, n in wanted.items()),
                )
                _print_calibration(home, truth)


if __name__ == "__main__":
    main()
