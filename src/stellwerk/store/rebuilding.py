"""Making a database file from rows that were kept elsewhere. This is SQLite's way."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from stellwerk.store import faults, migrations
from stellwerk.store.shapes import driver, on_postgres, shapes
from stellwerk.store.sqlite import connect


@contextmanager
def as_it_is(path: Path, mode: str = "ro") -> Iterator[Connection]:
    """Neither migrated nor checked."""
    engine = connect(path, mode=mode)
    try:
        with engine.begin() as connection:
            yield connection
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise faults.of_sqlite(getattr(error, "orig", error), path) from error
    finally:
        engine.dispose()


@contextmanager
def building(path: Path, version: str) -> Iterator[Connection]:
    """One transaction on a new file with this schema. Rows may come in any order, so ask for `orphans` at the end."""
    with as_it_is(path, "rwc") as tx:
        for statement in ("PRAGMA foreign_keys=OFF", "BEGIN IMMEDIATE"):
            driver(tx).execute(statement)
        migrations.upgrade(tx, version)
        yield tx
        driver(tx).execute("COMMIT")
        driver(tx).execute("PRAGMA journal_mode=WAL")  # only now, or the log would have to hold everything once more


def set_counters(tx: Connection, highest: Mapping[str, int]) -> None:
    """On either database, once the rows are in."""
    if on_postgres(tx):
        from stellwerk.store.postgres import shapes as postgres

        postgres.set_counters(tx, highest)
        return
    counted = (name for name, shape in shapes(tx).items() if "AUTOINCREMENT" in shape.definition and name in highest)
    driver(tx).execute("DELETE FROM sqlite_sequence")
    driver(tx).executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", [(name, highest[name]) for name in counted])


def orphans(connection: Connection) -> tuple[str, str] | None:
    """A table with a row that refers to none, and the table that lacks it."""
    return driver(connection).execute('SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1').fetchone()
