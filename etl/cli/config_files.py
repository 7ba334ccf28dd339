"""The three YAML files: checking them, and writing them with their schemas."""

import json
from pathlib import Path

from pydantic import BaseModel

from etl.core.assembly import assemble
from etl.core.config import Config
from etl.core.errors import ConfigError
from etl.core.schema import check_against_schema, schema_of
from etl.core.yaml_file import YamlFile
from etl.exams.config import Sources, Targets

MODELS: dict[str, type[BaseModel]] = {"pipelines": Config, "targets": Targets, "sources": Sources}


def check_file(path: Path) -> None:
    """Raise a `ConfigError` with every fault. A file's kind is told by its keys, else by its name."""
    file = YamlFile(path)
    keys = file.data if isinstance(file.data, dict) else ()
    kind = path.stem if path.stem in MODELS else next((name for name in MODELS if name in keys), None)
    if kind is None:
        raise ConfigError(f"{path}:1: expected one of the keys {', '.join(MODELS)}")
    if kind == "pipelines":
        assemble(file)
    else:
        file.check(MODELS[kind], file.data)
        file.raise_faults()
    check_against_schema(file, MODELS[kind])
    file.raise_faults()


def schema_files() -> dict[str, str]:
    return {
        f"{name}.schema.json": json.dumps(schema_of(model), indent=2, ensure_ascii=False) + "\n"
        for name, model in MODELS.items()
    }
