"""Reads a YAML file and reports its faults by line."""

import difflib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from .config import NAME_PATTERN
from .errors import ConfigError

MAX_BYTES, MAX_DEPTH, MAX_NODES = 1_000_000, 32, 100_000
Key = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)


def suggest(name: object, valid: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    names = sorted(valid)
    if close := difflib.get_close_matches(str(name).lower(), names, 1, 0.5):
        return f"; did you mean {close[0]!r}?"
    return f"; expected one of: {', '.join(names[:20])}" if names else "; none is expected here"


def _keys_at(annotation: Any, key: Key) -> set[str]:
    """The keys that a model allows at `key`."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        if not key:
            return set(annotation.model_fields)
        field = annotation.model_fields.get(str(key[0]))
        return _keys_at(field.annotation, key[1:]) if field else set()
    inner = key[1:] if getattr(annotation, "__origin__", None) in (dict, list) else key
    return set().union(*(_keys_at(argument, inner) for argument in get_args(annotation)))


class YamlFile:
    """A file's data, and the faults that have been found in it so far."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.faults: list[tuple[int, str]] = []
        self._lines: dict[Key, int] = {(): 1}
        self._nodes = 0
        try:
            self.data: Any = self._parse()
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            near = path.read_bytes().split(b"\n")[max(line - 2, 0) : line]
            pasted = " (a no-break space stands here or on the line before: retype it)" * (
                "\xa0".encode() in b"".join(near)
            )
            raise ConfigError(f"{path}:{line}: not valid YAML: {error.problem}{pasted}") from error
        except yaml.reader.ReaderError as error:
            line = path.read_bytes()[: error.position].count(b"\n") + 1
            raise ConfigError(f"{path}:{line}: not readable as text ({error.reason}); save it as UTF-8") from error
        except RecursionError as error:
            raise ConfigError(f"{path}:1: nested more than {MAX_DEPTH} deep") from error
        except (OSError, ValueError) as error:
            raise ConfigError(f"{path}: cannot be read: {error}") from error

    def _parse(self) -> Any:
        if self.path.stat().st_size > MAX_BYTES:
            raise ConfigError(f"{self.path}: larger than {MAX_BYTES:,} bytes")
        loader = yaml.SafeLoader(self.path.read_bytes())
        root = loader.get_single_node()
        if root is None:
            raise ConfigError(f"{self.path}:1: the file is empty")
        self._index(root, ())
        return loader.construct_document(root)

    def _index(self, node: yaml.Node, key: Key) -> None:
        self._nodes += 1
        where = f"{self.path}:{node.start_mark.line + 1}"
        if len(key) > MAX_DEPTH:
            raise ConfigError(f"{where}: nested more than {MAX_DEPTH} deep")
        if self._nodes > MAX_NODES:
            raise ConfigError(f"{where}: more than {MAX_NODES:,} values, counting what aliases repeat")
        if isinstance(node, yaml.SequenceNode):
            for index, child in enumerate(node.value):
                self._lines[*key, index] = child.start_mark.line + 1
                self._index(child, (*key, index))
        elif isinstance(node, yaml.MappingNode):
            for name, child in node.value:
                inner = (*key, name.value if isinstance(name, yaml.ScalarNode) else "?")
                first, self._lines[inner] = self._lines.get(inner), name.start_mark.line + 1
                if first:
                    self.fault(inner, f"duplicate key; it is also on line {first}")
                    self._lines = {k: v for k, v in self._lines.items() if k[: len(inner)] != inner or k == inner}
                self._index(child, inner)

    def fault(self, key: Key, message: str) -> None:
        known = next(key[:length] for length in range(len(key), -1, -1) if key[:length] in self._lines)
        dotted = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key).lstrip(".")
        self.faults.append((self._lines[known], f"{dotted}: {message}" if dotted else message))

    def check(self, model: type[M], data: object, key: Key = ()) -> M | None:
        """`data`, which stands at `key`, as a `model`; or None, with its faults noted."""
        try:
            return model.model_validate(data)
        except ValidationError as invalid:
            for error in invalid.errors():
                # pydantic's path also names the members of unions, which are no keys.
                path = tuple(part for part in error["loc"] if not set(str(part)) & set("[-") or self._is_key(part))
                message = error["msg"].removeprefix("Value error, ")
                if error["type"] == "extra_forbidden":
                    message = "unknown key" + suggest(path[-1], _keys_at(model, path[:-1]))
                elif error["type"] == "string_pattern_mismatch" and error["ctx"]["pattern"] == NAME_PATTERN:
                    message = f"a name is up to 40 small letters, digits, - and _ (found {error['input']!r})"
                elif error["type"] == "missing":
                    message = "this key is required"
                elif error["type"] in ("model_type", "dict_type"):
                    message = "expected keys with values here"
                elif isinstance(error["input"], str | int | float) and path[-1:] not in (
                    ("key_env",),
                    ("url",),
                ):  # may be secrets
                    message += f" (found {error['input']!r})"
                self.fault((*key, *path), message)
            return None

    def _is_key(self, part: str | int) -> bool:
        return any(key[-1:] == (part,) for key in self._lines)

    def raise_faults(self) -> None:
        if self.faults:
            raise ConfigError("\n".join(f"{self.path}:{line}: {text}" for line, text in sorted(set(self.faults))))
