"""What the layers above see of the database, be it SQLite or PostgreSQL. Safe with several processes at once."""

import asyncio
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Text, func

from stellwerk.store.faults import Fault
from stellwerk.store.faults import StoreError as StoreError

T = TypeVar("T")

BUSY_SECONDS = 120


def contains(text: ColumnElement[Any], words: str) -> ColumnElement[bool]:
    """In any letter case. The database's own `lower` is much quicker, but knows only ASCII."""
    lower = func.lower if words.isascii() else func.unicode_lower
    return lower(text, type_=Text).contains(words.lower(), autoescape=True)


class Database(ABC):
    """After a `Fault` it takes no more writes, so nothing that would have to be recorded first can happen."""

    shared = False  # with other machines

    def __init__(self) -> None:
        self.fault: Fault | None = None
        self.on_fault: list[Callable[[], object]] = []  # called on any thread
        self._failing = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "database")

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
    def copy_to(self, path: Path) -> None:
        """A consistent copy as a SQLite file, taken while others go on writing."""

    @abstractmethod
    def damage(self, give_up: Callable[[], bool] = bool) -> str | None:
        """What a check of the whole database finds, which is also the `fault` from then on."""

    @abstractmethod
    def size(self) -> int:
        """In bytes."""

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Do `work` in one transaction, off the event loop."""

        def transact() -> T:
            with self.transaction() as tx:
                return work(tx)

        return await asyncio.get_running_loop().run_in_executor(self._thread, transact)

    async def read(self, work: Callable[[Connection], T]) -> T:
        def look() -> T:
            with self.reading() as connection:
                return work(connection)

        return await asyncio.to_thread(look)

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
