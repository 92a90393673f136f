"""An HTTP client for hundreds of requests at once."""

import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import httpx2

WIDTH = 8  # requests at once in one pool
KEEP_SECONDS = 5  # as long as httpcore keeps an idle connection


class WideClient(httpx2.AsyncClient):
    """httpcore looks at every connection of a pool, twice for each request. So this has many small pools.

    Passing a transport to the client instead would switch off the proxies that the environment names.
    """

    def _init_transport(self, *args: Any, **options: Any) -> httpx2.AsyncBaseTransport:
        return options.get("transport") or _Lanes(partial(super()._init_transport, *args, **options))


@dataclass
class _Lane:
    pool: httpx2.AsyncBaseTransport
    busy: int = 0
    left_at: float = 0

    def leave(self) -> None:
        self.busy, self.left_at = self.busy - 1, time.monotonic()


class _Lanes(httpx2.AsyncBaseTransport):
    def __init__(self, make: Callable[[], httpx2.AsyncBaseTransport]) -> None:
        self._make = make
        self._lanes = [_Lane(make())]

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        lanes = self._lanes
        while len(lanes) > 1 and not lanes[-1].busy and time.monotonic() - lanes[-1].left_at > KEEP_SECONDS:
            await lanes.pop().pool.aclose()
        if (lane := next((each for each in lanes if each.busy < WIDTH), None)) is None:
            lanes.append(lane := _Lane(self._make()))
        lane.busy += 1
        try:
            response = await lane.pool.handle_async_request(request)
        except BaseException:
            lane.leave()
            raise
        response.stream = _Body(response.stream, lane)
        return response

    async def aclose(self) -> None:
        for lane in tuple(self._lanes):
            await lane.pool.aclose()


class _Body(httpx2.AsyncByteStream):
    def __init__(self, stream: Any, lane: _Lane) -> None:
        self._stream: httpx2.AsyncByteStream = stream
        self._lane: _Lane | None = lane

    def __aiter__(self) -> AsyncIterator[bytes]:
        return aiter(self._stream)

    async def aclose(self) -> None:
        if self._lane:  # a close that failed is tried again
            self._lane.leave()
            self._lane = None
        await self._stream.aclose()
