"""Describes the configuration and the plugins from their models."""

import inspect
import json
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from etl.core import registry

from .config_files import MODELS


def _options(model: type[BaseModel]) -> list[dict[str, str]]:
    return [
        {
            "key": name,
            "default": "(required)"
            if field.is_required()
            else json.dumps(to_jsonable_python(field.get_default(call_default_factory=True)), ensure_ascii=False),
            "meaning": " ".join((field.description or "").split()),
        }
        for name, field in model.model_fields.items()
    ]


def describe_plugins() -> list[dict[str, Any]]:
    described = []
    for kind in ("source", "step"):
        for name in registry.installed(f"{kind}s"):
            plugin = registry.load(f"{kind}s", name)
            values = {
                role: [value.name for value in getattr(plugin, role, ())] for role in ("needs", "gives", "splits_into")
            }
            does = " ".join(inspect.cleandoc(plugin.__doc__ or "").split())
            described.append({"name": name, "kind": kind, "does": does, **values, "options": _options(plugin)})
    return described


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _table(options: list[dict[str, str]]) -> list[str]:
    rows = [f"| `{option['key']}` | `{option['default']}` | {option['meaning']} |" for option in options]
    return ["| Key | Default | Meaning |", "|---|---|---|", *rows, ""] if rows else []


def _sections(model: type[BaseModel], path: str, seen: set[type[BaseModel]]) -> Iterator[str]:
    seen.add(model)
    nested = {name: inner for name, field in model.model_fields.items() for inner in _models_in(field.annotation)}
    if path:
        yield from (f"### `{path}`", "", inspect.cleandoc(model.__doc__ or ""), "")
    yield from _table([o | {"default": "…"} if o["key"] in nested and not path else o for o in _options(model)])
    for name, inner in nested.items():
        if inner not in seen:
            many = model.model_fields[name].annotation is not inner or list(nested.values()).count(inner) > 1
            shared = list(nested.values()).count(inner) > 1
            yield from _sections(inner, ".".join(filter(None, [path, "" if shared else name, "*" * many])), seen)


def reference_page() -> str:
    """docs/reference.md"""
    lines = ["# Configuration reference", "", "Generated from the models by `python -m tools.generate`.", ""]
    for name, model in MODELS.items():
        lines += [f"## {name}.yaml", "", *_sections(model, "", set())]
    lines += ["## Sources and steps", ""]
    for plugin in describe_plugins():
        roles = (
            f"{r.replace('_', ' ').capitalize()} `{'`, `'.join(plugin[r])}`."
            for r in ("needs", "gives", "splits_into")
            if plugin[r]
        )
        lines += [
            f"### `{plugin['name']}` ({plugin['kind']})",
            "",
            " ".join([plugin["does"], *roles]),
            "",
            *_table(plugin["options"]),
        ]
    return "\n".join(lines)
