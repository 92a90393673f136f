"""This process's connections. They live on a loop of their own, because a command may start and end several."""

import asyncio
import threading
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import Effect, ToolError
from stellwerk.features.mcp import catalogue
from stellwerk.features.mcp.catalogue import Definition, Listing
from stellwerk.features.mcp.connection import Connection
from stellwerk.features.mcp.settings import Server
from stellwerk.features.mcp.transports import Address

T = TypeVar("T")

_IDLE_SECONDS = 15 * 60
_CLOSING_SECONDS = 8


class Pool:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._current: dict[str, Connection] = {}
        self._open: dict[Connection, asyncio.TimerHandle | None] = {}  # with what closes each when it is idle
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="mcp", daemon=True)
        self._thread.start()
        instance.closing.callback(self._close)

    async def list_tools(self, name: str, server: Server) -> Listing:
        async def work() -> Listing:
            async with self._reached(name, server) as (_, listed):
                return listed

        return await self._there(work())

    async def call(
        self, name: str, server: Server, tool: str, expected: Definition, effect: Effect, arguments: dict[str, Any]
    ) -> str:
        """The gate decided on the tool as it was `expected`. If that has changed since, nothing is sent."""

        async def work() -> str:
            async with self._reached(name, server) as (connection, listed):
                await asyncio.to_thread(catalogue.take_in, self._instance, name, listed)
                if not catalogue.same(listed.get(tool), expected):
                    raise ToolError(f"The MCP server {name} has just changed or removed this tool. Nothing ran.")
                return await connection.call(tool, arguments, effect, server.timeout.total_seconds())

        return await self._there(work())

    async def _there(self, work: Coroutine[Any, Any, T]) -> T:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    @asynccontextmanager
    async def _reached(self, name: str, server: Server) -> AsyncIterator[tuple[Connection, Listing]]:
        """A connection that has just listed its tools. So a server that died while idle costs no call its certainty."""
        address = Address.of(self._instance, name, server)
        while True:
            connection = self._take(address)
            proven = connection.proven
            try:
                try:
                    listed = await connection.list_tools(
                        server.timeout.total_seconds() if proven else server.seconds_to_start
                    )
                except ToolError:
                    if proven:
                        continue
                    raise
                yield connection, listed
                return
            finally:
                connection.users -= 1
                self._settle(connection)

    def _take(self, address: Address) -> Connection:
        connection = self._current.get(address.name)
        if connection is None or connection.broken or connection.address != address:
            if connection is not None:
                connection.broken = True
                self._settle(connection)
            connection = self._current[address.name] = fresh = Connection(self._instance, address)
            self._open[fresh] = None
            fresh.task.add_done_callback(lambda _: self._open.pop(fresh))
        if timer := self._open.get(connection):
            timer.cancel()
        connection.users += 1
        return connection

    def _settle(self, connection: Connection) -> None:
        """A broken connection takes no new calls, but those under way may finish."""
        if connection.users == 0 and connection.broken:
            connection.close()
        elif connection.users == 0 and connection in self._open:
            self._open[connection] = self._loop.call_later(_IDLE_SECONDS, connection.close)

    def _close(self) -> None:
        async def close_all() -> None:
            for connection in self._open:
                connection.close()
            if tasks := [connection.task for connection in self._open]:
                await asyncio.wait(tasks, timeout=_CLOSING_SECONDS)

        asyncio.run_coroutine_threadsafe(close_all(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
