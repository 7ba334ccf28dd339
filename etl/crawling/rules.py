"""Where a crawl may go, and how far."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from pydantic import Field

from etl.core.plugins import Options

_DOWNLOADS_OF = {"drive.google.com": "drive.usercontent.google.com"}


class Limits(Options):
    """The bounds of one crawl of one site, and how the crawler names itself."""

    contact: str = Field("", pattern=r"^[ -~]{0,120}$")
    """Your address or e-mail, sent in the User-Agent so that a site's owner can reach you."""
    max_megabytes: float = Field(50, gt=0)
    """Of one reply, unpacked, and of all the pictures of one paper."""
    max_requests: int = Field(600, ge=1)
    """For each source."""
    max_depth: int = Field(6, ge=0)
    """Links followed from a starting page. The next page of a list does not count."""
    max_minutes: float = Field(30, gt=0)
    """For each source."""
    timeout_seconds: float = Field(60, gt=0)
    """For one reply, to its last byte. robots.txt gets 15 at most."""
    max_wait_seconds: float = Field(300, ge=0)
    """A host that asks for a longer pause is left until a later run."""


def host_of(url: str) -> str:
    """With its port, if that is not the usual one. `www.` makes no other host."""
    parts = urlsplit(url)
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    return (parts.hostname or "").removeprefix("www.").rstrip(".") + port


@dataclass(frozen=True)
class Access:
    """What a source's declaration allows."""

    hosts: frozenset[str]
    file_hosts: tuple[str, ...] = ()
    barred_hosts: frozenset[str] = frozenset()
    skip: tuple[str, ...] = ()
    delay_seconds: float = 2
    allow_private_address: bool = False

    def declares(self, url: str) -> bool:
        host, patterns = host_of(url), [pattern.lower().removeprefix("www.") for pattern in self.file_hosts]
        patterns += [_DOWNLOADS_OF[pattern] for pattern in patterns if pattern in _DOWNLOADS_OF]
        listed = any(fnmatchcase(name, pattern) for pattern in patterns for name in (host, host.partition(":")[0]))
        return host in self.hosts or listed


class Skipped(Exception):
    """Why an address gave nothing. `reason` names a counter of the run."""

    def __init__(self, reason: str, url: str, detail: str = "") -> None:
        super().__init__(reason, url, detail)
        self.reason, self.url, self.detail = reason, url, detail

    def __str__(self) -> str:
        return f"{self.url}: {REASONS[self.reason]}" + (f" ({self.detail})" if self.detail else "")


REASONS = {
    "undeclared_host": "its host is not declared in sources.yaml",
    "skipped": "the source's `skip` or a blocked source rules it out",
    "private_address": "it is not a public address, and the source does not have `allow_private_address`",
    "robots_disallowed": "robots.txt disallows it",
    "robots_unavailable": "robots.txt could not be read, so nothing is fetched from this host",
    "asked_to_wait": "the host asks for a long pause",
    "bad_certificate": "its certificate is not valid",
    "too_large": "the reply is too large",
    "timeout": "the reply took too long",
    "unreachable": "it cannot be reached",
    "gone": "it is gone",
    "http_error": "the server refused or failed",
    "limit_reached": "the crawl reached a limit",
    "unreadable": "it is no file that can be read",
}
