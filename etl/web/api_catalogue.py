"""The owner's routes for sources and schools."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body

from etl.core.errors import NotAllowedNowError
from etl.core.plugins import Request as Asked
from etl.exams import programs, sites
from etl.vietnamese.text import clean

from .api_exams import Note, Record
from .context import Owner, Running

router = APIRouter(tags=["exam acquisition"])


@router.get("/sources")
def sources(_: Owner, service: Running) -> Record:
    return {"results": sites.site_records(service.home), "proposed": sites.proposed_hosts(service.home)}


@router.put("/sources/{source_id}/block")
def block(source_id: str, account: Owner, service: Running, note: Note = "copyright") -> Record:
    sites.block(sites.find_site(service.home, source_id), clean(note) or "copyright", account.name)
    return {}


@router.delete("/sources/{source_id}/block")
def unblock(source_id: str, account: Owner, service: Running) -> Record:
    sites.unblock(sites.find_site(service.home, source_id), account.name)
    return {}


@router.get("/schools")
def schools(_: Owner) -> Record:
    return {"results": programs.school_records()}


@router.post("/schools/refresh", status_code=202)
def refresh_schools(_: Owner, service: Running) -> Record:
    pipeline = service.home.setup.pipeline("schools")
    [fed] = pipeline.source.feed(service.home, pipeline, Asked())
    if fed.refusal:
        raise NotAllowedNowError(fed.refusal)
    return {"run": fed.run_id}


@router.put("/schools/claims/{claim_id}")
def rule_on_claim(
    claim_id: int, _: Owner, ruling: Annotated[Literal["accepted", "rejected"], Body(embed=True)]
) -> Record:
    programs.rule_on(claim_id, accepted=ruling == "accepted")
    return {}
