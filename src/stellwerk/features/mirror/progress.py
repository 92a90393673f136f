"""What the home itself knows about its mirror."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, select

from stellwerk.brakes.audit import ENGINE
from stellwerk.brakes.instance import Instance
from stellwerk.features.mirror import STATE
from stellwerk.features.mirror.settings import MirrorSettings
from stellwerk.store import changes, state
from stellwerk.store.identity import instance_id_in, known_id
from stellwerk.store.shapes import Shape
from stellwerk.store.tables import messages

ALERTS = ("behind", "diverged")
_BATCH = 1000
# `stamps` are those that the mirror may have from this home. `sent` is the last note that it is known to have, and
# `marked` the last message that says so.
_FRESH = {"stamps": [], "sent": 0, "marked": 0, "synced_at": None, "error": None}


def read(connection: Connection) -> dict[str, Any]:
    return _FRESH | (state.get(connection, STATE) or {})


def update(tx: Connection, **values: Any) -> None:
    if (known := state.get(tx, STATE)) and known | values != known:  # it may have been switched off meanwhile
        state.put(tx, STATE, known | values)


def status(instance: Instance, settings: MirrorSettings) -> dict[str, Any]:
    with instance.db.reading() as connection:
        known, head, id = read(connection), changes.head(connection), known_id(connection)
        oldest = changes.oldest(connection, known["sent"])
    return {
        "server": str(settings.address),
        "instance_id": id,
        "pending": head - known["sent"],
        "lag_seconds": 0 if oldest is None else max(0, int(instance.clock().timestamp()) - oldest),
        "last_synced_at": known["synced_at"] and datetime.fromisoformat(known["synced_at"]),
        "error": known["error"],
    }


def switch_on(instance: Instance, settings: MirrorSettings) -> dict[str, Shape]:
    """From here on each change is noted, whether or not the server is there. Gives the tables."""
    with instance.db.reading() as connection:
        tables = changes.mirrored(connection)
        if state.get(connection, STATE) and changes.is_followed(connection, tables.values()):
            return tables
    with instance.db.transaction() as tx:
        if not state.get(tx, STATE):
            instance.audit.append(tx, "mirror.on", ENGINE, server=str(settings.address))
        follow(tx)
        return changes.mirrored(tx)


def follow(tx: Connection) -> None:
    instance_id_in(tx)
    changes.follow(tx)
    state.put(tx, STATE, read(tx))


def switch_off(instance: Instance) -> None:
    """Messages no longer count as mirrored: were they to expire now, the mirror would later take them for deleted."""
    with instance.db.transaction() as tx:
        changes.switch_off(tx)
        last = tx.scalar(select(func.max(messages.c.id))) or 0
        update(tx, **_FRESH)
    for start in range(0, last, _BATCH):
        with instance.db.transaction() as tx:
            some = messages.update().where(messages.c.id.between(start + 1, start + _BATCH))
            tx.execute(some.where(messages.c.mirrored_at.is_not(None)).values(mirrored_at=None))
    with instance.db.transaction() as tx:
        changes.switch_off(tx)
        state.put(tx, STATE, None)
        for subject in ALERTS:
            instance.alerts.resolve(tx, "mirror", subject)
        instance.audit.append(tx, "mirror.off", ENGINE)


def confirm(instance: Instance, stamp: str, through: int, last_message: int) -> bool:
    """The mirror has committed. Says whether that has changed any message here. No transaction takes long."""
    db, now, changed = instance.db, instance.clock(), 0
    with db.transaction() as tx:
        update(tx, stamps=[stamp], sent=through, synced_at=now.isoformat(), error=None)
        more, marked = changes.forget(tx, through, 10 * _BATCH), read(tx)["marked"]
    while more:
        with db.transaction() as tx:
            more = changes.forget(tx, through, 10 * _BATCH)
    for start in range(marked, last_message, _BATCH):
        with db.transaction() as tx:
            if not changes.head(tx):
                break
            end = min(start + _BATCH, last_message)
            some = messages.update().where(messages.c.id.between(start + 1, end), messages.c.mirrored_at.is_(None))
            changed += tx.execute(some.values(mirrored_at=now)).rowcount
            update(tx, marked=end)
    return changed > 0
