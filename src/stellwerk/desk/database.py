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
from stellwerk.brakes.halt import set_halted
from stellwerk.brakes.scrub import Scrubber
from stellwerk.brakes.vault import Vault, place_without_keyring
from stellwerk.features.backup import DRAIN_SECONDS, OnProgress, settling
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
        rows = sum(copied.tables.values())
        audit.append(tx, "database.moved", Stamp(person), to=mover.db.name, rows=rows, head=copied.chain.head)

    settings()  # a layout that cannot be changed is to fail now
    with (
        closing(moving.Move(home, section, scrubber, written)) as mover,
        holding(home, f"A move to {mover.db.name}") as hold,
    ):
        hold.drain(DRAIN_SECONDS, on_wait)
        if known := tie.in_force(home):
            return _moved_already(home, known, section, scrubber)
        copied = mover.copy(partial(bar, "Copying and verifying"), complete)
        try:
            if new := settings():
                write_atomic(home.settings, new)
        except OSError as error:
            raise StellwerkError(
                f"{home.settings} cannot be written: {error.strerror}. The instance stays on SQLite. Write the url "
                "under [database] yourself, and run: stellwerk database move"
            ) from None
        aside = mover.switch()
    return {
        "moved": True,
        "database": mover.db.name,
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
    if (
        typed
        and any(each.secret == SECRET for each in config.current().credentials())
        and SECRET not in present.secrets
    ):
        raise UsageError(
            f'The password would replace the secret "{SECRET}", which {SETTINGS_FILE} uses for something else. '
            "Store the URL under another name, and give that: stellwerk database move secret:NAME"
        )
    password = Credential(written=typed) if typed else None if parts.password else present.password
    changed = {"url": given if is_reference else Credential(written=parts.plain), "password": password}
    return present.model_copy(update=changed), typed


def _moved_already(home: Home, known: tie.Tie, section: DatabaseSettings, scrubber: Scrubber) -> dict[str, Any]:
    with closing(connecting.connect(home, section, scrubber)) as db, db.reading() as connection:
        if not opening.tenant_of(connection).is_of(known):
            raise StellwerkError(
                f"This instance lives in PostgreSQL already, in {known.name}. To take it to {db.name}, make a backup, "
                "name that database under [database], and restore the backup with --overwrite."
            )
    return {"moved": False, "database": db.name}


def rehome(home: Home, person: str, scrubber: Scrubber) -> dict[str, Any]:
    """Make this folder the one home of the database that its settings name. Any other is refused from then on.

    Either may be older than the other, and so have work that is done already. Hence the instance is halted.
    """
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
            token, known, audit = new_id("", 24), tie.read(home), Audit(system_clock, scrubber)
            if known and known.fingerprint != tenant.fingerprint:
                settling.settle_in(tx, f"a copy of the database {known.name}", person)
            set_halted(tx, audit, True, person)
            state.put(tx, tie.KEY, token)
            tx.exec_driver_sql(homes.FORGET)
            audit.append(tx, "database.rehomed", Stamp(person), home=str(home.root))
        # Last, so that one that is cut off leaves the folder refused, and can be repeated.
        if on_sqlite:
            moving.set_aside(home)
        tie.Tie("done", [token], db.name, tenant.fingerprint, section.written).write(home)
    return {"home": str(home.root), "database": db.name, "halted": True}
