"""The journal of what was said in each context. It is only ever appended to."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from stellwerk.brakes.claims import Caller
from stellwerk.store.prepared import Prepared
from stellwerk.store.tables import history, runs

_APPEND = Prepared.insert(history, "context run role text data taint")


class Entry(NamedTuple):
    """`data` holds the provider's whole reply for the role "assistant", and the call's id and name for "tool"."""

    role: str
    text: str
    data: Any = None


def append(tx: Connection, context: str, caller: Caller, entry: Entry) -> None:
    """The entry must be scrubbed. It carries the run's taint into later turns."""
    _APPEND(tx, entry._asdict() | {"context": context, "run": caller.run, "taint": caller.taint})


def load(connection: Connection, context: str) -> list[Entry]:
    """Without the prompts of ended runs that never took a step: a later turn must not carry those out."""
    took_part = (runs.c.steps > 0) | (runs.c.status == "running")
    entries = select(history.c.role, history.c.text, history.c.data).join(runs)
    query = entries.where(_active(context), took_part).order_by(history.c.seq)
    return [Entry(*row) for row in connection.execute(query)]


def taint_of(connection: Connection, context: str) -> str | None:
    tainted = select(history.c.taint).where(_active(context), history.c.taint.is_not(None))
    return connection.scalar(tainted.order_by(history.c.seq).limit(1))


def reset(tx: Connection, context: str) -> None:
    """Let the context start again, empty and clean. What was said stays in the journal."""
    if run := tx.scalar(select(history.c.run).where(_active(context)).order_by(history.c.seq.desc()).limit(1)):
        _APPEND(tx, {"context": context, "run": run, "role": "reset", "text": ""})


def _active(context: str) -> ColumnElement[bool]:
    resets = history.alias()
    last_reset = select(func.max(resets.c.seq)).where(resets.c.context == context, resets.c.role == "reset")
    return (history.c.context == context) & (history.c.seq > func.coalesce(last_reset.scalar_subquery(), 0))
