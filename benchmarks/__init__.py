"""Benchmarks. Run them from the top of the checkout: they borrow the tests' invented papers and servers."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))
