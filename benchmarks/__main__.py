"""All the figures of docs/performance.md that need no labels: `python -m benchmarks`.

Those on real papers are made only if you name some, since none are in the repository.
"""

import argparse
import subprocess
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--scans", type=Path, help="a folder of scanned PDFs; OCRmyPDF must be installed")
    parser.add_argument("--digital", type=Path, nargs="+", help="PDFs whose every page has a text layer")
    parser.add_argument("--text", type=Path, help="an .xz file of Vietnamese text")
    given = parser.parse_args()
    runs: list[list[object]] = [["sizes"], ["crawl"], ["exams"]]
    if given.scans:
        one = min(given.scans.glob("*.pdf"))
        runs += [["scans", given.scans], ["service", one], ["console", "--scan", one]]
    if given.digital:
        runs += [["text_layers", *given.digital], ["degraded", *given.digital, "--pages", 2]]
    if given.text:
        runs.append(["console", "--text", given.text])
    for name, *arguments in runs:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)], check=True)


if __name__ == "__main__":
    main()
