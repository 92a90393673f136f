"""Who waits for whom, through blockers and handed-out parts together. A part that can never start is found here."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from stellwerk.board.blockers import open_edges
from stellwerk.board.delegation import ledger
from stellwerk.board.records import Task, spec_of
from stellwerk.store.tables import delegations, tasks


def _awaited(connection: Connection, uid: str) -> Iterator[str]:
    yield from (edge.other for edge in open_edges(connection, uid) if edge.other)
    yield from (row.task_uid for row in ledger.open_rows(connection, ledger.WORK, delegations.c.waiter == uid))


def reach(connection: Connection, uid: str) -> set[str]:
    """Every task that has to end before this one can."""
    found, todo = set[str](), [uid]
    while todo:
        new = set(_awaited(connection, todo.pop())) - found
        found |= new
        todo += new
    return found


def dead_end(connection: Connection, task: Task) -> str | None:
    """Why a task can never start. Every circle of waiting has a blocker in it, so each is found at such a task."""
    if task.status != "todo" or not spec_of(task).blocked_by:
        return None
    for edge in open_edges(connection, task.uid):
        if edge.other is None or edge.status in ("failed", "canceled"):
            return f"its blocker {edge.blocker} is {edge.status or 'gone'}"
        if {"every", "cron"} & ((edge.spec or {}).get("when") or {}).keys():
            return f"its blocker {edge.blocker} recurs, and so is never done"
        if task.uid in reach(connection, edge.other):
            return f"its blocker {edge.blocker} in turn waits for it"
    return None


def behind_a_question(connection: Connection, task: Task) -> bool:
    ahead = ledger.open_parts(connection, ledger.WORK, delegations.c.task_uid.in_(reach(connection, task.uid)))
    return any(part.was_heard for part in ahead)


def with_parts(connection: Connection, id: str) -> set[str]:
    """The uids of a task and of all that it has handed out, however deep."""
    level = set(connection.scalars(select(tasks.c.uid).filter_by(id=id)))
    found = set(level)
    while level:
        level = {row.task_uid for row in ledger.open_rows(connection, delegations.c.waiter.in_(level))} - found
        found |= level
    return found
