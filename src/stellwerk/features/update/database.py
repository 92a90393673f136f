"""The database as it was before an update, in data/update. No other process has the home open meanwhile."""

import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.brakes.moving import Move
from stellwerk.brakes.opening import open_any_way
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.update.installation import link_or_copy
from stellwerk.store import copies
from stellwerk.store.database import StoreError
from stellwerk.store.witness import Witness


def before(home: Home) -> Home:
    """A home of nothing but the copy, so that it can be settled like a backup before it is put in place."""
    return Home(home.data / "update" / "before")


def set_aside(home: Home) -> Path:
    return before(home).database


def save(home: Home) -> None:
    """As a file that can be put back by a rename, which also works on a full disk."""
    discard(home)
    try:
        with closing(open_any_way(home, Scrubber())) as db:
            db.copy_to(set_aside(home))
    except StoreError as error:
        discard(home)
        raise StellwerkError(f"{error} Make room for it.") from None


def put_back(home: Home, move: Move | None) -> str | None:
    """On PostgreSQL, says where a newer version's tables have gone."""
    if move:
        move.begin(home)
    Witness(home.database).forget()
    _remove_logs(home.database)
    set_aside(home).replace(home.database)
    return f"the schema {aside}" if move and (aside := move.finish().newer_schema) else None


def keep(home: Home, version: str) -> Path:
    """The database that a rollback replaces, as the only record of what the new version did."""
    names = (before(home).root.with_name(f"after-{version}-{number}.db") for number in count(1))
    link_or_copy(home.database, kept := next(name for name in names if not name.exists()))
    return kept


def discard(home: Home) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(before(home).root)


def schema_of(path: Path) -> str | None:
    """None if it cannot be read. Closing it also takes in what a killed process left in the write-ahead log."""
    with suppress(sqlite3.Error), copies.connected(path, "mode=rw") as connection:
        return connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    return None


def _remove_logs(path: Path) -> None:
    for ending in ("-wal", "-shm", "-journal"):
        path.with_name(path.name + ending).unlink(missing_ok=True)
