"""Writes the JSON Schemas and the configuration reference from the models. `--check` only compares."""

import sys
from pathlib import Path

from etl.cli.config_files import schema_files
from etl.cli.reference import reference_page

ROOT = Path(__file__).parent.parent


def main() -> None:
    texts = {ROOT / "schemas" / name: text for name, text in schema_files().items()}
    texts[ROOT / "docs/reference.md"] = reference_page()
    for path, text in texts.items():
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is out of date. Run: python -m tools.generate")


if __name__ == "__main__":
    main()
