"""The console's pages."""

import os
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from etl.accounts.roles import Right
from etl.documents import collections, lifecycle, listing, records
from etl.documents.intake import can_read_in_full, is_readable, settings_of
from etl.documents.listing import Filter
from etl.documents.search import query_terms
from etl.documents.tables import StoredPage
from etl.reading.page_rule import is_key_page
from etl.vietnamese.text import fold

from . import api_admin, api_documents, labels
from .context import Admin, Anyone, Clerk, Reader, Running
from .page_views import in_pieces, page_view
from .rendering import render, translate

router = APIRouter()
_RESULTS = 20


@router.get("/")
def intake(request: Request, account: Anyone, service: Running) -> Response:
    if account.may(Right.ACQUIRE) and not account.may(Right.READ):
        return RedirectResponse("/exams", 303)
    said = [*records.STATUS_LABELS.values(), *labels.UPLOAD_STATES]
    words = {key: translate(request, text) for key, text in ({text: text for text in said} | labels.WARNINGS).items()}
    return render(request, "intake.html", words=words, max_megabytes=settings_of(service.pipeline).max_megabytes)


@router.get("/documents")
def documents(request: Request, account: Reader, service: Running, wanted: Annotated[Filter, Query()]) -> Response:
    choices: dict[str, Any] = {
        "statuses": records.STATUS_LABELS,
        "collections": settings_of(service.pipeline).collections,
    }
    return render(request, "documents.html", wanted=wanted, **choices, **api_documents.list_documents(account, wanted))


@router.get("/search")
def search(request: Request, account: Reader, q: str = "", offset: Annotated[int, Query(ge=0)] = 0) -> Response:
    results = api_documents.search_documents(account, q, _RESULTS, offset)["results"]
    for match in (result["match"] for result in results):
        match["pieces"] = in_pieces(match["snippet"], [(start, end, "found") for start, end in match["marks"]])
    return render(
        request, "search.html", q=q, results=results, following=offset + _RESULTS if len(results) == _RESULTS else None
    )


@router.get("/documents/{document_id}")
def document(request: Request, document_id: str, _: Reader, service: Running, page: int = 1, q: str = "") -> Response:
    found = lifecycle.find(document_id)
    return render(
        request,
        "document.html",
        doc=records.document_record(found, with_pages=False) | records.details(found) | records.progress(found),
        page=page_view(found, max(1, min(page, found.total_pages or 1)), [fold(term) for term in query_terms(q)]),
        q=q,
        history=records.history(found),
        statuses=records.STATUS_LABELS,
        readable=is_readable(service.pipeline, found.kind),
        offers_full_ocr=can_read_in_full(service.pipeline, found) and records.has_scanned_pages(found),
    )


@router.get("/review")
def next_review(request: Request, _: Clerk, after: str | None = None) -> Response:
    following = listing.next_to_review(lifecycle.find(after).serial if after else 0)
    return RedirectResponse(f"/documents/{following.id}/review", 303) if following else render(request, "all_done.html")


@router.get("/documents/{document_id}/review")
def review(request: Request, document_id: str, _: Clerk, service: Running) -> Response:
    found, rules = lifecycle.find(document_id), settings_of(service.pipeline).collections
    total, cited = found.total_pages or 1, {field["page"] for field in found.fields.values()}
    read = [page.number for page in StoredPage.select(StoredPage.number).where(StoredPage.document == found.serial)]
    numbers = sorted(n for n in read or range(1, (found.total_pages or 0) + 1) if is_key_page(n, total) or n in cited)
    return render(
        request,
        "review.html",
        doc=records.document_record(found, with_pages=False) | records.details(found),
        pages=[page_view(found, number, []) for number in numbers],
        collections=list(dict.fromkeys([*rules, *filter(None, [found.collection])])),
        suggested=None if lifecycle.is_settled(found) else collections.suggested(rules, found),
    )


@router.get("/reviews")
def reviews(request: Request, account: Reader) -> Response:
    return render(request, "reviews.html", **api_documents.reviews(account))


@router.get("/notices")
def notices(request: Request, account: Reader) -> Response:
    return render(request, "notices.html", **api_documents.notices(account))


@router.get("/me")
def me(request: Request, _: Anyone) -> Response:
    return render(request, "me.html")


@router.get("/admin")
def admin(request: Request, account: Admin, service: Running) -> Response:
    shown = {"queue": api_admin.queue(account, service), "costs": api_admin.costs(account)["results"]}
    return render(request, "admin.html", luigi_url=os.environ.get("THUNHAN_LUIGI_URL"), **shown)


@router.get("/admin/accounts")
def accounts(request: Request, account: Admin) -> Response:
    return render(request, "accounts.html", **api_admin.accounts(account))
