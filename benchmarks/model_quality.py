"""Counts right fields on your own labelled files, by the rules alone and with the model of THUNHAN_AI_URL."""

import argparse
import csv
import json
import os
import shutil
import subprocess
from pathlib import Path

from etl.vietnamese.text import clean, exact_terms

from .harness import THUNHAN, fresh_home


def read_files(paths: list[Path], config: Path | None, with_model: bool) -> list[dict[str, object]]:
    environment = {
        k: v for k, v in os.environ.items() if k.startswith("THUNHAN_AI") * with_model or not k.startswith("THUNHAN_")
    }
    with fresh_home() as home:
        if config and with_model:
            shutil.copyfile(config, home / "pipelines.yaml")
        command = [THUNHAN, "run", *paths, "--home", home, "--no-gate", "--json"]
        output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True).stdout
    return [
        {name: field["value"] for name, field in json.loads(line)["fields"].items()} for line in output.splitlines()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="a CSV file: the column `file`, and one for each field to score")
    parser.add_argument("--config", type=Path, help="a pipelines.yaml for the run with the model")
    options = parser.parse_args()
    with options.labels.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    paths = [options.labels.parent / row.pop("file") for row in rows]
    for title, with_model in (("rules alone", False), ("with the model", True)):
        pairs = list(zip(rows, read_files(paths, options.config, with_model), strict=True))
        right = {
            n: sum(exact_terms(clean(row[n])) == exact_terms(str(got[n] or "")) for row, got in pairs) for n in rows[0]
        }
        print(f"{title}, of {len(rows)}:", *(f"{name} {count};" for name, count in right.items()))


if __name__ == "__main__":
    main()
