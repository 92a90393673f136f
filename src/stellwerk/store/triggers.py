"""The triggers that fill the mirror's outbox on SQLite. See store/changes.py."""

import zlib
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from stellwerk.store.shapes import Shape, driver, quoted

NOW = "strftime('%s', 'now')"


def present(connection: Connection) -> dict[str, str]:
    own = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'mirror_*'"
    return dict(driver(connection).execute(own))


def wanted(shape: Shape, local: Sequence[str]) -> dict[str, str]:
    """Their names hold a checksum of the table's definition, so they no longer fit once that changes."""

    def note(kind: str, row: str) -> str:
        key = ", ".join(f"{row}.{quoted(name)}" for name in shape.key)
        into = "INSERT INTO mirror_outbox (kind, source, key, at)"
        return f"{into} SELECT '{kind}', '{shape.name}', json_array({key}), {NOW}"

    moved = " OR ".join(f"OLD.{name} IS NOT NEW.{name}" for name in map(quoted, shape.key))
    bodies = {
        "INSERT": ("NEW", note("put", "NEW")),
        "UPDATE": ("NEW", f"{note('delete', 'OLD')} WHERE {moved}; {note('put', 'NEW')}"),
        "DELETE": ("OLD", note("delete", "OLD")),
    }
    triggers = {}
    for event, (row, body) in bodies.items():
        name = f"mirror_{shape.name}_{event.lower()}_{zlib.crc32(shape.definition.encode()):08x}"
        shared = " AND ".join(f"{row}.key NOT GLOB '{start}*'" for start in local)
        when = f" WHEN {shared}" if local else ""
        triggers[name] = f"CREATE TRIGGER {quoted(name)} AFTER {event} ON {quoted(shape.name)}{when} BEGIN {body}; END"
    return triggers


def create(tx: Connection, shape: Shape, triggers: dict[str, str]) -> None:
    drop(tx, triggers)
    for sql in triggers.values():
        driver(tx).execute(sql)


def drop(tx: Connection, names: Iterable[str]) -> None:
    for name in names:
        driver(tx).execute(f"DROP TRIGGER IF EXISTS {quoted(name)}")
