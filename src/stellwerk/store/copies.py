"""Copies of the database as a SQLite file, such as the one that is taken before each migration."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection

from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import sync_folder
from stellwerk.store import migrations
from stellwerk.store.database import BUSY_SECONDS, Step
from stellwerk.store.faults import StoreError

KEPT = 3
_STEPS = 10_000  # of SQLite's machine, between two signs of life


@contextmanager
def connected(path: Path, options: str, pulse: Step = bool) -> Iterator[sqlite3.Connection]:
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


def of_file(source: Path, target: Path, meanwhile: Step | None = None, pulse: Step = bool) -> None:
    """VACUUM cannot be part of a transaction. It has fixed its view by the time that it creates the first table."""
    with _making(target):
        with connected(source, "mode=rw") as lock, connected(source, "mode=rw", pulse) as reader:

            def let_writers_on(action: int, *_: object) -> int:
                if action == sqlite3.SQLITE_CREATE_TABLE:
                    lock.rollback()
                return sqlite3.SQLITE_OK

            if meanwhile:
                lock.execute("BEGIN IMMEDIATE")
                meanwhile()
                reader.set_authorizer(let_writers_on)
            reader.execute("VACUUM INTO ?", (str(target),))
        with connected(target, "mode=rw", pulse) as copy:
            copy.execute("PRAGMA journal_mode=WAL")  # which also puts the whole file on the disk


def of_rows(source: Connection, target: Path, pulse: Step = bool) -> None:
    """Of what this connection sees, in the schema version that it has."""
    from stellwerk.store import copying, rebuilding

    with _making(target), rebuilding.building(target, str(migrations.version_of(source))) as tx:
        copying.copy(source, tx, lambda *_: pulse())


@contextmanager
def _making(target: Path) -> Iterator[None]:
    """Half a copy is not left behind. On a full disk, SQLite would leave its journal too."""
    target.parent.mkdir(0o700, parents=True, exist_ok=True)
    target.touch(0o600)
    try:
        yield
    except BaseException as error:
        for end in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{target}{end}").unlink()
        if isinstance(error, sqlite3.Error):
            raise StoreError(f"The database cannot be copied to {target}: {error}.") from error
        raise


def before_migration(data: Path, version: str, copy_to: Callable[[Path], object]) -> None:
    """The caller holds the write lock, so the copy lacks nothing. Without a copy there is no migration."""
    folder = data / "backups"
    copy, draft = folder / f"before-migration-{version}.db", folder / ".before-migration.tmp"
    try:
        for leftover in folder.glob(f"{draft.name}*"):
            leftover.unlink()
        copy_to(draft)
        draft.replace(copy)
        sync_folder(folder)
        older = sorted(set(folder.glob("before-migration-[0-9]*.db")) - {copy}, reverse=True)
        for each in older[KEPT - 1 :]:
            each.unlink()
    except (OSError, StoreError) as error:
        with suppress(OSError):
            draft.unlink()
        raise StellwerkError(
            f"The database needs a migration, but the copy {copy} cannot be made first: "
            f"{getattr(error, 'strerror', error.__cause__ or error)}. Free some space there, or mend the folder. "
            "Nothing was migrated."
        ) from None
