"""Making and changing accounts."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from argon2 import PasswordHasher

from etl.core import events
from etl.core.database import exclusive
from etl.core.errors import BadInputError, NotAllowedNowError, NotFoundError
from etl.vietnamese.clock import local_time

from .roles import ROLES
from .tables import Account, Credential

HASHER = PasswordHasher()
_KEPT_NAMES = ("system", "watch")  # the history's names for the machine


def as_typed(password: str) -> str:
    """Vietnamese keyboards compose accents in two ways."""
    return unicodedata.normalize("NFC", password)


def _hashed(password: str) -> str:
    if not 8 <= len(password) <= 200:
        raise BadInputError("A password has 8 to 200 characters.")
    return HASHER.hash(as_typed(password))


def _checked(roles: Sequence[str]) -> list[str]:
    if not roles or not set(roles) <= set(ROLES):
        raise BadInputError(f"Give one or more of the roles {', '.join(ROLES)}.")
    return [role for role in ROLES if role in roles]


def find(name: str) -> Account:
    account: Account | None = Account.get_or_none(name=name.strip().lower().replace("\0", ""))
    if account is None:
        raise NotFoundError(f"There is no account {name}.")
    return account


def add(name: str, roles: Sequence[str], password: str | None, actor: str, *, only_if_first: bool = False) -> Account:
    name = name.strip().lower()
    if not re.fullmatch(r"[a-z0-9][a-z0-9._@-]{0,63}", name) or name in _KEPT_NAMES:
        raise BadInputError("A name has up to 64 letters without accents, digits, and . _ @ -")
    password_hash = None if password is None else _hashed(password)
    with exclusive("accounts"):
        if Account.select().where(Account.name == name).exists() or (only_if_first and anyone_can_sign_in()):
            raise NotAllowedNowError("That account exists already.")
        account = Account.create(name=name, roles=_checked(roles), password_hash=password_hash)
    events.log("account.added", account=name, roles=account.roles, by=actor)
    return account


def anyone_can_sign_in() -> bool:
    return bool(Account.select().where(Account.password_hash.is_null(False)).exists())


def change(
    name: str,
    actor: str,
    *,
    roles: Sequence[str] | None = None,
    password: str | None = None,
    disabled: bool | None = None,
) -> Account:
    """A new password ends the account's sessions. The last admin cannot be removed."""
    password_hash = None if password is None else _hashed(password)
    with exclusive("accounts"):
        account, had_admins = find(name), _admins()
        account.roles = account.roles if roles is None else _checked(roles)
        account.disabled = account.disabled if disabled is None else disabled
        if password_hash:
            account.password_hash = password_hash
            Credential.delete().where(Credential.account == account.id, Credential.kind == "session").execute()
        account.save()
        if had_admins and not _admins():
            raise NotAllowedNowError("That would leave no admin.")
    events.log("account.changed", account=account.name, roles=account.roles, disabled=account.disabled, by=actor)
    return account


def _admins() -> int:
    return sum("admin" in account.roles for account in Account.select().where(~Account.disabled))


def account_record(account: Account) -> dict[str, Any]:
    tokens = (
        Credential.select().where(Credential.account == account.id, Credential.kind == "token").order_by(Credential.id)
    )
    listed = [{"id": token.id, "created_at": local_time(token.created_at)} for token in tokens]
    return {"name": account.name, "roles": account.roles, "disabled": account.disabled, "tokens": listed}
