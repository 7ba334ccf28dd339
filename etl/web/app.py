"""Puts the console and the API together, and turns errors into replies."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

import peewee
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from etl.accounts.manage import anyone_can_sign_in
from etl.core.database import store_trouble
from etl.core.errors import ThunhanError
from etl.core.home import Home
from etl.documents.intake import settings_of
from etl.files.refusal import Refusal

from . import api_admin, api_bank, api_catalogue, api_documents, api_exams, api_uploads, exam_pages, pages, sign_in
from .context import Service
from .guard import Guard
from .rendering import render, translate

_REPLIES = {
    "not_signed_in": (401, "Bạn cần đăng nhập."),
    "wrong_password": (403, "Sai tên hoặc mật khẩu."),
    "forbidden": (403, "Bạn không có quyền làm việc này."),
    "not_found": (404, "Không tìm thấy."),
    "bad_input": (400, "Dữ liệu chưa hợp lệ."),
    "bad_config": (409, "Cấu hình chưa đúng hoặc còn thiếu."),
    "unsupported_type": (400, "Không nhận loại tệp này."),
    "has_macros": (400, "Không nhận loại tệp này."),
    "invalid_document": (400, "Tệp hỏng hoặc có mật khẩu."),
    "file_gone": (409, "Không lấy lại được tệp gốc."),
    "too_large": (413, "Dữ liệu quá lớn."),
    "conflict": (409, "Người khác vừa sửa tài liệu này. Hãy tải lại trang để xem."),
    "wrong_state": (409, "Không thực hiện được ở trạng thái hiện tại."),
    "throttled": (429, "Sai mật khẩu quá nhiều lần. Hãy thử lại sau 15 phút."),
    "too_often": (429, "Gửi quá nhiều lần. Hãy thử lại sau một phút."),
    "unreachable": (503, "Máy chủ đang bận hoặc hết chỗ. Hãy thử lại sau."),
    "error": (500, "Có lỗi xảy ra."),
}


def _code_and_detail(error: Exception) -> tuple[str, str]:
    if isinstance(error, HTTPException):
        if isinstance(error.__cause__, Refusal):  # FastAPI wraps what reading a body raises
            return error.__cause__.code, str(error.__cause__)
        return "not_found" if error.status_code in (404, 405) else "bad_input", error.detail
    if isinstance(error, RequestValidationError):
        return "bad_input", "; ".join(f"{'.'.join(map(str, e['loc'][1:]))}: {e['msg']}" for e in error.errors()[:5])
    if trouble := store_trouble(error):
        return "unreachable", trouble
    code = getattr(error, "code", None)
    return (code, str(error)) if isinstance(code, str) else ("error", "The server's log has the cause.")


def _reply_to(request: Request, error: Exception) -> Response:
    code, detail = _code_and_detail(error)
    status, message = _REPLIES.get(code, _REPLIES["error"])
    message = translate(request, message)
    if request.url.path.startswith("/api/"):
        challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return JSONResponse({"error": {"code": code, "message": message, "detail": detail}}, status, challenge)
    if status == 401:
        return RedirectResponse(f"/sign-in?next={quote(request.url.path + '?' + request.url.query)}", 303)
    if code == "bad_config":  # only those who may edit the YAML meet this
        message = f"{message} {detail}"
    return render(request, "error.html", status, message=message, bare=status >= 500)


def create_app(home: Home) -> FastAPI:
    service = Service(home)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(service.checker), closing(service.drawing), closing(service.held_papers):
            for _process in range(2):  # so that the first upload does not wait for a process and its libraries
                with suppress(Refusal):
                    await run_in_threadpool(service.checker.examine, b"%PDF-1.4")
            yield

    app = FastAPI(
        title="thunhan",
        version=version("thunhan"),
        lifespan=lifespan,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.state.service, app.state.setup_secret = service, None if anyone_can_sign_in() else secrets.token_urlsafe(24)
    for api in (api_uploads, api_documents, api_admin, api_exams, api_catalogue, api_bank):
        app.include_router(api.router, prefix="/api/v1")
    for console in (sign_in, pages, exam_pages):
        app.include_router(console.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (
        ThunhanError,
        HTTPException,
        RequestValidationError,
        peewee.OperationalError,
        peewee.InterfaceError,
        Exception,
    ):
        app.add_exception_handler(kind, _reply_to)
    app.add_middleware(Guard, max_megabytes=settings_of(service.pipeline).max_megabytes)
    return app
