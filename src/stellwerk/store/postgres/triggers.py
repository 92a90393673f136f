"""The triggers that fill the mirror's outbox on PostgreSQL. See store/changes.py.

One that is no longer wanted gets an empty function. Dropping it would have to lock all readers out of its table.
"""

import zlib
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from stellwerk.store.postgres.database import WRITER, driver
from stellwerk.store.shapes import Shape, quoted

NOW = "floor(extract(epoch FROM clock_timestamp()))"
_IDLE = "BEGIN RETURN NULL; END"
_PRESENT = """
    SELECT proname::text, prosrc FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid JOIN pg_class t ON t.oid = tgrelid
    WHERE tgname = 'mirror' AND proname = 'mirror_' || relname AND pg_table_is_visible(t.oid) AND prosrc != %s
"""


def present(connection: Connection) -> dict[str, str]:
    return dict(driver(connection).execute(_PRESENT, [_IDLE]).fetchall())


def wanted(shape: Shape, local: Sequence[str]) -> dict[str, str]:
    """The function's body. With the writer's lock, a change from outside gets its number in order too."""

    def key(row: str) -> str:
        parts = (f"{row}.{quoted(name)}" + "::int" * (shape.columns[name] == "BOOLEAN") for name in shape.key)
        return f"array_to_json(ARRAY[{', '.join(f'to_json({part})' for part in parts)}])::text"

    def note(kind: str, row: str) -> str:
        return (
            "INSERT INTO mirror_outbox (seq, kind, source, key, at) "
            f"SELECT coalesce(max(seq), 0) + 1, '{kind}', '{shape.name}', {key(row)}, {NOW} FROM mirror_outbox"
        )

    is_local = " OR ".join(f"starts_with(coalesce(NEW.key, OLD.key), '{start}')" for start in local) or "false"
    body = f"""BEGIN -- {zlib.crc32(shape.definition.encode()):08x}
        IF {is_local} THEN RETURN NULL; END IF;
        PERFORM pg_advisory_xact_lock({WRITER});
        IF TG_OP = 'DELETE' OR (TG_OP = 'UPDATE' AND {key("OLD")} != {key("NEW")}) THEN {note("delete", "OLD")}; END IF;
        IF TG_OP != 'DELETE' THEN {note("put", "NEW")}; END IF;
        RETURN NULL;
    END"""
    return {f"mirror_{shape.name}": body}


def create(tx: Connection, shape: Shape, triggers: dict[str, str]) -> None:
    for name, body in triggers.items():
        _define(tx, name, body)
        driver(tx).execute(
            f"CREATE OR REPLACE TRIGGER mirror AFTER INSERT OR UPDATE OR DELETE ON {quoted(shape.name)} "
            f"FOR EACH ROW EXECUTE FUNCTION {quoted(name)}()"
        )


def drop(tx: Connection, names: Iterable[str]) -> None:
    for name in names:
        _define(tx, name, _IDLE)


def _define(tx: Connection, name: str, body: str) -> None:
    """A plan that was made while the outbox was small must not read all of it later."""
    driver(tx).execute(
        f"CREATE OR REPLACE FUNCTION {quoted(name)}() RETURNS trigger LANGUAGE plpgsql "
        f"SET enable_seqscan = off AS $${body}$$"
    )
