"""What the layers above see of the database, be it SQLite or PostgreSQL. Safe with several processes at once."""

import asyncio
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Text, func

from stellwerk.store.faults import Fault, Unreachable
from stellwerk.store.faults import StoreError as StoreError
from stellwerk.store.shapes import on_postgres

if TYPE_CHECKING:
    from stellwerk.store.postgres.leases import Lease

T = TypeVar("T")
Step = Callable[[], object]

BUSY_SECONDS = 120
_MOST_TOGETHER = 16  # writes in one commit. More would keep other writers waiting


def contains(text: ColumnElement[Any], words: str) -> ColumnElement[bool]:
    """In any letter case. The database's own `lower` is much quicker, but knows only ASCII."""
    lower = func.lower if words.isascii() else func.unicode_lower
    return lower(text, type_=Text).contains(words.lower(), autoescape=True)


def renew_statistics(tx: Connection, table: str) -> None:
    """For a table that grows within one transaction. PostgreSQL would go on choosing indexes as if it were empty."""
    if on_postgres(tx):
        tx.exec_driver_sql(f"ANALYZE (SKIP_LOCKED) {table}")


class Database(ABC):
    """After a `Fault` it takes no more writes, so nothing that would have to be recorded first can happen."""

    shared = False  # with other machines

    def __init__(self) -> None:
        self.fault: Fault | None = None
        self.on_fault: list[Callable[[], object]] = []  # called on any thread
        self._failing = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: deque[tuple[Callable[[Connection], Any], Future[Any]]] = deque()

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Connection]:
        """A write transaction. Only one is open at a time across all processes, and it is on disk when it ends."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """A consistent view that blocks no writer."""

    @abstractmethod
    def watching(self) -> AbstractContextManager[Callable[[], int]]:
        """Gives a cheap function whose value changes whenever anyone, in any process, commits a change."""

    @abstractmethod
    def checkpoint(self) -> None:
        """Get rid of the copies that may be left of what was just erased."""

    @abstractmethod
    def copy_to(self, path: Path, meanwhile: Step | None = None, pulse: Step = bool) -> None:
        """A SQLite file of the database as it is while `meanwhile` runs. Writers wait for that, but not for the copy.

        `pulse` is called now and then, and may raise to stop it.
        """

    @abstractmethod
    def damage(self, give_up: Callable[[], bool] = bool) -> str | None:
        """What a check of the whole database finds, which is also the `fault` from then on."""

    @abstractmethod
    def size(self) -> int:
        """In bytes."""

    @abstractmethod
    def _explaining(self, *, writes: bool = False) -> AbstractContextManager[None]:
        """Turns the driver's errors into a `StoreError`."""

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Do all of `work` or none, off the event loop. It is on disk when this returns.

        Writes that wait together share a commit, so `work` must never commit. One that fails is taken back by itself.
        """
        outcome = Future[T]()
        self._waiting.append((work, outcome))
        self._thread.submit(self._commit_waiting)
        return await asyncio.wrap_future(outcome)

    def _commit_waiting(self) -> None:
        taken = (self._waiting.popleft() for _ in range(min(len(self._waiting), _MOST_TOGETHER)))
        if not (group := [(work, outcome) for work, outcome in taken if outcome.set_running_or_notify_cancel()]):
            return
        answers: list[Callable[[], None]]
        try:
            with self.transaction() as tx:
                if len(group) == 1:
                    answers = [partial(outcome.set_result, work(tx)) for work, outcome in group]
                else:
                    answers = [self._apart(tx, work, outcome) for work, outcome in group]
        except BaseException as error:  # noqa: BLE001 - raised in each who waits
            answers = [partial(outcome.set_exception, error) for _, outcome in group]
        for answer in answers:
            answer()

    def _apart(self, tx: Connection, work: Callable[[Connection], T], outcome: Future[T]) -> Callable[[], None]:
        """An error that has ended the whole transaction has taken the savepoint with it, and so fails the group."""
        driver: Any = tx.connection.driver_connection
        driver.execute("SAVEPOINT apart")
        try:
            with self._explaining(writes=True):
                result = work(tx)
                driver.execute("RELEASE apart")
        except Exception as error:  # noqa: BLE001 - raised in the one who waits
            driver.execute("ROLLBACK TO apart")
            driver.execute("RELEASE apart")
            return partial(outcome.set_exception, error)
        return partial(outcome.set_result, result)

    async def write_surely(self, work: Callable[[Connection], T]) -> T:
        """For the end of what is under way, which nobody else would record. It is tried until the server is back."""
        while True:
            try:
                return await self.write(work)
            except Unreachable:  # nothing of it was stored
                await asyncio.sleep(0.5)

    def join(self, name: str, folder: Path, has_ended: Callable[[str], bool]) -> "Lease | None":
        """Be known to other machines, if there can be any, until the database is closed."""
        return None

    async def read(self, work: Callable[[Connection], T]) -> T:
        def look() -> T:
            with self.reading() as connection:
                return work(connection)

        return await asyncio.to_thread(look)

    def hearing(self, topic: str, hear: Callable[[str | None], object]) -> AbstractContextManager[None]:
        """What processes say to each other through a shared database. See `postgres/listening.py`."""
        return nullcontext()

    def fail(self, fault: Fault) -> Fault:
        """Write nothing from now on. Gives the first fault, of which later ones are mostly a consequence."""
        with self._failing:
            is_first, self.fault = self.fault is None, self.fault or fault
        for listener in tuple(self.on_fault) if is_first else ():
            listener()
        return self.fault

    def check(self) -> None:
        """Raise what speaks against beginning new work."""
        self._require_writable()

    def _require_writable(self) -> None:
        if self.fault:
            raise self.fault.with_traceback(None)

    def close(self) -> None:
        self._thread.shutdown()
