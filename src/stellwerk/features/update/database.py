"""The database as it was before an update, in data/update. No other process has the home open meanwhile."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.features.update.installation import link_or_copy


def set_aside(home: Home) -> Path:
    return home.data / "update" / "before.db"


def save(home: Home) -> None:
    """Page by page, so that it can be put back by a rename, which also works on a full disk."""
    discard(home)
    (copy := set_aside(home)).parent.mkdir(exist_ok=True)
    try:
        with closing(sqlite3.connect(home.database)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        discard(home)
        raise StellwerkError(f"The database cannot be copied to {copy}: {error}. Make room for it.") from None


def put_back(home: Home) -> None:
    _remove_logs(home.database)
    set_aside(home).replace(home.database)


def keep(home: Home, version: str) -> Path:
    """The database that a rollback replaces, as the only record of what the new version did."""
    kept = set_aside(home).with_name(f"after-{version}.db")
    kept.unlink(missing_ok=True)
    link_or_copy(home.database, kept)
    return kept


def discard(home: Home) -> None:
    _remove_logs(set_aside(home))
    set_aside(home).unlink(missing_ok=True)


def schema_of(path: Path) -> str | None:
    """None if it cannot be read. Closing it also takes in what a killed process left in the write-ahead log."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    return None


def _remove_logs(path: Path) -> None:
    for ending in ("-wal", "-shm", "-journal"):
        path.with_name(path.name + ending).unlink(missing_ok=True)
