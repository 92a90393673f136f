"""Opening the database in which the instance lives, and never another. docs/postgresql.md has the rules."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from sqlalchemy import Connection, select

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.ids import new_id
from stellwerk.base.settings import DatabaseSettings
from stellwerk.brakes import connecting
from stellwerk.brakes.scrub import Scrubber
from stellwerk.store import maintenance, migrations, state, tie
from stellwerk.store.database import Database
from stellwerk.store.sqlite import SqliteDatabase
from stellwerk.store.tables import runs
from stellwerk.store.witness import Witness

if TYPE_CHECKING:
    from stellwerk.store.postgres.database import PostgresDatabase
    from stellwerk.store.postgres.tenancy import Tenant


def open_database(home: Home, section: DatabaseSettings, scrubber: Scrubber, ways_back: Callable[[], str]) -> Database:
    """The one that the settings name."""
    known = tie.in_force(home)
    if not section.url:
        if known:
            raise StellwerkError(
                f"This instance lives in the PostgreSQL database {known.name}, but {SETTINGS_FILE} names none. Put the "
                "url under [database] back. To return to SQLite, restore a backup: stellwerk backup restore"
            )
        return _sqlite(home, ways_back)
    if not known and tie.has_sqlite(home):
        _leave_sqlite(home, section, scrubber, ways_back)
    return _postgres(home, section, scrubber)


def open_any_way(
    home: Home, scrubber: Scrubber, ways_back: Callable[[], str] = str, secrets: Mapping[str, str] = {}
) -> Database:
    """The one in which the instance lives, whatever the settings say.

    `secrets` are about to be stored. They are tried if the stored ones do not open it.
    """
    last = connecting.remembered(home)
    if not last and tie.has_sqlite(home):
        return _sqlite(home, ways_back)
    sections, faults = [each for each in (connecting.named(home), last) if each and each.url], []
    for section in dict.fromkeys(sections):
        for given in (dict[str, str](), secrets) if secrets.keys() & section.secrets else (secrets,):
            try:
                return _postgres(home, section, scrubber, given)
            except StellwerkError as error:
                faults.append(error)
    # Until all of its secrets are there, a new home keeps its records in SQLite, from where they are taken along.
    if faults and (last or not isinstance(faults[0], UsageError)):
        raise faults[-1]
    return _sqlite(home, ways_back)


@contextmanager
def held(home: Home, reason: str, scrubber: Scrubber) -> Iterator[maintenance.Hold]:
    """Hold the home on all machines. A database that is out of reach or lost keeps the others out by itself."""
    with ExitStack() as stack:
        db, known = None, tie.in_force(home)
        for section in (connecting.named(home), connecting.remembered(home)):
            if known and not db and section and section.url:
                with suppress(StellwerkError):
                    found = stack.enter_context(closing(connecting.connect(home, section, scrubber)))
                    from stellwerk.store.postgres.tenancy import require_same_folder

                    with found.reading() as connection:
                        _require_own(home, found, tenant_of(connection), known)
                    require_same_folder(found, home)
                    db = found
        yield stack.enter_context(maintenance.holding(home, reason, db))


def has_runs(home: Home, ways_back: Callable[[], str] = str) -> bool:
    """In its SQLite file."""
    with closing(_sqlite(home, ways_back)) as db, db.reading() as connection:
        return connection.scalar(select(runs.c.seq).limit(1)) is not None


def _sqlite(home: Home, ways_back: Callable[[], str]) -> Database:
    return SqliteDatabase(home.database, Witness(home.database, ways_back))


def _leave_sqlite(home: Home, section: DatabaseSettings, scrubber: Scrubber, ways_back: Callable[[], str]) -> None:
    from stellwerk.brakes import moving

    if not has_runs(home, ways_back):
        moving.take_along(home, section, scrubber, lambda: has_runs(home, ways_back))
    if not tie.in_force(home):
        raise StellwerkError(
            f"{SETTINGS_FILE} names a PostgreSQL database, but this instance still lives in {home.database}. "
            "Remove [database] again, or take the instance there with: stellwerk database move"
        )


def _postgres(home: Home, section: DatabaseSettings, scrubber: Scrubber, secrets: Mapping[str, str] = {}) -> Database:
    db = connecting.connect(home, section, scrubber, secrets)
    try:
        if not (known := tie.in_force(home)):
            known = _claim(home, db, section)
        with db.reading() as connection:
            _require_own(home, db, tenant := tenant_of(connection), known)
        if tenant.version in migrations.known_versions()[:-1]:  # a newer release may be on trial in a copy of the home
            from stellwerk.store.postgres.tenancy import require_same_folder

            require_same_folder(db, home)
        db.migrate(home.data)
        if (now := replace(known, stage="done", tokens=[str(tenant.token)], settings=section.written)) != known:
            with suppress(OSError):  # a home that cannot be written can still be read
                now.write(home)
    except BaseException:
        db.close()
        raise
    return db


def tenant_of(connection: Connection) -> "Tenant":
    from stellwerk.store.postgres.tenancy import Tenant

    return Tenant.of(connection)


def _claim(home: Home, db: "PostgresDatabase", section: DatabaseSettings) -> tie.Tie:
    """The writer's lock lets one of several processes that start together be the first."""
    with db.transaction() as tx:
        tenant, known = tenant_of(tx), tie.read(home)
        if known and (tenant.token in known.tokens or tie.in_force(home)):
            return known
        if tenant.is_foreign:
            raise StellwerkError(f"The database {db.name} holds another program's tables. Name an empty one.")
        if tenant.token:
            raise StellwerkError(
                f"The database {db.name} belongs to another home than {home.root}. All machines must mount the same "
                "home, and a new instance needs an empty database. If that home is lost, and this folder is to take "
                "its place: stellwerk database rehome"
            )
        (known := tie.Tie("new", [new_id("", 24)], db.name, tenant.fingerprint, section.written)).write(home)
        db.upgrade(tx, home.data)
        state.put(tx, tie.KEY, known.tokens[0])
    return known


def _require_own(home: Home, db: "PostgresDatabase", tenant: "Tenant", known: tie.Tie) -> None:
    if tenant.token not in known.tokens:
        what = "belongs to another home" if tenant.token else "holds no instance"
        remedy = "If that is lost, name an empty one and fill it: stellwerk backup restore FILE --overwrite"
    elif tenant.fingerprint != known.fingerprint:
        what = "is a copy, such as one from a dump"
        remedy = "To go on with the copy for good, stop every process and run: stellwerk database rehome"
    else:
        return
    raise StellwerkError(
        f"The database {db.name} {what}, and the instance in {home.root} was last in {known.name}. "
        f"Check the url of [database]. {remedy}"
    )
