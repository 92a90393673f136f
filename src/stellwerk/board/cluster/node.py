"""The scanner as each `up` and `worker` runs it on PostgreSQL. One of them scans, and all take runs from the queue."""

import asyncio
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row

from stellwerk.base.crashes import crashed
from stellwerk.base.errors import StellwerkError, describe
from stellwerk.base.events import Notice
from stellwerk.board.cluster import handover, roster
from stellwerk.board.cluster.roster import workers
from stellwerk.board.dispatch import Only, Scan, Work
from stellwerk.board.scanner import SWEEP_SECONDS, WAKE, Scanner
from stellwerk.engine.runs import Ending, Runs
from stellwerk.store.postgres import queue
from stellwerk.store.postgres.leases import DIED
from stellwerk.store.postgres.listening import say

LOOK_SECONDS = 2  # between two looks at the others
_ROSTER = "roster"  # the topic under which one that comes or goes tells them


class Node(Scanner):
    def __init__(self, *parts: Any, concurrency: int | None, observe: Callable[[], None]) -> None:
        """Without `concurrency` it follows max_parallel_runs. `observe` has logs and traces follow the settings."""
        super().__init__(*parts)
        self._concurrency = concurrency
        self._observe = observe
        self._name = self._instance.presence.announce()
        self._mine = workers.c.process == self._name
        self._lock = self._instance.presence.lock("scanner")
        self._scans = False
        self._told: dict[str, Any] = {}  # what the roster has of this process
        self._settings = self._instance.settings
        self._taken: set[asyncio.Task[object]] = set()
        self._unended: set[str] = set()  # runs whose end the database did not take
        self._offered, self._stirred = asyncio.Event(), asyncio.Event()
        self._leaving = False
        self._beside: list[asyncio.Task[None]] = []

    @property
    def places(self) -> int:
        return super().places if self._concurrency is None else self._concurrency

    async def arrive(self, url: str | None) -> None:
        await self._instance.db.write(partial(self._enlist, url=url))
        await self._look()

    def _enlist(self, tx: Connection, url: str | None) -> None:
        queue.install(tx)
        about = {"host": socket.gethostname(), "pid": os.getpid(), "since": self._instance.clock()}
        tx.execute(workers.insert().values(process=self._name, url=url, concurrency=self.places, **about))
        say(tx, _ROSTER)

    async def serve(self) -> None:
        self._beside = [asyncio.create_task(each()) for each in (self._keep_looking, self._keep_taking)]
        await super().serve()

    async def _scan(self, sweep: bool, now: datetime) -> float | None:
        if self._scans:
            return await super()._scan(sweep, now)
        self._changed.clear()
        await asyncio.to_thread(self._observe)
        return None

    def _note_sweep(self, at: datetime) -> None:
        if not self._scans:
            return
        instance = self._instance
        with instance.db.transaction() as tx:
            if any(row.concurrency for row in roster.split(instance, tx)[0]):
                instance.alerts.resolve(tx, "scan", "no worker")
            elif at - self._awake_since >= timedelta(seconds=SWEEP_SECONDS):
                text = "No process takes runs, so all that is due waits. Start one with: stellwerk worker"
                instance.alerts.report(tx, "scan", "no worker", text, lasting=True)
        super()._note_sweep(at)

    async def _next_scan(self, horizon: datetime | None, only: Only | None) -> Scan:
        room = await self._instance.db.read(handover.room)
        return Scan(room, self._awake_since, self._swept_at, enqueue=partial(handover.enqueue, self._instance))

    def _is_called(self) -> None:
        if self._scans:
            super()._is_called()

    async def _keep_looking(self) -> None:
        stir, db = self._on_the_loop(self._stirred.set), self._instance.db
        with db.hearing(DIED, stir), db.hearing(_ROSTER, stir):
            while not self._leaving:
                self._stirred.clear()
                try:
                    await self._look()
                except Exception as error:  # noqa: BLE001 - a worker's edge: the next look may succeed
                    crashed("scan", error)
                    if not self._scans:
                        self._pulse.failures, self._pulse.fault = self._pulse.failures + 1, describe(error)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stirred.wait(), LOOK_SECONDS)

    async def _look(self) -> None:
        """This is also the safety net for a NOTIFY that was missed."""
        instance, db = self._instance, self._instance.db
        settings, self._settings = self._settings, await asyncio.to_thread(lambda: instance.settings)
        barred = await asyncio.to_thread(self._barring)
        if barred or settings is not self._settings:
            self._wake.set()
        alive, dead = await db.read(partial(roster.split, instance))
        self._follow(alive)
        takes_over = not (self._scans or self._stopping) and await asyncio.to_thread(self._lock.acquire, 0)
        if takes_over:
            self._scans = True
            if any(row.process != self._name for row in (*alive, *dead)):
                instance.events.emit(Notice("This process scans from now on."))
        if takes_over or (self._scans and dead):
            self._sweep_at = 0
            self._wake.set()
        told = {"concurrency": self.places, "pulse": self._pulse.stored() if self._scans else None}
        if told != self._told:
            await db.write(partial(self._tell, told=told))
            self._told = told
        for id in tuple(self._unended):
            ending = Ending("failed", "error", "The database could not be reached when the run ended.")
            await db.write(partial(instance.part(Runs).end, id=id, ending=ending))
            self._unended.discard(id)
        self._offered.set()

    def _follow(self, alive: list[Row[Any]]) -> None:
        """A slot that is late under one scanner is not missed under the next, so `awake_since` is inherited."""
        self.console = next(
            (row.url for row in sorted(alive, key=lambda row: row.process != self._name) if row.url), None
        )
        self._pulse.serves = self.console is not None
        for row in alive:
            if row.pulse and not self._scans:
                self._pulse.restore(row.pulse)
                self._awake_since = self._pulse.awake_since or self._awake_since

    def _tell(self, tx: Connection, told: dict[str, Any]) -> None:
        tx.execute(workers.update().where(self._mine).values(told))
        if told["concurrency"] != self._told.get("concurrency"):
            say(tx, WAKE)

    async def _keep_taking(self) -> None:
        instance, db = self._instance, self._instance.db
        with db.hearing(queue.DEFERRED, self._on_the_loop(self._offered.set)):
            while not self._leaving:
                self._offered.clear()
                try:
                    room = 0 if self._stopping else self.places - len(self._taken)
                    if room > 0 and await db.read(partial(queue.count, waiting=True)) > 0:
                        self._start_taken(await db.write(partial(handover.take, instance, most=room)))
                except Exception as error:  # noqa: BLE001 - a worker's edge: nothing was taken, and the next look retries
                    crashed("worker", error)
                    instance.events.emit(Notice(f"No run could be taken from the queue: {describe(error)}"))
                await self._offered.wait()

    def _start_taken(self, taken: list[Work]) -> None:
        for work in taken:
            self._taken.add(task := self._start(work))
            task.add_done_callback(partial(self._finished, work.run.id))

    def _finished(self, run: str, task: asyncio.Task[object]) -> None:
        self._taken.discard(task)
        if task.cancelled() or task.exception():
            self._unended.add(run)
        self._offered.set()

    async def _drain(self) -> None:
        """Another process scans while this one finishes its runs."""
        self._leaving = True
        self._stirred.set()
        self._offered.set()
        await asyncio.gather(*self._beside)
        self._scans = False
        with suppress(StellwerkError):
            await asyncio.to_thread(self._lock.release)
        with suppress(StellwerkError):
            self._start_taken(await self._instance.db.write(self._withdraw))
        await super()._drain()
        with suppress(StellwerkError):  # else the others find it dead
            await self._instance.db.write(lambda tx: tx.execute(workers.delete().where(self._mine)))

    def _withdraw(self, tx: Connection) -> list[Work]:
        """The last one that takes runs does those that are queued."""
        tx.execute(workers.update().where(self._mine).values(concurrency=None, pulse=None))
        say(tx, _ROSTER)
        staying = [row.concurrency for row in roster.split(self._instance, tx)[0] if row.concurrency is not None]
        self.is_last = not staying
        return handover.take(self._instance, tx, queue.count(tx)) if self.places and not any(staying) else []
