"""Signing in and out, the first account, and the language switch."""

import hmac
import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from etl.accounts import credentials, manage
from etl.accounts.credentials import ThrottledError, WrongPasswordError
from etl.accounts.roles import HUMAN_ROLES
from etl.accounts.tables import Account
from etl.core.errors import BadInputError, NotFoundError

from .context import SESSION_COOKIE, Anyone, ForbiddenError
from .rendering import LANGUAGE_COOKIE, render

router = APIRouter()
Field = Annotated[str, Form(max_length=200)]


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def _here(path: str) -> str:
    """A link must not send someone on to another site."""
    return path if re.fullmatch(r"/(?![/\\])[!-~]*", path) else "/"


def _require_own_page(request: Request) -> None:
    """These forms come before there is a session, so the browser's word on their origin stands in for a token."""
    origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site")
    own = (
        site in ("same-origin", "none")
        if site
        else origin is None or origin.partition("://")[2] == request.headers.get("host")
    )
    if not own:
        raise ForbiddenError("The form came from another site.")


def _signed_in(request: Request, account: Account, path: str) -> Response:
    reply, secret = RedirectResponse(_here(path), 303), credentials.issue(account, "session")
    reply.set_cookie(
        SESSION_COOKIE,
        secret,
        credentials.SESSION_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )
    return reply


@router.get("/sign-in")
def sign_in_page(request: Request) -> Response:
    return render(request, "sign_in.html", first=False, fault=None, nobody=not manage.anyone_can_sign_in())


@router.post("/sign-in")
def sign_in(request: Request, name: Field, password: Field, next: str = "/") -> Response:
    _require_own_page(request)
    try:
        return _signed_in(request, credentials.verify(name, password, address_of(request)), next)
    except WrongPasswordError:
        status, fault = 403, "Sai tên hoặc mật khẩu."
    except ThrottledError:
        status, fault = 429, "Sai mật khẩu quá nhiều lần. Hãy thử lại sau 15 phút."
    return render(request, "sign_in.html", status, first=False, fault=fault, nobody=False)


@router.post("/api/v1/sign-out")
def sign_out(request: Request, _: Anyone) -> dict[str, str]:
    credentials.end_session(request.cookies.get(SESSION_COOKIE, ""))
    return {}


def _require_secret(request: Request, secret: str) -> None:
    wanted = request.app.state.setup_secret
    if not wanted or not hmac.compare_digest(secret.encode(), wanted.encode()) or manage.anyone_can_sign_in():
        raise NotFoundError("This link has been used, or is wrong.")


@router.get("/setup")
def setup_page(request: Request, secret: str = "") -> Response:
    _require_secret(request, secret)
    return render(request, "sign_in.html", first=True, fault=None, nobody=False)


@router.post("/setup")
def set_up(request: Request, name: Field, password: Field, secret: str = "") -> Response:
    _require_secret(request, secret)
    try:
        account = manage.add(name, HUMAN_ROLES, password, "setup", only_if_first=True)
    except BadInputError:
        return render(
            request,
            "sign_in.html",
            400,
            first=True,
            fault="Tên viết liền, không dấu. Mật khẩu có ít nhất 8 ký tự.",
            nobody=False,
        )
    return _signed_in(request, account, "/")


@router.get("/language")
def set_language(to: str = "vi", next: str = "/") -> Response:
    reply = RedirectResponse(_here(next), 303)
    reply.set_cookie(LANGUAGE_COOKIE, "en" if to == "en" else "vi", 365 * 86400, samesite="lax")
    return reply
