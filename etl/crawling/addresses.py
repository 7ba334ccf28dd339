"""Keeps requests to declared hosts at public addresses. The address that is checked is the one that is dialled."""

import asyncio
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address

from scrapy import Request
from scrapy.resolver import CachingThreadedResolver
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet import defer
from twisted.internet.error import DNSLookupError

from .rules import Access, Skipped, host_of

_resolved: dict[str, str] = {}


def is_public(address: str) -> bool:
    return IPv4Address(address).is_global and not IPv4Address(address).is_multicast


class CheckedResolver(CachingThreadedResolver):
    """Asks no name server, whose second answer could differ from the one that was checked."""

    def getHostByName(self, name: str, timeout: Sequence[int] = ()) -> "defer.Deferred[str]":
        return defer.succeed(_resolved[name]) if name in _resolved else defer.fail(DNSLookupError(name))


class AddressGuard:
    async def process_request(self, request: Request) -> None:
        access: Access = request.meta["access"]
        if host_of(request.url) in access.barred_hosts or any(text in request.url for text in access.skip):
            raise Skipped("skipped", request.url)
        if not access.declares(request.url):
            raise Skipped("undeclared_host", request.url)
        if (name := urlparse_cached(request).hostname or "") not in _resolved:
            try:
                found = await asyncio.get_running_loop().getaddrinfo(name, None, family=socket.AF_INET)
            except (OSError, UnicodeError) as error:
                raise Skipped("unreachable", request.url, "its name has no IPv4 address") from error
            _resolved.setdefault(name, str(found[0][4][0]))
        if not access.allow_private_address and not is_public(_resolved[name]):
            raise Skipped("private_address", request.url)
