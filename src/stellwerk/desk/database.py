"""Moving an instance to PostgreSQL, and tying a home to a database. Both have the home to themselves."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from sqlalchemy import Connection

from stellwerk import app
from stellwerk.base.clock import system_clock
from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.files import read_edited, write_atomic
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.ids import new_id
from stellwerk.base.postgres_url import PostgresUrl
from stellwerk.base.schema import REFERENCES, Credential
from stellwerk.base.settings import DatabaseSettings
from stellwerk.base.settings_file import with_database
from stellwerk.brakes import connecting, moving, opening
from stellwerk.brakes.audit import Audit, Stamp
from stellwerk.brakes.config import Config
from stellwerk.brakes.scrub import Scrubber
from stellwerk.brakes.vault import Vault, place_without_keyring
from stellwerk.features.backup import DRAIN_SECONDS, OnProgress
from stellwerk.store import state, tie
from stellwerk.store.maintenance import holding

SECRET = "database-password"


def move(
    home: Home, url: str | None, person: str, scrubber: Scrubber, on_wait: Callable[[int], object], bar: OnProgress
) -> dict[str, Any]:
    """Without a url, to the database that the settings name. A password inside the url goes into the vault."""
    app.require_home(home)
    config, audit = Config(home, app.schema(), scrubber), Audit(system_clock, scrubber)
    present = config.current().database
    section, password = _target(url, config, scrubber)
    if known := tie.in_force(home):
        return _moved_already(home, known, section, scrubber)
    written = section.written | ({"password": f"secret:{SECRET}"} if password else {})

    def settings() -> bytes | None:
        text, encoding = read_edited(home.settings, SETTINGS_FILE)
        return None if written == present.written else with_database(text, written).encode(encoding)

    def complete(tx: Connection, copied: moving.Copied) -> None:
        app.fill_indexes(tx)
        if password:
            audit.append(tx, "secret.set", Stamp(person), name=SECRET)
            Vault(home).set(SECRET, password, system_clock(), first_key_in=place_without_keyring())
        told = {"rows": sum(copied.tables.values()), "head": copied.chain.head}
        audit.append(tx, "database.moved", Stamp(person), to=move.db.name, **told)

    settings()  # a layout that cannot be changed is to fail now
    with (
        closing(moving.Move(home, section, scrubber, written)) as move,
        holding(home, f"A move to {move.db.name}") as hold,
    ):
        hold.drain(DRAIN_SECONDS, on_wait)
        if known := tie.in_force(home):
            return _moved_already(home, known, section, scrubber)
        copied = move.copy(partial(bar, "Copying and verifying"), complete)
        try:
            if new := settings():
                write_atomic(home.settings, new)
        except OSError as error:
            raise StellwerkError(
                f"{home.settings} cannot be written: {error.strerror}. The instance stays on SQLite. Write the url "
                "under [database] yourself, and run: stellwerk database move"
            ) from None
        aside = move.switch()
    return {
        "moved": True,
        "database": move.db.name,
        "verified": True,
        "tables": copied.tables,
        "rows": sum(copied.tables.values()),
        "audit_entries": copied.chain.entries,
        "audit_fault": copied.chain.fault,
        "secret": SECRET if password else None,
        "set_aside": str(aside),
    }


def _target(url: str | None, config: Config, scrubber: Scrubber) -> tuple[DatabaseSettings, str | None]:
    """Also gives the password that was typed."""
    present = config.current().database
    if url is None:
        if not present.url:
            raise UsageError("Name the database: stellwerk database move postgresql://user@host/name")
        return present, None
    is_reference, given = url.startswith(REFERENCES), Credential(written=url)
    try:
        parts = PostgresUrl.of(config.reveal(given))
    except ValueError as error:
        raise UsageError(f"The {str(error).replace(', or remove it to use SQLite', '')}") from None
    scrubber.register(parts.passwords)
    typed = None if is_reference else parts.password
    password = Credential(written=typed) if typed else None if parts.password else present.password
    changed = {"url": given if is_reference else Credential(written=parts.plain), "password": password}
    return present.model_copy(update=changed), typed


def _moved_already(home: Home, known: tie.Tie, section: DatabaseSettings, scrubber: Scrubber) -> dict[str, Any]:
    with closing(connecting.connect(home, section, scrubber)) as db, db.reading() as connection:
        if opening.tenant_of(connection).token not in known.tokens:
            raise StellwerkError(
                f"This instance lives in PostgreSQL already, in {known.name}. To take it to {db.name}, make a backup, "
                "name that database under [database], and restore the backup with --overwrite."
            )
    return {"moved": False, "database": db.name}


def rehome(home: Home, person: str, scrubber: Scrubber) -> dict[str, Any]:
    """Make this folder the one home of the database that its settings name. Any other is refused from then on."""
    app.require_home(home)
    section = Config(home, app.schema(), scrubber).current().database
    if not section.url:
        raise UsageError(f"{SETTINGS_FILE} names no database. Write its url under [database] first.")
    with closing(connecting.connect(home, section, scrubber)) as db, holding(home, f"A change to {db.name}") as hold:
        from stellwerk.store.postgres import homes, tenancy

        hold.drain(0)
        on_sqlite = tie.has_sqlite(home) and not tie.in_force(home)
        if on_sqlite and opening.has_runs(home):
            raise StellwerkError(f"{home.database} holds an instance of its own. Move data/stellwerk.* away first.")
        with db.transaction() as tx:
            if not (tenant := tenancy.Tenant.of(tx)).token:
                raise StellwerkError(f"The database {db.name} holds no instance. Check the url of [database].")
            if count := tenancy.at_work(tx):
                raise StellwerkError(
                    f"The database {db.name} is in use, by {count} of Stellwerk's processes. Stop them on every "
                    "machine, and try again."
                )
            db.upgrade(tx, home.data)
            if on_sqlite:
                moving.set_aside(home)
            token = new_id("", 24)
            tie.Tie("done", [tenant.token, token], db.name, tenant.fingerprint, section.written).write(home)
            state.put(tx, tie.KEY, token)
            tx.exec_driver_sql(homes.FORGET)
            Audit(system_clock, scrubber).append(tx, "database.rehomed", Stamp(person), home=str(home.root))
    return {"home": str(home.root), "database": db.name}
