"""The database's copy: taking it, and checking it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DatabaseError

from stellwerk.base.errors import StellwerkError
from stellwerk.brakes import audit
from stellwerk.features.backup.manifest import Contents
from stellwerk.store import migrations
from stellwerk.store.database import BUSY_SECONDS

T = TypeVar("T")
_STEPS = 10_000  # of SQLite's machine, between two signs of life


class Damaged(StellwerkError):
    """The message is a part of a sentence."""


@contextmanager
def _connected(path: Path, options: str, pulse: Callable[[], None]) -> Iterator[sqlite3.Connection]:
    """Whatever `pulse` raises ends a long statement, and is raised here."""
    raised: list[BaseException] = []

    def beat() -> int:
        try:
            pulse()
        except BaseException as error:  # noqa: BLE001 - SQLite would swallow it
            raised.append(error)
        return len(raised)

    address = f"{path.absolute().as_uri()}?{options}"
    with closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
        connection.set_progress_handler(beat, _STEPS)
        try:
            yield connection
        finally:
            if raised:
                raise raised[0]


def snapshot(source: Path, target: Path, meanwhile: Callable[[], T], pulse: Callable[[], None]) -> T:
    """Copy the database as it is while `meanwhile` runs. Writers wait for that, but not for the copy.

    VACUUM cannot be part of a transaction. It has fixed its view by the time that it creates the first table.
    """
    with _connected(source, "mode=rw", lambda: None) as lock, _connected(source, "mode=rw", pulse) as reader:

        def let_writers_on(action: int, *_: object) -> int:
            if action == sqlite3.SQLITE_CREATE_TABLE:
                lock.rollback()
            return sqlite3.SQLITE_OK

        lock.execute("BEGIN IMMEDIATE")
        result = meanwhile()
        reader.set_authorizer(let_writers_on)
        reader.execute("VACUUM INTO ?", (str(target),))
    with _connected(target, "mode=rw", pulse) as copy:
        copy.execute("PRAGMA journal_mode=WAL")
    return result


@contextmanager
def reading(path: Path, pulse: Callable[[], None] = lambda: None) -> Iterator[Connection]:
    """A copy that nobody writes to. It is neither migrated nor changed."""
    try:
        with (
            _connected(path, "immutable=1", pulse) as raw,
            create_engine("sqlite://", creator=lambda: raw, poolclass=NullPool).connect() as connection,
        ):
            yield connection
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise Damaged(f"its database cannot be read ({getattr(error, 'orig', error)})") from None


def examine(path: Path, pulse: Callable[[], None]) -> Contents:
    with reading(path, pulse) as connection:
        version = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
        require_known(version)
        if (verdict := connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()) != "ok":
            raise Damaged(f"its database is not sound ({verdict})")
        chain = audit.verify(connection)
    return Contents(schema_version=version, audit_entries=chain.entries, audit_head=chain.head, audit_fault=chain.fault)


def require_known(version: str) -> None:
    if version not in (known := migrations.known_versions()):
        raise StellwerkError(
            f"The backup was made by a newer Stellwerk: it has schema version {version}, and this release knows up to "
            f"{known[-1]}. Upgrade Stellwerk. Nothing was changed."
        )
