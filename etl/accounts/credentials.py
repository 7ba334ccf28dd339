"""Signing in, sessions and API tokens."""

import secrets
import time
from functools import cache
from threading import Semaphore

from argon2.exceptions import VerificationError

from etl.core import events
from etl.core.database import exclusive
from etl.core.errors import NotFoundError, ThunhanError
from etl.core.file_store import sha256_of

from .manage import HASHER, as_typed
from .tables import Account, Credential, SignInAttempt

SESSION_SECONDS = 12 * 3600
_WINDOW_SECONDS = 15 * 60
# Failures in the window. One address alone cannot lock a name out for everyone.
_MOST_FOR_PAIR, _MOST_FOR_ADDRESS, _MOST_FOR_NAME = 5, 50, 100
_hashing = Semaphore(2)  # each hash takes 64 MB


class WrongPasswordError(ThunhanError):
    code = "wrong_password"


class ThrottledError(ThunhanError):
    code = "throttled"


@cache
def _decoy_hash() -> str:
    """Checked in place of a missing account's, so that the time taken does not tell which names exist."""
    return HASHER.hash(secrets.token_hex())


def verify(name: str, password: str, address: str) -> Account:
    name = name.strip().lower().replace("\0", "")[:64]
    with exclusive("sign-in"):  # counted before it is checked, so that parallel guesses count too
        SignInAttempt.delete().where(SignInAttempt.at < time.time() - _WINDOW_SECONDS).execute()
        by_name, by_address = SignInAttempt.name == name, SignInAttempt.address == address
        limits = ((by_name & by_address, _MOST_FOR_PAIR), (by_address, _MOST_FOR_ADDRESS), (by_name, _MOST_FOR_NAME))
        if any(SignInAttempt.select().where(which).count() >= most for which, most in limits):
            raise ThrottledError("Too many wrong passwords. Try again in 15 minutes.")
        SignInAttempt.create(name=name, address=address)
    account: Account | None = Account.get_or_none(name=name, disabled=False)
    try:
        with _hashing:
            HASHER.verify((account and account.password_hash) or _decoy_hash(), as_typed(password))
    except VerificationError:
        events.log("account.sign_in_failed", address=address)
        raise WrongPasswordError("The name or the password is wrong.") from None
    assert account is not None
    SignInAttempt.delete().where(by_name, by_address).execute()
    return account


def issue(account: Account, kind: str) -> str:
    """A new session or token. It cannot be shown again."""
    secret = f"thunhan_{secrets.token_urlsafe(32)}"
    Credential.delete().where(Credential.expires_at < time.time()).execute()
    expires_at = time.time() + SESSION_SECONDS if kind == "session" else None
    Credential.create(account=account, kind=kind, secret_hash=sha256_of(secret.encode()), expires_at=expires_at)
    events.log(f"account.{kind}_issued", account=account.name)
    return secret


def holder_of(secret: str, kind: str) -> Account | None:
    current = Credential.expires_at.is_null() | (Credential.expires_at > time.time())
    held = (
        Account.select()
        .join(Credential)
        .where(Credential.secret_hash == sha256_of(secret.encode()), Credential.kind == kind)
    )
    account: Account | None = held.where(current, ~Account.disabled).first()
    return account


def end_session(secret: str) -> None:
    Credential.delete().where(Credential.secret_hash == sha256_of(secret.encode())).execute()


def revoke_token(token_id: int, actor: str) -> None:
    if not (
        0 < token_id < 2**31
        and Credential.delete().where(Credential.id == token_id, Credential.kind == "token").execute()
    ):
        raise NotFoundError(f"There is no token {token_id}.")
    events.log("account.token_revoked", token=token_id, by=actor)
