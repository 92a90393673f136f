"""Rebuilding the database from the mirror. It is made beside the home's own, and takes its place only when sound."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from stellwerk.base.clock import system_clock
from stellwerk.base.errors import StellwerkError, UsageError, suggest
from stellwerk.base.files import sync_folder
from stellwerk.base.home import Home
from stellwerk.brakes import audit, moving
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features import backup
from stellwerk.features.mirror import layout, progress, withheld
from stellwerk.features.mirror.marks import Mark, marks
from stellwerk.features.mirror.rows import Rows
from stellwerk.features.mirror.server import MirrorError, Server
from stellwerk.features.mirror.syncing import OnProgress
from stellwerk.store import changes, identity, migrations, rebuilding, state, tie, words
from stellwerk.store.database import StoreError
from stellwerk.store.shapes import Shape, Stored
from stellwerk.store.sqlite import SqliteDatabase

_SETTING_UP = ("audit_log", "state", "tasks", "alerts", "users", "agent_versions")  # may have rows in a fresh home
_BESIDE = ("", "-wal", "-shm")


def present(home: Home) -> tuple[bool, str | None]:
    """Whether the home has no database or an unused one, and its instance's id if that can be read."""
    with moving.destination(home, Scrubber()) as move:
        if home.database.exists():
            with suppress(StoreError, ValueError), rebuilding.as_it_is(home.database) as connection:
                return _found_in(connection)
            return False, None
        if move:
            with move.db.reading() as connection:
                return _found_in(connection)
    return not tie.in_force(home), None


def _found_in(connection: Connection) -> tuple[bool, str | None]:
    tables = changes.mirrored(connection)
    used = any(not shape.is_empty(connection) for name, shape in tables.items() if name not in _SETTING_UP)
    return not used, identity.known_id(connection) if "state" in tables else None


def require_fresh(home: Home) -> None:
    if not present(home)[0]:
        raise StellwerkError(
            f"The database of {home.root} has been used, or is damaged. Choose a new home with --home, or add "
            "--overwrite to set it aside. Nothing was changed."
        )


def choose(server: Server, home: Home, wanted: str | None) -> Mark:
    """Without a wish: the home's own instance, else the only one. A fresh home's own does not count."""
    found = marks(server) if server.enter() and "mirror_instances" in layout.present(server) else {}
    is_fresh, own = present(home)
    if wanted is None:
        others = [id for id in found if id != own] or list(found)
        if not found:
            raise MirrorError(f"The mirror {server.address} holds no instance. Check the url under [mirror].")
        if (is_fresh or own not in found) and len(others) > 1:
            listed = "".join(f"\n  {_described(found[id])}" for id in others)
            raise UsageError(f"The mirror holds {len(others)} instances. Name one with --instance ID:{listed}")
        wanted = own if own in found and not is_fresh else others[0]
    if (mark := found.get(wanted := str(wanted).strip().lower())) is None:
        raise MirrorError(f'The mirror {server.address} holds no instance "{wanted}". {suggest(wanted, found)}')
    mark.require_known_format()
    if mark.synced_at is None:
        raise MirrorError(f"The first copy of {wanted} to the mirror was never finished. Restore a backup instead.")
    if mark.schema_version not in migrations.known_versions():
        raise MirrorError(
            f"A newer Stellwerk wrote {wanted} to the mirror: it has schema version {mark.schema_version}, and this "
            f"release knows up to {migrations.known_versions()[-1]}. Upgrade Stellwerk. Nothing was changed."
        )
    return mark


def _described(mark: Mark) -> str:
    when = f"{mark.synced_at:%Y-%m-%d %H:%M} UTC" if mark.synced_at else "never"
    return f"{mark.instance_id}  {mark.name}, {mark.audit_entries:,} audit entries, last synced {when}"


