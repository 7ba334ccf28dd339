"""The connection, the base of all tables, and migrations."""

import errno
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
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
    stored_files: Callable[[], set[str]] = set  # the hashes that its rows name
    check: Callable[[bool], Iterable[str]] = lambda repair: ()  # its own faults, for `thunhan check`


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


@contextmanager
def snapshot() -> Iterator[None]:
    """A transaction that sees one moment and holds up no writer."""
    with db.atomic(isolation_level="REPEATABLE READ") if is_postgres() else db.atomic("DEFERRED"):
        yield


def connect(url: str | None, default_path: Path) -> None:
    if db.obj is not None:
        db.close()
    if not url:
        pragmas = {"journal_mode": "wal", "synchronous": "full", "foreign_keys": 1}
        db.initialize(peewee.SqliteDatabase(str(default_path), pragmas=pragmas, timeout=60, lock_type="IMMEDIATE"))
    elif not re.match("postgres(ql)?://", url):
        raise ConfigError("THUNHAN_DATABASE_URL must begin with postgresql://, or be unset for SQLite.")
    elif find_spec("psycopg") is None:
        raise ConfigError("PostgreSQL needs the extra `postgres`: pip install '.[postgres]'")
    else:
        # Keep-alives, so that a server which vanishes is missed within a minute.
        patience: dict[str, Any] = {
            "connect_timeout": 10,
            "keepalives_idle": 20,
            "keepalives_interval": 10,
            "keepalives_count": 3,
        }
        db.initialize(
            peewee.PostgresqlDatabase(url.replace("postgres://", "postgresql://", 1), prefer_psycopg3=True, **patience)
        )


def store_trouble(error: BaseException) -> str | None:
    """What to tell the operator, if the error is the store's and no job's: a full disk, or a database that is away."""
    no_space = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    if not (no_space or isinstance(error, peewee.OperationalError | peewee.InterfaceError)):
        return None
    reason = re.sub(r"://\S+@", "://", str(error).strip().partition("\n")[0])  # never a password
    if no_space or re.search("disk is full|No space left|disk I/O error", reason):
        return f"The disk is full or failing ({reason}). Nothing that was acknowledged is lost. Free some space."
    return f"The database cannot be used just now ({reason})."


def reconnect() -> None:
    """Drop a connection that has failed. The next query opens another."""
    with suppress(peewee.PeeweeException):
        db.close()


def create_tables(schema: str) -> None:
    """Run a migration's SQL, in which `{key}` is the type of an id that counts up."""
    key = "SERIAL PRIMARY KEY" if is_postgres() else "INTEGER PRIMARY KEY AUTOINCREMENT"
    for statement in schema.format(key=key).split(";\n"):
        db.execute_sql(statement)


def migrations_of(name: str) -> Any:
    from playhouse.migrations import Runner

    return Runner(db.obj, str(all_tables()[name].migrations), table_name=f"migrations_{name}")


def migrate() -> None:
    for name in all_tables():
        status = (runner := migrations_of(name)).status()
        if unknown := [migration.name for migration in status if migration.path is None]:
            raise ConfigError(f"The database was written by a newer thunhan ({name} {unknown[0]}). Upgrade this one.")
        if any(migration.applied is None for migration in status):
            with exclusive("migrations"):
                runner.up()
