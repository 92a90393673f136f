"""Whose a PostgreSQL database is, and making room in it for other content."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection

from stellwerk.base.home import Home
from stellwerk.base.ids import new_id
from stellwerk.store import changes, migrations, state, tie
from stellwerk.store.postgres import homes
from stellwerk.store.postgres.database import PostgresDatabase, driver
from stellwerk.store.shapes import listed, quoted, shapes

_SCHEMA = "to_regnamespace(quote_ident(current_schema()))"
_TABLES = f"SELECT relname::text FROM pg_class WHERE relkind IN ('r', 'p') AND relnamespace = {_SCHEMA} ORDER BY 1"
_FINGERPRINT = """
    SELECT system_identifier || ' ' || oid FROM pg_control_system(), pg_database WHERE datname = current_database()
"""
_AT_WORK = "SELECT count(*) FROM cluster_processes WHERE seen + dead_after > now()"
# What lies in the schema and is no part of an extension. Indexes and sequences go with their table.
_OBJECTS = f"""
    SELECT CASE type WHEN 'composite type' THEN 'type' ELSE type END, identity
    FROM pg_depend d, pg_identify_object(classid, objid, 0)
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid = {_SCHEMA} AND type IN ('table', 'function', 'type')
    AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = (d.classid, d.objid, 'e'))
    ORDER BY type = 'type'
"""


class Tenant(NamedTuple):
    version: str | None
    token: str | None
    fingerprint: str
    tables: list[str]

    @classmethod
    def of(cls, connection: Connection) -> "Tenant":
        tables = [name for (name,) in driver(connection).execute(_TABLES)]
        is_ours = {"alembic_version", "audit_log", "state"} <= set(tables)
        version, token = (
            (migrations.version_of(connection), state.get(connection, tie.KEY)) if is_ours else (None, None)
        )
        return cls(version, token, connection.exec_driver_sql(_FINGERPRINT).scalar_one(), tables)

    @property
    def is_foreign(self) -> bool:
        """Whether it holds another program's tables."""
        return bool(self.tables) and self.version is None

    def is_of(self, known: tie.Tie | None) -> bool:
        """Whether it is that home's database itself, and no copy of it."""
        return bool(known and self.token in known.tokens and self.fingerprint == known.fingerprint)


def require_same_folder(db: PostgresDatabase, home: Home) -> None:
    """A copy of the home has its tie too."""
    home.processes.mkdir(exist_ok=True)
    homes.require_same(db.ask, home.processes, db.dead_after)


def has_rows(connection: Connection) -> bool:
    return not all(shape.is_empty(connection) for shape in shapes(connection).values())


def at_work(connection: Connection) -> int:
    """The number of processes that use it, on any machine."""
    return connection.exec_driver_sql(_AT_WORK).scalar_one()


def vacate(tx: Connection) -> str | None:
    """Leave empty tables of the current schema version. Who is alive and who holds the home stays known.

    A newer release's tables cannot be read into a file, so they go to a schema of their own, whose name is given.
    """
    tenant, aside = Tenant.of(tx), None
    if tenant.version and tenant.version not in migrations.known_versions():
        driver(tx).execute(f"CREATE SCHEMA {(aside := new_id(f'stellwerk_{tenant.version}_', 4))}")
        for kind, name in driver(tx).execute(_OBJECTS).fetchall():
            driver(tx).execute(f"ALTER {kind} {name} SET SCHEMA {aside}")
    migrations.upgrade(tx)
    if tenant.version and not aside:
        changes.switch_off(tx)
        names = [*shapes(tx), *(name for name in tenant.tables if name.startswith("words_"))]
        with _unguarded(tx, names):
            driver(tx).execute(f"TRUNCATE {listed(names)}")
    return aside


@contextmanager
def _unguarded(tx: Connection, tables: list[str]) -> Iterator[None]:
    """The owner of a table may switch its triggers off. Nobody else sees them so."""
    driver(tx).execute(";".join(f"ALTER TABLE {quoted(name)} DISABLE TRIGGER USER" for name in tables))
    yield
    driver(tx).execute(";".join(f"ALTER TABLE {quoted(name)} ENABLE TRIGGER USER" for name in tables))
