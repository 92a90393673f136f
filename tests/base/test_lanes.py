"""Many requests at once, against a server on loopback."""

import asyncio

import httpx2
import pytest

from stellwerk.base import lanes
from stellwerk.base.http import Http

MANY = 2 * lanes.WIDTH + 1


def test_a_burst_is_served_at_once_over_reused_connections_that_are_closed_afterwards(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(lanes, "KEEP_SECONDS", 600)
    pools, init = [], httpx2.AsyncHTTPTransport.__init__

    def lasting(self, **options):
        init(self, **options | {"limits": httpx2.Limits(keepalive_expiry=600)})
        pools.append(self)

    monkeypatch.setattr(httpx2.AsyncHTTPTransport, "__init__", lasting)

    async def main():
        opened, closed, together = [], asyncio.Semaphore(0), asyncio.Barrier(MANY)

        async def answer(reader, writer):
            opened.append(writer)
            while (head := await reader.read(4096)) and b"/drop" not in head:
                if b"/together" in head:
                    await together.wait()
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok")
            writer.close()
            closed.release()

        async with asyncio.timeout(60), await asyncio.start_server(answer, "127.0.0.1", 0) as server:
            url, client = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", (http := Http()).configured()
            for _ in range(lanes.WIDTH):
                with pytest.raises(httpx2.TransportError):
                    await client.get(f"{url}/drop")
                await closed.acquire()
            opened.clear()
            for _ in range(2):
                replies = await asyncio.gather(*(client.get(f"{url}/together") for _ in range(MANY)))
                assert [reply.text for reply in replies] == ["ok"] * MANY
            assert (len(opened), len(pools)) == (MANY, 3)
            monkeypatch.setattr(lanes, "KEEP_SECONDS", -1)
            await client.get(url)
            for _ in range(MANY - lanes.WIDTH):
                await closed.acquire()
            await http.close()

    asyncio.run(main())
