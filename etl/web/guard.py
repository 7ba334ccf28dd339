"""Limits on what a request may bring, and the headers that every reply carries."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from etl.files import refusal
from etl.files.disk import MEGABYTE

_OTHER_BODIES = 2 * MEGABYTE
_UPLOADS = re.compile(r"/api/v1/(?:(?:inbound/)?documents|documents/\w+/file|exams|problems/\d+/source)")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, max_megabytes: float) -> None:
        self._app, self._max_megabytes = app, max_megabytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        most = self._max_megabytes * MEGABYTE + 65536 if _UPLOADS.fullmatch(scope["path"]) else _OTHER_BODIES
        declared, received = int(Headers(scope=scope).get("content-length", 0)), 0

        async def receive_within_limit() -> Message:
            """Raised where the body is first wanted, which is after the caller's right has been checked."""
            nonlocal received
            if declared <= most:
                received += len((message := await receive()).get("body", b""))
                if received <= most:
                    return message
            raise refusal.too_large(f"vượt quá {most // MEGABYTE:g} MB", f"over {most // MEGABYTE:g} MB")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive_within_limit, send_with_headers)
        return None