def restore(
    server: Server,
    home: Home,
    wanted: str | None,
    fill_indexes: Callable[[Connection], object],
    person: str,
    on_progress: OnProgress,
) -> dict[str, Any]:
    """The caller holds the home."""
    staged = Home(home.processes / "mirror.restore")
    shutil.rmtree(staged.root, ignore_errors=True)
    staged.data.mkdir(parents=True)
    try:
        with server.connected():
            server.ask("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # the instance may still be writing
            mark = choose(server, home, wanted)
            unrecorded = _load(server, mark, staged.database, on_progress)
        entries = _complete(staged.database, mark, unrecorded)
        source = f"the mirror {server.address} as of {mark.synced_at:%Y-%m-%d %H:%M} UTC"
        settled = backup.settle_restored(staged, source, person)
        with moving.destination(home, Scrubber()) as move:
            if move:
                aside = _swap(home, staged.database, move)
                move.finish(on_progress)
                with move.db.transaction() as tx:
                    fill_indexes(tx)
            else:
                with closing(SqliteDatabase(staged.database)) as db, db.transaction() as tx:
                    fill_indexes(tx)
                aside = _swap(home, staged.database, None)
    finally:
        shutil.rmtree(staged.root, ignore_errors=True)
    told = {"instance_id": mark.instance_id, "synced_at": mark.synced_at, "audit_entries": entries}
    return told | settled | {"home": str(home.root), "set_aside": aside and str(aside)}


def _load(server: Server, mark: Mark, path: Path, on_progress: OnProgress) -> list[int]:
    """Into the schema that the instance had. Gives the audit entries whose erasure has to be recorded."""
    unrecorded: list[int] = []

    def filled(shape: Shape, rows: Iterator[Stored]) -> Iterator[Stored]:
        for row in rows:
            unrecorded.extend(withheld.unrecorded(row) if shape.name == "audit_log" else ())
            yield row | withheld.COLUMNS.get(shape.name, {})

    with rebuilding.building(path, mark.schema_version) as tx:
        tables, found = changes.mirrored(tx), layout.present(server)
        rows = Rows(server, found, tables, mark.instance_id)
        if emptied := sorted(tables.keys() & set(mark.holding) - rows.holding()):
            raise _unsound(mark, f"Its rows in {', '.join(emptied)} are gone.")
        order = sorted(
            tables.keys() & found.keys(), key=lambda name: name != "audit_log"
        )  # triggers ask for its entries
        for number, name in enumerate(order):
            on_progress(number, len(order))
            try:
                tables[name].insert(tx, filled(tables[name], rows.read(tables[name])))
            except (sqlite3.IntegrityError, ValueError) as error:
                raise _unsound(mark, f"A row of {name} does not fit: {error}.") from None
        if orphan := rebuilding.orphans(tx):
            raise _unsound(mark, "A row of {} refers to one that {} lacks.".format(*orphan))
        rebuilding.set_counters(tx, mark.counters)
        withheld.take_again(tx)
    return unrecorded


def _complete(path: Path, mark: Mark, unrecorded: list[int]) -> int:
    """Migrate and verify. Gives the number of audit entries that came from the mirror."""
    with closing(SqliteDatabase(path)) as db, db.transaction() as tx:
        withheld.record_erasures(tx, audit.Audit(system_clock, Scrubber()), unrecorded)
        chain = audit.verify(tx)
        if chain.fault or chain.entries - len(unrecorded) != mark.audit_entries:
            cut = f"It has {chain.entries - len(unrecorded):,} of {mark.audit_entries:,} entries."
            raise _unsound(mark, f"Its audit chain is broken. {chain.fault or cut}")
        state.put(tx, words.UNFILLED, True)
        progress.follow(tx)  # or the first sync would take what has expired by then for deleted
    return mark.audit_entries


def _unsound(mark: Mark, fault: str) -> MirrorError:
    return MirrorError(
        f"The mirror's copy of {mark.instance_id} has been changed from outside. {fault} Nothing was restored. If the "
        "instance still runs, mend the copy there with `stellwerk mirror sync --full`. Else restore a backup."
    )


def _swap(home: Home, new: Path, move: moving.Move | None) -> Path | None:
    """The old log goes first, since SQLite would apply it to the new file. A move goes on from that file."""
    aside = home.data / "backups" / backup.aside_name()
    database = home.database
    old = [Path(f"{database}{end}") for end in _BESIDE] + [database.with_suffix(end) for end in (".mark", ".damaged")]
    if move:
        move.keep_copy(kept := new.with_name("postgresql.db"))
        move.begin(home)
    old.append(kept if move else tie.path_of(home))
    if old := [path for path in old if os.path.lexists(path)]:
        aside.parent.mkdir(0o700, exist_ok=True)
        aside.mkdir(0o700)
        for path in old:
            path.rename(aside / path.name)
        sync_folder(aside)
    new.chmod(0o600)
    new.rename(database)
    sync_folder(home.data)
    return aside if old else None
