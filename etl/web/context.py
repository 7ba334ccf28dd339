"""What the routes share: the running service, and who is asking."""

import hmac
from asyncio import Semaphore
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

import peewee
from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from etl.accounts import credentials
from etl.accounts.roles import Right
from etl.accounts.tables import Account
from etl.core.database import reconnect
from etl.core.errors import ThunhanError
from etl.core.home import Home
from etl.core.pipeline import Pipeline
from etl.core.processes import Isolated
from etl.documents.intake import PIPELINE
from etl.files.checker import Checker

from .held_papers import HeldPapers

SESSION_COOKIE, CSRF_HEADER = "thunhan_session", "X-CSRF-Token"


class NotSignedInError(ThunhanError):
    code = "not_signed_in"


class ForbiddenError(ThunhanError):
    code = "forbidden"


@dataclass
class Service:
    home: Home
    checker: Checker = field(default_factory=lambda: Checker(2))
    drawing: Isolated = field(default_factory=lambda: Isolated(2))
    uploads: Semaphore = field(default_factory=lambda: Semaphore(4))
    reports: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # when each account sent them
    held_papers: HeldPapers = field(default_factory=HeldPapers)

    @property
    def pipeline(self) -> Pipeline:
        return self.home.setup.pipeline(PIPELINE)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def csrf_token(request: Request) -> str:
    """Another site can make a browser send the cookie, but cannot read it to work this out."""
    return hmac.new(request.cookies.get(SESSION_COOKIE, "").encode(), b"csrf", "sha256").hexdigest()


def _holder(secret: str, kind: str) -> Account | None:
    try:
        return credentials.holder_of(secret, kind)
    except (peewee.OperationalError, peewee.InterfaceError):
        reconnect()  # this thread's connection may be older than a restart of the database
        return credentials.holder_of(secret, kind)


def _with_right(right: Right | None) -> Callable[..., Account]:
    def check(
        request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
    ) -> Account:
        account = (
            _holder(bearer.credentials, "token")
            if bearer
            else _holder(request.cookies.get(SESSION_COOKIE, ""), "session")
        )
        if account is None:
            raise NotSignedInError("Sign in, or send a valid token.")
        proof = request.headers.get(CSRF_HEADER, "").encode()
        if not bearer and request.method != "GET" and not hmac.compare_digest(proof, csrf_token(request).encode()):
            raise ForbiddenError("The request did not come from the console's own page. Reload it.")
        if right and not account.may(right):
            raise ForbiddenError(f"None of this account's roles may {right}.")
        request.state.account = account
        return account

    return check


Running = Annotated[Service, Depends(_service)]
Anyone = Annotated[Account, Depends(_with_right(None))]
Reader = Annotated[Account, Depends(_with_right(Right.READ))]
Clerk = Annotated[Account, Depends(_with_right(Right.EDIT))]
Admin = Annotated[Account, Depends(_with_right(Right.ADMINISTER))]
Sender = Annotated[Account, Depends(_with_right(Right.SEND))]
Owner = Annotated[Account, Depends(_with_right(Right.ACQUIRE))]
BankUser = Annotated[Account, Depends(_with_right(Right.USE_BANK))]
