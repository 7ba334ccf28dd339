"""The routes for the queue, the gate, engines, costs and accounts."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request

from etl.accounts import credentials, manage
from etl.accounts.tables import Account
from etl.ai import ledger
from etl.core import jobs, overrides, runs
from etl.core.doctor import examine_machine
from etl.core.home import Home
from etl.core.processes import Isolated

from .context import Admin, Anyone, Running
from .sign_in import address_of

router = APIRouter(tags=["administration"])
Record = dict[str, Any]


@router.get("/queue")
def queue(_: Admin, service: Running) -> Record:
    """The gate, the workers, and the first 200 open or failed jobs."""
    return jobs.queue_state(service.home.setup) | {"jobs": [jobs.job_record(job) for job in jobs.listed(limit=200)]}


@router.post("/jobs/{job_id}/hurry")
def hurry(job_id: int, account: Admin) -> Record:
    return {"raised": runs.hurry(jobs.find(job_id).run.subject, account.name)}


@router.post("/jobs/{job_id}/retry")
def retry(job_id: int, account: Admin, service: Running) -> Record:
    return jobs.job_record(jobs.retry(service.home.setup, job_id, account.name))


@router.post("/jobs/{job_id}/cancel")
def cancel(job_id: int, account: Admin, service: Running) -> Record:
    jobs.cancel(service.home.setup, job_id, account.name)
    return jobs.job_record(jobs.find(job_id))


@router.put("/gate")
def set_gate(percent: Annotated[float, Body(embed=True, ge=0, le=100)], account: Admin, service: Running) -> Record:
    overrides.put(overrides.GATE_THRESHOLD, percent, account.name)
    return jobs.queue_state(service.home.setup)


@router.delete("/gate")
def clear_gate(account: Admin, service: Running) -> Record:
    overrides.clear(overrides.GATE_THRESHOLD, account.name)
    return jobs.queue_state(service.home.setup)


def _findings(folder: Path) -> list[tuple[str, bool, str]]:
    return list(examine_machine(Home(folder)))


@router.post("/engines/check")
def check_engines(_: Admin, service: Running) -> Record:
    """What `thunhan doctor` finds. It makes a few small calls to each model."""
    with closing(Isolated()) as helper:
        findings = helper.call(600, _findings, service.home.folder)
    return {"results": [{"check": name, "ok": ok, "finding": finding} for name, ok, finding in findings]}


@router.get("/costs")
def costs(_: Admin, days: Annotated[int, Query(ge=1, le=3660)] = 30) -> Record:
    return {"results": ledger.costs(days)}


@router.get("/accounts")
def accounts(_: Admin) -> Record:
    return {"results": [manage.account_record(account) for account in Account.select().order_by(Account.name)]}


@router.post("/accounts", status_code=201)
def add_account(
    account: Admin,
    name: Annotated[str, Body()],
    roles: Annotated[list[str], Body()],
    password: Annotated[str | None, Body()] = None,
) -> Record:
    return manage.account_record(manage.add(name, roles, password or None, account.name))


@router.patch("/accounts/{name}")
def change_account(
    name: str,
    account: Admin,
    roles: Annotated[list[str] | None, Body()] = None,
    password: Annotated[str | None, Body()] = None,
    disabled: Annotated[bool | None, Body()] = None,
) -> Record:
    return manage.account_record(
        manage.change(name, account.name, roles=roles, password=password or None, disabled=disabled)
    )


@router.post("/accounts/{name}/tokens", status_code=201)
def create_token(name: str, _: Admin) -> Record:
    """The token is shown this once."""
    return {"token": credentials.issue(manage.find(name), "token")}


@router.delete("/tokens/{token_id}")
def revoke_token(token_id: int, account: Admin) -> Record:
    credentials.revoke_token(token_id, account.name)
    return {}


@router.put("/me/password")
def change_password(
    request: Request, account: Anyone, old: Annotated[str, Body(max_length=200)], new: Annotated[str, Body()]
) -> Record:
    """This ends the account's sessions."""
    credentials.verify(account.name, old, address_of(request))
    manage.change(account.name, account.name, password=new)
    return {}
