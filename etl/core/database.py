"""The connection, the base of all tables, and migrations."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import peewee

from . import registry
from .errors import ConfigError

db: Any = peewee.DatabaseProxy()


class Table(peewee.Model):
    class Meta:
        database = db
        legacy_table_names = False
        only_save_dirty = True


class JsonText(peewee.TextField):
    """JSON kept as text, so that it is the same in every database."""

    def db_value(self, value: Any) -> Any:
        return None if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def python_value(self, value: Any) -> Any:
        return None if value is None else json.loads(value)


def json_field(**options: Any) -> Any:
    return JsonText(**options)


@dataclass(frozen=True)
class Tables:
    """What one part of the product keeps in the database. Found through the entry points `thunhan.tables`."""

    migrations: Path
    models: Sequence[type[Table]]  # each after those that it refers to


def all_tables() -> dict[str, Tables]:
    names = sorted(registry.installed("tables"), key=lambda name: name != "core")
    return {name: registry.load("tables", name) for name in names}


def is_postgres() -> bool:
    return isinstance(db.obj, peewee.PostgresqlDatabase)


@contextmanager
def exclusive(name: str) -> Iterator[None]:
    """A transaction that no other of the same name overlaps, on any machine."""
    with db.atomic():  # on SQLite every transaction takes the one write lock
        if is_postgres():
            db.execute_sql("SELECT pg_advisory_xact_lock(%s)", (zlib.crc32(name.encode()),))
        yield


def connect(url: str | None, default_path: Path) -> None:
    if db.obj is not None:
        db.close()
    pragmas = {"journal_mode": "wal", "synchronous": "full", "foreign_keys": 1}
    db.initialize(peewee.SqliteDatabase(str(default_path), pragmas=pragmas, timeout=60, lock_type="IMMEDIATE"))
    _migrate()


def create_tables(schema: str) -> None:
    """Run a migration's SQL, in which `{key}` is the type of an id that counts up."""
    key = "SERIAL PRIMARY KEY" if is_postgres() else "INTEGER PRIMARY KEY AUTOINCREMENT"
    for statement in schema.format(key=key).split(";\n"):
        db.execute_sql(statement)


def _migrate() -> None:
    from playhouse.migrations import Runner

    for name, tables in all_tables().items():
        runner = Runner(db.obj, str(tables.migrations), table_name=f"migrations_{name}")
        status = runner.status()
        if unknown := [migration.name for migration in status if migration.path is None]:
            raise ConfigError(f"The database was written by a newer thunhan ({name} {unknown[0]}). Upgrade this one.")
        if any(migration.applied is None for migration in status):
            with exclusive("migrations"):
                runner.up()
