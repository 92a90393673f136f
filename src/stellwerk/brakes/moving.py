"""Taking what a home's SQLite file holds into PostgreSQL: for a move, and as the last step of a restore.

The file stays the truth until it is taken away, and until then the database may be filled anew. So whatever is cut
off loses nothing, and `stellwerk database move` completes it.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from stellwerk.base.clock import system_clock
from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import sync_folder
from stellwerk.base.home import Home
from stellwerk.base.ids import new_id
from stellwerk.base.settings import DatabaseSettings
from stellwerk.brakes import audit, connecting
from stellwerk.brakes.scrub import Scrubber
from stellwerk.store import copying, maintenance, migrations, rebuilding, state, tie
from stellwerk.store.sqlite import SqliteDatabase
from stellwerk.store.witness import Witness

if TYPE_CHECKING:
    from stellwerk.store.postgres.tenancy import Tenant


@dataclass(frozen=True)
class Copied:
    tables: dict[str, int]  # the number of rows in each
    chain: audit.Verification
    newer_schema: str | None  # where a newer release's tables have gone


class Move:
    def __init__(
        self, home: Home, section: DatabaseSettings, scrubber: Scrubber, written: dict[str, str] | None = None
    ) -> None:
        """Connects, and refuses a database that holds anything but this home's content.

        `written` is what the settings are going to say, if that is not what `section` does.
        """
        self.written = written or section.written
        self.home, self.section, self._token = home, section, new_id("", 24)
        self.db = connecting.connect(home, section, scrubber)
        try:
            from stellwerk.store.postgres import tenancy

            with self.db.reading() as connection:
                self.tenant = self._require_free(connection)
            self._is_in_use = bool(self.tenant.token and tie.in_force(home))
            if self._is_in_use:
                tenancy.require_same_folder(self.db, home)
        except BaseException:
            self.close()
            raise

    def _require_free(self, connection: Connection) -> "Tenant":
        from stellwerk.store.postgres import tenancy

        tenant = tenancy.Tenant.of(connection)
        if not tenant.is_of(tie.read(self.home)) and (tenant.is_foreign or tenancy.has_rows(connection)):
            what = "another program's tables" if tenant.is_foreign else "an instance already"
            raise StellwerkError(f"The database {self.db.name} holds {what}. Name an empty one. Nothing was changed.")
        return tenant

    def keep_copy(self, path: Path) -> None:
        """Of what the home has in the database now, if anything."""
        if self._is_in_use and self.tenant.version in migrations.known_versions():
            if self.home.database.exists():  # left by a restore that was taken back. It would replace this copy
                set_aside(self.home)
            self.db.copy_to(path)

    def begin(self, home: Home) -> None:
        """From now on the SQLite file of this home is the truth, as soon as it has one. It may be a staged home."""
        tokens = [*filter(None, [self.tenant.token]), self._token]
        tie.Tie("moving", tokens, self.db.name, self.tenant.fingerprint, self.written).write(home)

    def copy(
        self, on_progress: copying.OnProgress, complete: Callable[[Connection, Copied], object] = lambda *_: None
    ) -> Copied:
        """In one transaction, of which `complete` is a part. The caller holds the home."""
        from stellwerk.store.postgres import tenancy
        from stellwerk.store.postgres.database import take_time

        with closing(SqliteDatabase(self.home.database, Witness(self.home.database))) as file:
            file.check()
            with file.transaction() as source, self.db.transaction() as tx:
                take_time(tx)
                if orphan := rebuilding.orphans(source):
                    raise StellwerkError(
                        "A row of the table {} refers to one that {} lacks. Find it with `PRAGMA foreign_key_check` "
                        "in the program sqlite3, delete it, and try again.".format(*orphan)
                    )
                self.tenant = self._require_free(tx)
                self.begin(self.home)
                newer_schema = tenancy.vacate(tx)
                copied = Copied(copying.copy(source, tx, on_progress), audit.verify(tx), newer_schema)
                if copied.chain.fault and copied.chain != audit.verify(source):
                    raise StellwerkError(
                        f"The copy's audit chain is broken, so it was taken back. {copied.chain.fault}"
                    )
                state.put(tx, tie.KEY, self._token)
                complete(tx, copied)
                tx.exec_driver_sql("ANALYZE")
            file.checkpoint()
        return copied

    def switch(self) -> Path:
        """The moment at which the move takes effect. Gives where the file is now."""
        aside = set_aside(self.home)
        if known := tie.read(self.home):
            replace(known, stage="done", tokens=[self._token]).write(self.home)
        return aside

    def finish(self, on_progress: copying.OnProgress = lambda *_: None) -> Copied:
        """For a file that was only made to be copied."""
        try:
            copied = self.copy(on_progress)
        except StellwerkError as error:
            raise StellwerkError(
                f"{error}\nThe restored records wait in {self.home.database}. Mend that, and run: "
                "stellwerk database move"
            ) from None
        self.switch().unlink()
        return copied

    def close(self) -> None:
        self.db.close()


def set_aside(home: Home) -> Path:
    """The SQLite file, whose write-ahead log is empty."""
    aside = home.data / "backups" / f"before-move-{system_clock():%Y-%m-%d-%H%M%S}-{new_id('', 4)}.db"
    aside.parent.mkdir(0o700, exist_ok=True)
    Witness(home.database).forget()
    shutil.move(home.database, aside)
    for end in ("-wal", "-shm"):
        Path(f"{home.database}{end}").unlink(missing_ok=True)
    for folder in (aside.parent, home.data):
        sync_folder(folder)
    return aside


@contextmanager
def destination(home: Home, scrubber: Scrubber) -> Iterator[Move | None]:
    """The database that a restore into this home has to fill. None stands for its SQLite file."""
    section = connecting.named(home) or connecting.remembered(home)
    if section and section.url:
        with closing(Move(home, section, scrubber)) as move:
            yield move
    else:
        yield None


def take_along(home: Home, section: DatabaseSettings, scrubber: Scrubber, has_runs: Callable[[], bool]) -> None:
    """A home that has only been set up moves without being asked."""
    with closing(Move(home, section, scrubber)) as move, maintenance.holding(home, f"A move to {move.db.name}") as hold:
        hold.drain(30)
        if tie.has_sqlite(home) and not has_runs():
            record = audit.Audit(system_clock, scrubber).append
            move.copy(lambda *_: None, lambda tx, _: record(tx, "database.moved", audit.ENGINE, to=move.db.name))
            move.switch()
