"""Finds plugins by entry point. Built-in ones come through the same door."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from .errors import ConfigError

_all_entry_points = cache(entry_points)


@cache
def installed(kind: str) -> dict[str, EntryPoint]:
    """The entry points of the group `thunhan.<kind>`, by name."""
    found: dict[str, EntryPoint] = {}
    for entry in _all_entry_points().select(group=f"thunhan.{kind}"):
        if found.setdefault(entry.name, entry).value != entry.value:
            rivals = f"{found[entry.name].value} and {entry.value}"
            raise ConfigError(f"Two packages both give thunhan.{kind} the name {entry.name!r}: {rivals}. Remove one.")
    return dict(sorted(found.items()))


def load(kind: str, name: str) -> Any:
    entry = installed(kind)[name]
    try:
        return entry.load()
    except (ImportError, AttributeError, SyntaxError) as error:
        raise ConfigError(f"The plugin {name!r} ({entry.value}) cannot be loaded: {error}") from error
