"""The outbox of the mirror: which rows have changed, noted in the transaction of the change.

Triggers take the notes, so they hold for every statement of every process. They are made from the live schema, exist
only while the mirror is on, and name no column but a table's key, so that they stand in no migration's way.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

from sqlalchemy import Connection, Row, Table, func, literal_column, select, text

from stellwerk.store.prepared import Prepared
from stellwerk.store.shapes import Shape, on_postgres, packed, shapes, unpacked
from stellwerk.store.tables import mirror_outbox as outbox

# The kinds of note. The first three give a row's key, ERASE gives values by column, and WHOLE stands for all rows.
# CARRY is an expiry that holds the row itself, since the mirror may not have it yet.
PUT, DELETE, EXPIRE, ERASE, WHOLE, CARRY = "put", "delete", "expire", "erase", "whole", "carry"
LOCAL_TABLES = ("mirror_outbox", "tokens", "bug_leases")  # tokens also holds sessions and links to log in
# Keys in `state`, by their start: turns that processes claim, and what is true only of this machine or of its indexes.
LOCAL_STATE = (
    "mirror:",
    "job:",
    "rate:",
    "words:",
    "history:indexed",
    "library:scrubbed",
    "heartbeat",
    "peers:",
    "backup",
    "home:",
)

_STREAM = {"yield_per": 100}
_HEAD = Prepared(select(func.max(outbox.c.seq)))
_UNSENT = text(f"""
    WITH gone AS (SELECT seq, source, key FROM mirror_outbox WHERE seq > :after AND kind = '{EXPIRE}'),
    owed AS (
        SELECT source, key FROM mirror_outbox
        WHERE kind = '{WHOLE}' OR (kind = '{PUT}' AND (source, key) IN (SELECT source, key FROM gone))
    )
    SELECT * FROM gone WHERE (source, key) IN (SELECT * FROM owed)
    UNION SELECT * FROM gone WHERE source IN (SELECT source FROM owed WHERE key IS NULL) ORDER BY seq
""")


def mirrored(connection: Connection) -> dict[str, Shape]:
    return {name: shape for name, shape in shapes(connection).items() if name not in LOCAL_TABLES and shape.key}


def head(connection: Connection) -> int:
    """The number of the latest note. That note always stays, so this is 0 only while the mirror is off."""
    return _HEAD(connection).fetchone()[0] or 0


def is_followed(connection: Connection, tables: Iterable[Shape]) -> bool:
    """Whether `follow` would have nothing to do."""
    wanted = {name: sql for shape in tables for name, sql in _wanted(connection, shape).items()}
    return _triggers(connection).present(connection) == wanted


def follow(tx: Connection) -> None:
    """Switch on, or fit the triggers to the schema. A table that is new or has changed is noted as a whole."""
    triggers = _triggers(tx)
    present = triggers.present(tx)
    for shape in mirrored(tx).values():
        wanted = _wanted(tx, shape)
        if wanted != {name: present.pop(name, None) for name in wanted}:
            triggers.create(tx, shape, wanted)
            _note(tx, WHOLE, shape.name, None)
    triggers.drop(tx, present)


def switch_off(tx: Connection) -> None:
    triggers = _triggers(tx)
    triggers.drop(tx, triggers.present(tx))
    tx.execute(outbox.delete())


@contextmanager
def expiring(tx: Connection) -> Iterator[None]:
    """What is deleted in this block, cascades included, goes only for its age. The mirror keeps it."""
    before = head(tx)
    yield
    deletions = outbox.update().where(outbox.c.seq > before, outbox.c.kind == DELETE)
    if before and tx.execute(deletions.values(kind=EXPIRE)).rowcount:
        _carry(tx, tx.execute(_UNSENT, {"after": before}).all())


def _carry(tx: Connection, notes: Sequence[Row[int, str, str]]) -> None:
    """Another connection still sees their rows, since this transaction has not committed."""
    if not notes:
        return
    tables = shapes(tx, *{source for _, source, _ in notes})
    with tx.engine.connect() as earlier:
        for seq, source, key in notes:
            if row := tables[source].row(earlier, _parsed(key)):
                tx.execute(outbox.update().filter_by(seq=seq).values(kind=CARRY, key=packed(row)))


def erase_expired(tx: Connection, table: Table, **values: Sequence[Any]) -> None:
    """Carry a deletion on to the rows that only the mirror still has: those with one of these values in each column.

    Rows that refer to a deleted row by a foreign key need no such call.
    """
    if head(tx) and all(values.values()):
        _note(tx, ERASE, table.name, json.dumps({name: list(some) for name, some in values.items()}))


# A block closes these two streams. Left open, one would keep its snapshot, and so bar its connection from writing.


@contextmanager
def removals(connection: Connection, after: int) -> Iterator[Iterator[tuple[str, str, Any]]]:
    """Kind, table and key of each deletion, expiry and erasure, in their order."""
    kinds = outbox.c.kind.in_((DELETE, EXPIRE, CARRY, ERASE))
    query = select(outbox.c.kind, outbox.c.source, outbox.c.key).where(kinds)
    with connection.execute(
        query.where(outbox.c.seq > after).order_by(outbox.c.seq), execution_options=_STREAM
    ) as notes:
        yield ((kind, source, unpacked(key) if kind == CARRY else _parsed(key)) for kind, source, key in notes)


@contextmanager
def written(connection: Connection, after: int) -> Iterator[Iterator[tuple[str, Any]]]:
    """Table and key of each row that was inserted or updated, once and by table."""
    query = select(outbox.c.source, outbox.c.key).where(outbox.c.seq > after, outbox.c.kind == PUT).distinct()
    with connection.execute(query.order_by(outbox.c.source), execution_options=_STREAM) as notes:
        yield ((source, _parsed(key)) for source, key in notes)


def wholes(connection: Connection, after: int) -> set[str]:
    return set(connection.scalars(select(outbox.c.source).where(outbox.c.seq > after, outbox.c.kind == WHOLE)))


def oldest(connection: Connection, after: int) -> int | None:
    """The Unix time of the first note after this one."""
    return connection.scalar(select(outbox.c.at).where(outbox.c.seq > after).order_by(outbox.c.seq).limit(1))


def forget(tx: Connection, through: int, most: int) -> bool:
    """Drop some of the notes that were sent, and say whether more are left. The last stays, without its key."""
    some = select(outbox.c.seq).where(outbox.c.seq < through).order_by(outbox.c.seq).limit(most)
    tx.execute(outbox.update().filter_by(seq=through).values(kind="sent", key=None))
    return tx.execute(outbox.delete().where(outbox.c.seq.in_(some))).rowcount == most


def _note(tx: Connection, kind: str, source: str, key: str | None) -> None:
    """Notes are numbered without gaps, so that they can be counted by their numbers."""
    now = literal_column(_triggers(tx).NOW, outbox.c.at.type)
    tx.execute(outbox.insert().inline().values(seq=head(tx) + 1, kind=kind, source=source, key=key, at=now))


def _parsed(key: str) -> Any:
    return json.loads(key, strict=False)  # PostgreSQL leaves a NUL as it is


def _triggers(connection: Connection) -> ModuleType:
    return import_module("stellwerk.store.postgres.triggers" if on_postgres(connection) else "stellwerk.store.triggers")


def _wanted(connection: Connection, shape: Shape) -> dict[str, str]:
    return _triggers(connection).wanted(shape, LOCAL_STATE if shape.name == "state" else ())
