"""JSON Schemas for the YAML files, generated from the models."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from . import registry
from .config import Config
from .yaml_file import YamlFile

Schema = dict[str, Any]


def schema_of(model: type[BaseModel]) -> Schema:
    schema = {"$schema": GenerateJsonSchema.schema_dialect, **model.model_json_schema()}
    if model is Config:
        definitions = schema["$defs"]
        definitions["StageConfig"]["properties"]["steps"]["items"] = _plugin_choice("steps", definitions)
        definitions["PipelineConfig"]["properties"]["source"] |= _plugin_choice("sources", definitions)
    return schema


def _plugin_choice(kind: str, definitions: Schema) -> Schema:
    """One installed plugin: its bare name, or its name with options."""
    plugins = {name: registry.load(kind, name) for name in registry.installed(kind)}
    references, nested = models_json_schema([(plugin, "validation") for plugin in plugins.values()])
    definitions |= nested["$defs"]
    bare = [name for name, plugin in plugins.items() if not any(f.is_required() for f in plugin.model_fields.values())]
    options = {
        name: {"anyOf": [references[plugin, "validation"], *[{"type": "null"}] * (name in bare)]}
        for name, plugin in plugins.items()
    }
    with_options = {"properties": options, "additionalProperties": False, "minProperties": 1, "maxProperties": 1}
    return {"anyOf": [{"enum": bare}, {"type": "object", **with_options}]}


def check_against_schema(file: YamlFile, model: type[BaseModel]) -> None:
    """Note what an editor or a CI job would, which is stricter: it takes no "3" for 3."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    for error in Draft202012Validator(schema_of(model)).iter_errors(file.data):
        cause = best_match([error])
        file.fault(tuple(cause.absolute_path), f"against the JSON Schema: {cause.message}")
