"""The routes that take a file. They read the body themselves, after the caller's right has been checked."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from etl.accounts.roles import Right
from etl.accounts.tables import Account
from etl.core.errors import BadInputError
from etl.documents.intake import Delivery, Receipt, take_in
from etl.documents.records import receipt_record
from etl.documents.tables import Direction
from etl.files.refusal import Refusal
from etl.vietnamese.text import clean

from .context import Clerk, Reader, Running, Sender, Service

router = APIRouter(tags=["taking in"])
_REPLIES: dict[int | str, dict[str, Any]] = {
    200: {"description": "A duplicate: the stored document's record"},
    400: {"description": "Refused: a record with the reason"},
    413: {"description": "Too large: a record with the reason"},
}


def _described(**more: dict[str, Any]) -> dict[str, Any]:
    schema = {
        "type": "object",
        "required": ["file"],
        "properties": {"file": {"type": "string", "format": "binary"}, **more},
    }
    body = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}}
    return {"status_code": 202, "responses": _REPLIES, "openapi_extra": body}


def _reply(receipt: Receipt, *, may_read: bool = False) -> JSONResponse:
    refused = 413 if receipt.error and receipt.error.code == "too_large" else 400
    status = {"created": 202, "duplicate": 200, "rejected": refused}[receipt.outcome]
    record: dict[str, Any] = {"pages": []} | receipt_record(receipt, with_pages=may_read and status == 200)
    if not may_read and status == 200:  # a guessed reference must not open a document to its sender
        record |= {"fields": {name: {"value": None, "confidence": 0.0} for name in record["fields"]}, "summary": None}
    return JSONResponse(record, status)


async def _receive(request: Request, service: Service, blank: Delivery) -> JSONResponse:
    try:
        async with request.form(max_files=1, max_fields=20) as form:  # a large file is spooled to disk
            file, direction, reference = (form.get(name) for name in ("file", "direction", "external_reference"))
            if not isinstance(file, UploadFile):
                raise BadInputError("Send the file as the multipart field `file`.")
            if blank.direction == Direction.INCOMING:
                if len(reference := clean(str(reference or "")).strip()) > 255:
                    raise BadInputError("An external_reference has at most 255 characters.")
                blank = replace(blank, reference=reference or None)
            elif direction:
                if direction not in tuple(Direction):
                    raise BadInputError(f"The direction is one of {', '.join(Direction)}.")
                blank = replace(blank, direction=Direction(str(direction)))
            name = clean((file.filename or "").replace("\\", "/"))

            def take() -> JSONResponse:
                return _reply(
                    take_in(
                        service.home,
                        service.pipeline,
                        service.checker,
                        replace(blank, name=name, data=file.file.read()),
                    ),
                    may_read=request.state.account.may(Right.READ),
                )

            async with service.uploads:  # so that only a few files are in memory at once
                return await run_in_threadpool(take)
    except Refusal as refusal:
        return _reply(Receipt.rejected("", refusal))


def _from(account: Account) -> Delivery:
    return Delivery("", b"", account.name)


@router.post("/documents", **_described(direction={"enum": list(Direction)}))
async def upload(request: Request, account: Reader, service: Running) -> JSONResponse:
    """Take a file in, and queue it."""
    return await _receive(request, service, replace(_from(account), personal=not account.may(Right.EDIT)))


@router.post("/documents/{document_id}/file", **_described())
async def attach(document_id: str, request: Request, account: Clerk, service: Running) -> JSONResponse:
    """Give a document that was made by hand its one file. A second file, or a duplicate, is a 409."""
    return await _receive(request, service, replace(_from(account), attach_to=document_id))


@router.post("/inbound/documents", **_described(external_reference={"type": "string", "maxLength": 255}))
async def inbound(request: Request, account: Sender, service: Running) -> JSONResponse:
    """Take in an incoming document from another system. A reference that it has used before gives `already_existed`."""
    return await _receive(request, service, replace(_from(account), direction=Direction.INCOMING))
