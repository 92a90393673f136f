"""What is happening now: the events of runs, and word of any process's changes to the database."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import TypeVar

from stellwerk.app import App
from stellwerk.base import events
from stellwerk.base.errors import StellwerkError
from stellwerk.desk.runs import follow_record
from stellwerk.engine.runs import Order
from stellwerk.store.faults import Fault

T = TypeVar("T")
WATCH_SECONDS = 0.15
FOLLOW_SECONDS = 0.03
_BACKLOG = 5000


class Stopping(StellwerkError):
    """The server takes no more work."""


class TooBusy(StellwerkError):
    """As many runs as are allowed are under way."""


@dataclass(frozen=True)
class Changed:
    """Something was committed to the database."""


@dataclass(frozen=True)
class Failed:
    """The server stops for a fault of its disk or database."""

    cause: str
    text: str


News = events.Event | Changed | Failed


class Live:
    def __init__(self, app: App) -> None:
        self._app = app
        self._loop = asyncio.get_running_loop()
        self._queues: set[asyncio.Queue[News | None]] = set()
        self._runs: dict[str, list[events.Event]] = {}  # that were heard to start, while they last
        self._watcher: asyncio.Task[None] | None = None
        self._closed = False
        self.progress: events.Progress | None = None

    def hear(self, event: events.Event) -> None:
        """Called on any thread."""
        if isinstance(event, events.RunStarted):
            self._runs[event.run] = []
        if isinstance(event, events.Progress):
            self.progress = event if event.done < event.total else None
        elif not isinstance(event, events.Notice):
            self._runs.get(event.run, []).append(event)
            if isinstance(event, events.RunEnded):
                self._runs.pop(event.run, None)
                self.progress = self.progress if self._runs else None
        if self._queues:
            self._loop.call_soon_threadsafe(self._publish, event)

    def words_under_way(self, run: str) -> str:
        """What the model has said in its present reply."""
        latest = takewhile(lambda event: isinstance(event, events.TextArrived), reversed(self._runs.get(run, [])[:]))
        return "".join(event.text for event in reversed(list(latest)) if isinstance(event, events.TextArrived))

    async def news(self) -> AsyncGenerator[News]:
        """Starts with a `Changed`, and ends with the server or at its fault.

        The database is watched only while someone listens.
        """
        self._queues.add(queue := asyncio.Queue[News | None]())
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
            await asyncio.sleep(0)
        try:
            yield Changed()
            while not (self._closed or self._app.scanner.fault) and (item := await queue.get()) is not None:
                yield item
            if fault := self._app.scanner.fault:
                yield Failed(fault.cause, str(fault))
        finally:
            self._queues.discard(queue)

    async def follow(self, run: str) -> AsyncIterator[events.Event]:
        """One run from its start to its end: word by word if its start was heard, else step by step."""
        if (happened := self._runs.get(run)) is None:
            async for event in follow_record(self._app, run, lambda: self._closed):
                yield event
            return
        shown = 0
        while not self._closed or shown < len(happened):
            for event in happened[shown:]:
                shown += 1
                yield event
                if isinstance(event, events.RunEnded):
                    return
            await asyncio.sleep(FOLLOW_SECONDS)

    async def start(self, order: Order) -> str:
        """Open a run and leave it to go on."""
        app = self._app
        if app.scanner.is_full:
            raise TooBusy("Too many runs are under way. Try again when one has ended.")

        async def begin() -> str:
            run = await app.db.write(lambda tx: app.runs.open(tx, order))
            app.scanner.adopt(app.runner.drive(run))
            return run.id

        return await self.see_through(begin)

    async def see_through(self, work: Callable[[], Awaitable[T]]) -> T:
        """Work that goes on if the client hangs up, and that a stopping server waits for."""
        if fault := self._app.scanner.fault:
            raise fault
        if self._app.scanner.stopping:
            raise Stopping("Stellwerk is stopping. Try again once it is up.")

        async def caught() -> T | StellwerkError:
            try:
                return await work()
            except StellwerkError as error:
                return error

        if isinstance(outcome := await asyncio.shield(self._app.scanner.adopt(caught())), StellwerkError):
            raise outcome
        return outcome

    async def close(self) -> None:
        self._closed = True
        for queue in self._queues:
            queue.put_nowait(None)
        self._queues.clear()
        if self._watcher is not None:
            await self._watcher

    def _publish(self, item: News) -> None:
        for queue in tuple(self._queues):
            if queue.qsize() >= _BACKLOG:  # a client that does not read is let go, and can connect anew
                self._queues.discard(queue)
            queue.put_nowait(item if queue in self._queues else None)

    async def _watch(self) -> None:
        with suppress(Fault), self._app.db.watching() as version:
            seen = version()
            while self._queues:
                await asyncio.sleep(WATCH_SECONDS)
                if seen != (seen := version()) or self._app.scanner.fault:
                    self._publish(Changed())
