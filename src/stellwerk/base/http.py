"""The one place that makes HTTP clients."""

import asyncio
import ipaddress
import socket
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass

import httpx2

from stellwerk.base.errors import StellwerkError, describe
from stellwerk.base.text import spell_size

Resolver = Callable[[str, int], Awaitable[list[str]]]

MAX_BODY_BYTES = 20_000_000
MAX_REDIRECTS = 5
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class FetchError(StellwerkError):
    """A request was refused here, or failed on the way."""


@dataclass(frozen=True)
class Fetched:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes


async def system_resolver(host: str, port: int) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        carried = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 or int(ip) >> 32 == 0 else None
        ip = ip.ipv4_mapped or ip.sixtofour or carried or ip
    return ip.is_global and not ip.is_multicast


class Http:
    def __init__(
        self, resolver: Resolver = system_resolver, transport: httpx2.AsyncBaseTransport | None = None
    ) -> None:
        self._resolver = resolver
        self._transport = transport
        self._configured: httpx2.AsyncClient | None = None

    def configured(self) -> httpx2.AsyncClient:
        """The pooled client for addresses that the owner wrote into the settings. It follows no redirect."""
        if self._configured is None:
            limits = httpx2.Limits(max_connections=None, max_keepalive_connections=100)
            timeout = httpx2.Timeout(600, connect=10)
            self._configured = httpx2.AsyncClient(limits=limits, timeout=timeout, transport=self._transport)
        return self._configured

    def dedicated(
        self, headers: Mapping[str, str] | None = None, auth: httpx2.Auth | None = None
    ) -> httpx2.AsyncClient:
        """A client with the credentials of one configured server. It follows no redirect. The caller closes it."""
        timeout = httpx2.Timeout(None, connect=10)
        return httpx2.AsyncClient(headers=headers, auth=auth, timeout=timeout, transport=self._transport)

    async def fetch(
        self,
        url: str,
        *,
        private_hosts: Collection[str] = (),
        headers: Mapping[str, str] | None = None,
        max_bytes: int = MAX_BODY_BYTES,
        seconds: float = 30,
    ) -> Fetched:
        """GET any address. Each hop connects to an address that was checked, and `headers` stay with their origin."""
        try:
            async with asyncio.timeout(seconds):
                first = target = httpx2.URL(url)
                for _ in range(MAX_REDIRECTS + 1):
                    same_origin = (target.scheme, target.netloc) == (first.scheme, first.netloc)
                    fetched = await self._hop(target, private_hosts, (same_origin and headers) or {}, max_bytes)
                    if fetched.status not in (301, 302, 303, 307, 308) or "location" not in fetched.headers:
                        return fetched
                    target = target.join(fetched.headers["location"])
        except TimeoutError:
            raise FetchError(f"{url} did not answer within {seconds:g} seconds.") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
            raise FetchError(f"{url} could not be fetched: {describe(error)}") from error
        raise FetchError(f"{url} redirects more than {MAX_REDIRECTS} times.")

    async def _hop(
        self, url: httpx2.URL, private_hosts: Collection[str], headers: Mapping[str, str], max_bytes: int
    ) -> Fetched:
        if url.scheme not in ("http", "https") or not url.host:
            raise FetchError(f"{url} is not an http or https address.")
        host = url.raw_host.decode()
        addresses = await self._resolver(host, url.port or (443 if url.scheme == "https" else 80))
        allowed = {name.lower() for name in private_hosts}
        if host not in allowed and not all(is_public(address) or address in allowed for address in addresses):
            raise FetchError(f"{host} is a private address. To allow it, name it in the agent's private_hosts.")
        async with httpx2.AsyncClient(transport=self._transport or httpx2.AsyncHTTPTransport(), timeout=None) as client:
            for address in addresses:
                request = client.build_request(
                    "GET",
                    url.copy_with(host=address),
                    headers={**headers, "Host": url.netloc.decode()},
                    extensions={"sni_hostname": host},
                )
                try:
                    response = await client.send(request, stream=True)
                except httpx2.ConnectError:
                    if address == addresses[-1]:
                        raise
                else:
                    break
            body = bytearray()
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > max_bytes:
                    raise FetchError(f"{url} is larger than the limit of {spell_size(max_bytes)}.")
            return Fetched(str(url), response.status_code, response.headers, bytes(body))

    async def close(self) -> None:
        if self._configured is not None:
            await self._configured.aclose()
