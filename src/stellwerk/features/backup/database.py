"""Checking the database's copy."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DatabaseError

from stellwerk.base.errors import StellwerkError
from stellwerk.brakes import audit
from stellwerk.features.backup.manifest import Contents
from stellwerk.store import copies, migrations


class Damaged(StellwerkError):
    """The message is a part of a sentence."""


@contextmanager
def reading(path: Path, pulse: Callable[[], None] = lambda: None) -> Iterator[Connection]:
    """A copy that nobody writes to. It is neither migrated nor changed."""
    try:
        with (
            copies.connected(path, "immutable=1", pulse) as raw,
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
