"""The database in a SQLite file, which the processes of one machine share."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DatabaseError

from stellwerk.store import copies, faults, migrations
from stellwerk.store.columns import as_json
from stellwerk.store.database import BUSY_SECONDS, Database, Step
from stellwerk.store.faults import Fault, StoreError
from stellwerk.store.shapes import driver
from stellwerk.store.witness import Witness

_LATEST_ENTRY = "SELECT coalesce(max(seq), 0) FROM audit_log"


def connect(path: Path, **options: str) -> Engine:
    """`options` are those of SQLite's URIs."""
    name, query = (path.absolute().as_uri(), options | {"uri": "true"}) if options else (str(path), {})
    engine = create_engine(
        URL.create("sqlite", database=name, query=query),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        json_serializer=as_json,
        max_overflow=-1,
        pool_use_lifo=True,  # each connection that is used fills a cache of its own
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")  # on macOS, fsync alone leaves a commit in the drive's cache
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA secure_delete=ON")
        connection.create_function("unicode_lower", 1, lambda text: text and text.lower(), deterministic=True)

    return engine


class SqliteDatabase(Database):
    def __init__(self, path: Path, witness: Witness | None = None) -> None:
        """Open the file, creating or migrating it as needed. With a witness, one that has a fault opens for reading."""
        super().__init__()
        self._path = path
        self._witness = witness
        self._keeper: sqlite3.Connection | None = None
        self._writing = threading.Lock()
        self._writers: list[Connection] = []  # idle
        least = witness.before_opening() if witness else None
        self._engine = connect(path) if least is None else connect(path, mode="rw")
        event.listen(self._engine, "handle_error", self._notice_damage)
        try:
            self._open(least)
        except Fault as fault:
            self.fail(fault)
            if not (witness and self._open_for_reading()):
                self.close()
                raise fault from None
        if self._keeper and not self.fault:
            self._keeper.close()
            self._keeper = None

    def _open(self, least: int | None) -> None:
        path, witness = self._path, self._witness
        if fault := faults.lack_of_rights(path):
            raise fault
        if Path(f"{path}-wal").exists():
            self._keep()
        with self.reading() as connection:
            current = migrations.is_current(connection, path)
            entries = _latest_entry(connection) if connection.dialect.has_table(connection, "audit_log") else None
        if witness:
            if least is not None and entries is None:
                raise witness.damaged("has lost its tables, though this home has been used")
            if least and (entries or 0) < least:
                raise witness.lost(entries or 0, least)
            if witness.flagged:
                if self.damage():
                    self.check()
                witness.unflag()
        if not current:
            from filelock import FileLock

            self.check()
            with FileLock(path.with_suffix(".lock")):
                with self._begin("PRAGMA journal_mode=WAL"):
                    pass
                with self.transaction() as tx:
                    if (version := migrations.version_of(tx)) and not migrations.is_current(tx, path):
                        copies.before_migration(path.parent, version, self.copy_to)
                    migrations.upgrade(tx)
        if witness:
            witness.opened(entries or 0)

    def _open_for_reading(self) -> bool:
        """SQLite wants to make files even to read. With no write-ahead log, it can be told to do without."""
        log = Path(f"{self._path}-wal")
        ways = [{"mode": "ro"}] * os.path.exists(log)
        ways += [{"mode": "ro", "immutable": "1"}] * (not ways or not os.path.getsize(log))
        for options in ways:
            self._disconnect()
            self._engine = connect(self._path, **options)
            with suppress(StoreError), self.reading() as connection:
                return migrations.is_current(connection, self._path)
        return False

    def _keep(self) -> None:
        """The last connection to close copies the write-ahead log into the file, unless it may only read."""
        with suppress(sqlite3.Error):
            self._keeper = self._keeper or self._reader()
            self._keeper.execute("PRAGMA schema_version").fetchall()

    def _reader(self) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self._path.absolute().as_uri()}?mode=ro", BUSY_SECONDS, uri=True, check_same_thread=False
        )

    def fail(self, fault: Fault) -> Fault:
        if fault.cause == "damaged":
            with self._failing:
                self._keep()
                if self._witness:
                    self._witness.flag()
        return super().fail(fault)

    def check(self) -> None:
        """For lack of room alone, what is under way may still write."""
        super().check()
        if fault := faults.lack_of_rights(self._path) or faults.lack_of_room(self._path.parent):
            raise fault

    def _require_writable(self) -> None:
        super()._require_writable()
        if fault := self._witness and self._witness.objection():
            raise self.fail(fault)

    def _damaged(self, finding: object) -> Fault:
        what = f"is damaged: {finding}"
        return self.fail(self._witness.damaged(what) if self._witness else faults.damaged(self._path, what, ""))

    def _notice_damage(self, context: ExceptionContext) -> None:
        """Also where the error is caught within the transaction, which then cannot commit."""
        if faults.is_damage(context.original_exception):
            self._damaged(context.original_exception)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        self._require_writable()
        with self._in_turn(), self._explaining(writes=True), self._writer() as tx, tx.begin():
            driver(tx).execute("BEGIN IMMEDIATE")
            yield tx
            if self.fault:
                raise self.fault
            entries = _latest_entry(tx) if self._witness else 0
        if self._witness:
            self._witness.note(entries)

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        """SQLite lets a writer wait by ever longer sleeps, in which a busy thread takes turn after turn."""
        is_ours = self._writing.acquire(timeout=BUSY_SECONDS)
        try:
            yield
        finally:
            if is_ours:
                self._writing.release()

    @contextmanager
    def _writer(self) -> Iterator[Connection]:
        """The connection that wrote last. Any other, as from the pool, would have to throw its cached pages away."""
        try:
            connection = self._writers.pop()
        except IndexError:
            connection = self._engine.connect()
        try:
            yield connection
        except BaseException:
            connection.close()
            raise
        self._writers.append(connection)

    def reading(self) -> AbstractContextManager[Connection]:
        return self._begin("BEGIN")

    @contextmanager
    def _begin(self, statement: str, *, writes: bool = False) -> Iterator[Connection]:
        with self._explaining(writes=writes), self._engine.begin() as connection:
            connection.connection.cursor().execute(statement)
            yield connection

    @contextmanager
    def _explaining(self, *, writes: bool = False) -> Iterator[None]:
        try:
            yield
        except (DatabaseError, sqlite3.DatabaseError) as error:
            causes: list[Exception] = [each for each in faults.chain(error) if isinstance(each, sqlite3.DatabaseError)]
            if damage := next(filter(faults.is_damage, causes), None):
                raise self._damaged(damage) from error
            found = [faults.of_sqlite(each, self._path) for each in causes or [error]]
            if lasting := next((each for each in found if isinstance(each, Fault)), None):
                raise (self.fail(lasting) if writes else self.fault or lasting) from error
            raise found[0] from error

    @contextmanager
    def watching(self) -> Iterator[Callable[[], int]]:
        def version() -> int:
            """With a fault it stands still, and whoever goes on to read or write is told."""
            with suppress(Fault), self._explaining():
                return connection.connection.cursor().execute("PRAGMA data_version").fetchone()[0]
            return 0

        with self._explaining():
            connection = self._engine.connect()
        with connection:
            yield version

    def checkpoint(self) -> None:
        """Empty the write-ahead log, which may still hold what was just erased.

        In short tries, since each bars all writers while it waits for a reader, such as a backup or the mirror's sync.
        """
        self._require_writable()
        deadline = time.monotonic() + BUSY_SECONDS
        with self._begin("PRAGMA busy_timeout=50", writes=True) as connection:
            ask = connection.exec_driver_sql
            try:
                while ask("PRAGMA wal_checkpoint(TRUNCATE)").scalar() and time.monotonic() < deadline:
                    time.sleep(0.2)
            finally:
                ask(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")

    def copy_to(self, path: Path, meanwhile: Step | None = None, pulse: Step = bool) -> None:
        copies.of_file(self._path, path, meanwhile, pulse)

    def damage(self, give_up: Callable[[], bool] = bool) -> str | None:
        """Look at every page and index, which holds up no writer.

        On a new connection: a used one trusts its cached pages, and takes others' changes to an FTS5 index for damage.
        What SQLite 3.44 and later say of such an index is left out, as in `is_damage`.
        """
        try:
            with ExitStack() as stack, self._explaining():
                stack.callback((pool := self._engine.pool.recreate()).dispose)
                connection: Any = stack.enter_context(closing(pool.connect())).dbapi_connection
                connection.set_progress_handler(give_up, 1000)
                said = (row[0].splitlines()[-1] for row in connection.execute("PRAGMA integrity_check(20)").fetchall())
                if finding := next((each for each in said if each != "ok" and "fts5" not in each.lower()), None):
                    self._damaged(finding)
                return finding
        except Fault as fault:
            if fault.cause != "damaged":
                raise
            return fault.headline

    def size(self) -> int:
        return self._path.stat().st_size

    def close(self) -> None:
        super().close()
        if self._witness and (fault := self._witness.objection()) and fault.cause == "damaged":
            self._keep()
        self._disconnect()
        if self._keeper:
            self._keeper.close()

    def _disconnect(self) -> None:
        while self._writers:
            self._writers.pop().close()
        self._engine.dispose()


def _latest_entry(connection: Connection) -> int:
    return driver(connection).execute(_LATEST_ENTRY).fetchone()[0]
