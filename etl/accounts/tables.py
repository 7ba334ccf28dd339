"""The account tables."""

import time
from pathlib import Path

from peewee import AutoField, BooleanField, CharField, DoubleField, ForeignKeyField

from etl.core.database import Table, Tables, json_field

from .roles import Right, rights_of


class Account(Table):
    id = AutoField()
    name = CharField()
    password_hash = CharField(null=True)  # none for an account that has only tokens
    roles = json_field()
    disabled = BooleanField(default=False)
    direction = CharField(null=True)  # the last one chosen for an upload

    def may(self, right: Right) -> bool:
        return right in rights_of(self.roles)


class Credential(Table):
    """A session or an API token. Only its hash is kept."""

    id = AutoField()
    account = ForeignKeyField(Account)
    kind = CharField()
    secret_hash = CharField()
    created_at = DoubleField(default=time.time)
    expires_at = DoubleField(null=True)


class SignInAttempt(Table):
    id = AutoField()
    name = CharField()
    address = CharField()
    at = DoubleField(default=time.time)


TABLES = Tables(Path(__file__).with_name("migrations"), (Account, Credential, SignInAttempt))
