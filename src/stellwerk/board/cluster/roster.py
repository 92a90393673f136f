"""The `up` and `worker` processes that share the work. A row counts while its process is alive."""

from typing import Any

from sqlalchemy import Column, Connection, Integer, MetaData, Row, Table, Text, func, select

from stellwerk.brakes.instance import Instance
from stellwerk.store.columns import Json, Moment, needed
from stellwerk.store.presence import QUEUED
from stellwerk.store.tables import runs

workers = Table(
    "cluster_workers",
    MetaData(),  # SQLite has no such table
    Column("process", Text, primary_key=True),
    needed("host", Text),
    needed("pid", Integer),
    needed("since", Moment),
    Column("url", Text),  # of the console, for an `up`
    Column("concurrency", Integer),  # null once it is stopping
    Column("pulse", Json),  # only the one that scans has it
)
_ALL = select(workers).order_by(workers.c.since)
_LOADS = select(runs.c.process, func.count()).where(runs.c.status == "running").group_by(runs.c.process)


def split(instance: Instance, connection: Connection) -> tuple[list[Row[Any]], list[Row[Any]]]:
    """The living and the dead."""
    rows = connection.execute(_ALL).all()
    alive = [row for row in rows if instance.presence.is_alive(row.process)]
    return alive, [row for row in rows if row not in alive]


def listed(instance: Instance, connection: Connection) -> dict[str, Any]:
    loads = dict(connection.execute(_LOADS).all())
    shown = [
        {name: getattr(row, name) for name in ("process", "host", "pid", "since", "url")}
        | {"running": loads.get(row.process, 0), "concurrency": row.concurrency or 0}
        | {"scans": row.pulse is not None, "stopping": row.concurrency is None}
        for row in split(instance, connection)[0]
    ]
    return {"workers": shown, "queued": loads.get(QUEUED, 0)}
