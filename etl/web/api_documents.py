"""The routes that show and change documents."""

from pathlib import PurePath
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Query, Response
from pydantic import Field

from etl.accounts.tables import Account
from etl.core.errors import NotFoundError
from etl.core.jobs import job_record, listed
from etl.documents import actions, copies, editing, handwritten, lifecycle, listing, records, search
from etl.documents.editing import Edit
from etl.documents.listing import Filter
from etl.documents.records import Record, document_record
from etl.documents.register_export import export_register
from etl.documents.tables import Direction, LegalReview, Status
from etl.vietnamese.clock import local_time

from .context import Anyone, Clerk, Reader, Running

router = APIRouter(tags=["documents"])
_EXTENSIONS = {"jpeg": (".jpg", ".jpeg"), "tiff": (".tif", ".tiff"), "text": (".txt", ".md")}


class Registration(Edit):
    reviewed: bool = Field(False, description='The clerk\'s tick, "đã rà soát".')


def _download(data: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type="application/octet-stream", headers={"Content-Disposition": disposition})


def _brief(document_id: str) -> Record:
    return document_record(lifecycle.find(document_id), with_pages=False)


@router.get("/documents")
def list_documents(account: Reader, wanted: Annotated[Filter, Query()]) -> Record:
    """Newest first, without their pages."""
    found, following = listing.one_page(wanted, account.name)
    return {"results": [document_record(document, with_pages=False) for document in found], "next": following}


@router.get("/search")
def search_documents(
    _: Reader, q: str, limit: Annotated[int, Query(ge=1, le=100)] = 20, offset: Annotated[int, Query(ge=0)] = 0
) -> Record:
    """Each record has `match`, with the page and a snippet, in place of its pages."""
    return {"results": [records.hit_record(hit) for hit in search.search(q, limit, offset)]}


@router.post("/documents/blank", status_code=201)
def create_by_hand(account: Clerk) -> Record:
    return document_record(editing.create_by_hand(account.name))


@router.get("/documents/{document_id}")
def get_document(document_id: str, _: Reader, pages: bool = True) -> Record:
    document = lifecycle.find(document_id)
    return (
        document_record(document) if pages else document_record(document, with_pages=False) | records.progress(document)
    )


@router.get("/documents/{document_id}/history")
def history(document_id: str, _: Reader) -> Record:
    document = lifecycle.find(document_id)
    return {"changes": records.history(document), "jobs": [job_record(job) for job in listed(document.id)]}


@router.patch("/documents/{document_id}")
def edit(document_id: str, changes: Edit, account: Clerk, service: Running) -> Record:
    """409 if another person has changed it since `version`."""
    return document_record(editing.edit(service.pipeline, document_id, changes, account.name), with_pages=False)


@router.post("/documents/{document_id}/register")
def register(document_id: str, changes: Registration, account: Clerk, service: Running) -> Record:
    document = editing.register(service.pipeline, document_id, changes, account.name, reviewed=changes.reviewed)
    return document_record(document, with_pages=False)


@router.post("/documents/{document_id}/status")
def set_status(
    document_id: str, status: Annotated[Status, Body(embed=True)], account: Clerk, service: Running
) -> Record:
    """Reject, archive, hand to review by hand, or have a rejected document read again."""
    return document_record(editing.set_status(service.pipeline, document_id, status, account.name), with_pages=False)


@router.delete("/documents/{document_id}")
def delete(document_id: str, account: Clerk) -> Record:
    actions.delete(document_id, account.name)
    return {}


@router.post("/documents/{document_id}/hurry")
def hurry(document_id: str, account: Clerk) -> Record:
    return {"raised": actions.hurry(document_id, account.name)}


@router.post("/documents/{document_id}/reread")
def reread(document_id: str, account: Clerk, service: Running) -> Record:
    actions.reread(service.pipeline, document_id, account.name)
    return _brief(document_id)


@router.post("/documents/{document_id}/resummarise")
def resummarise(document_id: str, account: Clerk, service: Running) -> Record:
    actions.summarise_again(service.pipeline, document_id, account.name)
    return _brief(document_id)


@router.post("/documents/{document_id}/full-ocr")
def full_ocr(document_id: str, account: Reader, service: Running) -> Record:
    actions.read_in_full(service.pipeline, document_id, account.name)
    return _brief(document_id)


@router.post("/documents/{document_id}/remarks/{remark_id}")
def decide_remark(
    document_id: str,
    remark_id: int,
    account: Clerk,
    keep: Annotated[bool, Body()],
    text: Annotated[str | None, Body(max_length=2000)] = None,
) -> Record:
    handwritten.decide(document_id, remark_id, account.name, keep=keep, text=text)
    return _brief(document_id)


@router.get("/documents/{document_id}/original")
def original(document_id: str, _: Reader, service: Running) -> Response:
    """The bytes as they came, under a name that ends as their real type should."""
    document = lifecycle.find(document_id)
    if not (document.sha256 and document.kind and document.file_name):
        raise NotFoundError("The document has no file.")
    endings = _EXTENSIONS.get(document.kind, (f".{document.kind}",))
    name = document.file_name + ("" if document.file_name.lower().endswith(endings) else endings[0])
    return _download(service.home.files.get(document.sha256), name)


@router.get("/documents/{document_id}/searchable.pdf")
def searchable(document_id: str, _: Reader, service: Running) -> Response:
    document = lifecycle.find(document_id)
    return _download(
        copies.searchable_pdf(service.home, document), f"{PurePath(document.file_name or '').stem}-ocr.pdf"
    )


@router.get("/documents/{document_id}/pages/{number}.jpg")
def preview(document_id: str, number: int, _: Reader, service: Running) -> Response:
    jpeg = copies.page_preview(service.home, service.drawing, lifecycle.find(document_id), number)
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=300"})


@router.get("/register.{kind}")
def export(kind: Literal["xlsx", "csv"], account: Reader, wanted: Annotated[Filter, Query()]) -> Response:
    return _download(export_register(kind, wanted, account.name), f"so-van-ban.{kind}")


@router.get("/reviews")
def reviews(_: Reader) -> Record:
    """The latest 100 legal reviews."""
    return {
        "results": [records.review_record(r) for r in LegalReview.select().order_by(LegalReview.id.desc()).limit(100)]
    }


@router.post("/reviews", status_code=201)
def open_review(
    name: Annotated[str, Body()],
    documents: Annotated[list[str], Body(min_length=1, max_length=500)],
    account: Reader,
    service: Running,
) -> Record:
    return records.review_record(actions.open_review(service.pipeline, name, documents, account.name))


@router.get("/notices")
def notices(account: Reader) -> dict[str, Any]:
    found = listing.notices_for(account.name)
    return {
        "results": [
            {"at": local_time(n.at), "seen": n.seen, "document": document_record(n.document, with_pages=False)}
            for n in found
        ]
    }


@router.post("/notices/seen")
def mark_seen(account: Reader) -> Record:
    listing.mark_seen(account.name)
    return {}


@router.put("/me/direction")
def remember_direction(account: Anyone, direction: Annotated[Direction | Literal[""], Body(embed=True)]) -> Record:
    """The direction that the console offers this person for uploads."""
    Account.update(direction=direction or None).where(Account.id == account.id).execute()
    return {}
