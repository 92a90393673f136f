"""The events of runs in other processes. Each run that is heard to start is also heard to end, and once."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, select

from stellwerk.base import events
from stellwerk.base.errors import StellwerkError
from stellwerk.board.cluster.relay import Relay
from stellwerk.brakes.instance import Instance
from stellwerk.store.tables import runs

CHECK_SECONDS = 2
_REMEMBERED = 1000


class Afar:
    def __init__(self, instance: Instance, listener: events.Listener) -> None:
        self._instance = instance
        self._listener = listener
        self._open: set[str] = set()
        self._made_up = deque[str](maxlen=_REMEMBERED)  # a paused worker may still tell of these

    @contextmanager
    def listening(self) -> Iterator[None]:
        loop, checking = asyncio.get_running_loop(), asyncio.create_task(self._end_the_silent())

        def pass_on(event: events.Event) -> None:
            loop.call_soon_threadsafe(self._hear, event)

        try:
            with self._instance.shared(Relay).hearing(pass_on):
                yield
        finally:
            checking.cancel()

    def _hear(self, event: events.Event) -> None:
        if getattr(event, "run", None) in self._made_up:
            return
        if isinstance(event, events.RunStarted):
            self._open.add(event.run)
        elif isinstance(event, events.RunEnded):
            self._open.discard(event.run)
        self._listener(event)

    async def _end_the_silent(self) -> None:
        """A dead worker tells of no end, and an outage can swallow one. A live one gets a round to tell its own."""
        ended: list[events.RunEnded] = []
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            for event in ended:
                if event.run in self._open:
                    self._hear(event)
                    self._made_up.append(event.run)
            with suppress(StellwerkError):
                ended = await self._instance.db.read(self._ended) if self._open else []

    def _ended(self, connection: Connection) -> list[events.RunEnded]:
        told = select(runs.c.id, runs.c.task, runs.c.status, runs.c.reason, runs.c.detail)
        rows = connection.execute(told.where(runs.c.id.in_(list(self._open)), runs.c.status != "running"))
        return [events.RunEnded(row.id, row.task, row.status, row.reason, row.detail or "") for row in rows]
