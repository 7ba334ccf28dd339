"""Templates, in Vietnamese or English. The Vietnamese text is the key to the English."""

from functools import partial
from pathlib import Path
from typing import Any

import yaml
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from etl.accounts.roles import ROLES, Right, rights_of
from etl.core.jobs import is_stalled
from etl.documents.listing import unseen_notices
from etl.documents.tables import DIRECTION_LABELS
from etl.documents.values import AMBER_BELOW, RED_BELOW
from etl.exams.bank_export import with_formulas

from . import labels
from .context import csrf_token

LANGUAGE_COOKIE = "thunhan_language"
ENGLISH: dict[str, str] = yaml.safe_load(Path(__file__).with_name("english.yaml").read_bytes())
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def _day(iso: str | None) -> str:
    return "/".join(reversed(iso[:10].split("-"))) if iso else ""


def _doubt(confidence: float) -> str:
    return "bad" if confidence < RED_BELOW else "warn" if confidence < AMBER_BELOW else ""


_templates.filters |= {
    "day": _day,
    "moment": lambda iso: f"{iso[11:16]} {_day(iso)}",
    "doubt": _doubt,
    "formulas": with_formulas,
}
_templates.globals |= {"labels": labels, "directions": DIRECTION_LABELS, "roles": list(ROLES)}


def language(request: Request) -> str:
    return "en" if request.cookies.get(LANGUAGE_COOKIE) == "en" else "vi"


def translate(request: Request, text: str) -> str:
    return ENGLISH.get(text, text) if language(request) == "en" else text


def render(request: Request, template: str, status: int = 200, *, bare: bool = False, **values: Any) -> HTMLResponse:
    """`bare` leaves out whatever needs the database."""
    account = None if bare else getattr(request.state, "account", None)
    rights = rights_of(account.roles) if account else set()
    shared = {
        "_": partial(translate, request),
        "request": request,
        "language": language(request),
        "account": account,
        "rights": rights,
        "owner_only": Right.ACQUIRE in rights and Right.READ not in rights,
        "csrf": csrf_token(request),
        "unseen": unseen_notices(account.name) if account else 0,
        "stalled": Right.ADMINISTER in rights and is_stalled(request.app.state.service.home.setup),
    }
    return HTMLResponse(_templates.get_template(template).render(shared | values), status)
