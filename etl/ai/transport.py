"""One request to an OpenAI-compatible chat server. The only code that sees a key."""

import json
import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3
from pydantic import BaseModel, Field, ValidationError

from etl.core.config import Model
from etl.core.errors import ThunhanError, UnreachableError

from .errors import OversizedError, RejectedError, ServerError

MAX_REPLY_BYTES = 2_000_000
CONNECT_SECONDS = 10
_MAX_RETRY_AFTER = 3600
_TOO_LONG = re.compile(
    r"context[_ ](?:length|size|window)|too (?:long|many tokens)|maximum.{0,30}length", re.IGNORECASE
)
# A wrong key or model name is mended by the operator, so jobs wait for that as for a server that is down.
_AWAY = (401, 402, 403, 404, 408, 429, 502, 503, 504, 529)


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int = Field(ge=0, lt=10**8)
    completion_tokens: int = Field(ge=0, lt=10**8)


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


@dataclass(frozen=True)
class Completion:
    text: str
    cut_off: bool
    refusal: str | None
    input_tokens: int
    output_tokens: int


@cache
def _session(local: bool) -> requests.Session:
    session = requests.Session()
    session.trust_env = not local  # a proxy is for hosted services
    return session


def complete(model: Model, body: dict[str, Any]) -> Completion:
    key = os.environ.get(model.key_env or "", "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise UnreachableError(f"{model.key_env} holds characters that no key has.")
    status, headers, raw = _post(model, body, key)
    text = raw.decode(errors="replace").replace(key, "[key]") if len(key) > 7 else raw.decode(errors="replace")
    if status != 200:
        error = _error_for(model, status, text.replace(key, "[key]") if key else text, headers.get("Retry-After"))
        error.http_status = status
        raise error
    try:
        reply = _Completion.model_validate_json(text)
    except ValidationError:
        raise ServerError(f"{model.url} did not answer with a chat completion.") from None
    choice, content = reply.choices[0], reply.choices[0].message.content or ""
    refusal = choice.message.refusal or ("a content filter" if choice.finish_reason == "content_filter" else None)
    # A server that reports no usage is charged a token a character, so that a budget still holds.
    asked = len(re.sub(r"base64,[\w+/=]+", "." * 1000, json.dumps(body["messages"], ensure_ascii=False)))
    usage = reply.usage or _Usage(prompt_tokens=asked, completion_tokens=len(content))
    return Completion(content, choice.finish_reason == "length", refusal, usage.prompt_tokens, usage.completion_tokens)


def _post(model: Model, body: dict[str, Any], key: str) -> tuple[int, Any, bytes]:
    def authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers.update({"Authorization": f"Bearer {key}"} if key else {})
        return request

    url, deadline, received = f"{model.url}/chat/completions", time.monotonic() + model.timeout_seconds, bytearray()
    session, timeout = (
        _session(urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")),
        (CONNECT_SECONDS, model.timeout_seconds),
    )
    try:
        # No redirects: they would carry the documents somewhere that the operator did not name.
        with session.post(url, json=body, auth=authorise, timeout=timeout, stream=True, allow_redirects=False) as reply:
            while chunk := reply.raw.read1(65536, decode_content=True):
                received += chunk
                if len(received) > MAX_REPLY_BYTES:
                    raise ServerError(f"The reply of {model.name} is over {MAX_REPLY_BYTES:,} bytes.")
                if time.monotonic() > deadline:
                    raise requests.ReadTimeout
            return reply.status_code, reply.headers, bytes(received)
    except (requests.ReadTimeout, urllib3.exceptions.ReadTimeoutError):
        raise ServerError(f"{model.name} did not answer within {model.timeout_seconds:g} s.") from None
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise UnreachableError(f"The model server {model.url} cannot be reached ({type(error).__name__}).") from None


def _error_for(model: Model, status: int, text: str, retry_after: str | None) -> ThunhanError:
    # A server's words about a refused key can quote a part of it.
    said = (
        f"check the key in {model.key_env or 'the variable named by `key_env`'}"
        if status in (401, 403)
        else " ".join(text.split())[:300]
    )
    message = f"{model.url} answered {status} for {model.name}: {said}"
    if status in _AWAY:
        away = UnreachableError(message)
        with suppress(urllib3.exceptions.InvalidHeader):
            away.retry_after = min(urllib3.Retry().parse_retry_after(retry_after or ""), _MAX_RETRY_AFTER)
        return away
    if status == 413 or _TOO_LONG.search(text):
        return OversizedError(message)
    return ServerError(message) if status >= 500 else RejectedError(message)
