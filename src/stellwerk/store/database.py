"""The database connection. Safe with several processes at once."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, ColumnElement, Connection, Engine, Text, create_engine, event, func
from sqlalchemy.exc import DatabaseError

from stellwerk.base.errors import StellwerkError
from stellwerk.store import migrations

T = TypeVar("T")

BUSY_SECONDS = 120


class StoreError(StellwerkError):
    """The database cannot be used: the disk is full, the file is damaged, or it stayed locked."""


def connect(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA secure_delete=ON")
        connection.create_function("unicode_lower", 1, lambda text: text and text.lower(), deterministic=True)

    return engine


def contains(text: ColumnElement[Any], words: str) -> ColumnElement[bool]:
    """In any letter case. SQLite's own `lower` is much quicker, but knows only ASCII."""
    lower = func.lower if words.isascii() else func.unicode_lower
    return lower(text, type_=Text).contains(words.lower(), autoescape=True)


class Database:
    def __init__(self, path: Path) -> None:
        """Open the file, creating or migrating it as needed."""
        self._path = path
        self._engine = connect(path)
        self._thread = ThreadPoolExecutor(1, "database")
        with self.reading() as connection:
            current = migrations.is_current(connection, path)
        if not current:
            from filelock import FileLock

            with FileLock(path.with_suffix(".lock")):
                with self._begin("PRAGMA journal_mode=WAL"):
                    pass
                with self.transaction() as tx:
                    migrations.upgrade(tx)

    def transaction(self) -> AbstractContextManager[Connection]:
        """A write transaction. Only one is open at a time across all processes, and it is on disk when it ends."""
        return self._begin("BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[Connection]:
        """A consistent view that blocks no writer."""
        return self._begin("BEGIN")

    @contextmanager
    def _begin(self, statement: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.connection.cursor().execute(statement)
                yield connection
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise StoreError(f"The database {self._path} cannot be used: {getattr(error, 'orig', error)}.") from error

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

    @contextmanager
    def watching(self) -> Iterator[Callable[[], int]]:
        """Gives a cheap function whose value changes whenever anyone, in any process, commits a change."""
        with self._engine.connect() as connection:
            yield lambda: connection.connection.cursor().execute("PRAGMA data_version").fetchone()[0]

    def checkpoint(self) -> None:
        """Empty the write-ahead log, which may still hold what was just erased."""
        with self._begin("PRAGMA wal_checkpoint(TRUNCATE)"):
            pass

    def copy_to(self, path: Path) -> None:
        """A consistent copy, taken while others go on writing."""
        path.parent.mkdir(exist_ok=True)
        with self._begin("SELECT 1") as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

    def damage(self) -> str | None:
        with self.reading() as connection:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
        return None if verdict == "ok" else str(verdict)

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()
