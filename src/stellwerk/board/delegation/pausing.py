"""A task that is set aside in the middle of a job goes on where it was. Started afresh, it would repeat its parts."""

from typing import Any

from sqlalchemy import Connection

from stellwerk.board.delegation import ledger
from stellwerk.board.records import Task
from stellwerk.store.tables import delegations

ASIDE = ("paused", "backlog")


def set_aside(task: Task, status: str, sequel: dict[str, Any] | None) -> dict[str, Any]:
    kept = sequel if sequel and sequel.get("resumes") else None
    return {"status": status, "sequel": None, "watch": (task.watch or {}) | {"paused_at": kept}}


def kept_sequel(task: Task) -> dict[str, Any] | None:
    return (task.watch or {}).get("paused_at") if task.status in ASIDE else None


def is_midway(connection: Connection, task: Task) -> bool:
    waits = task.status in ASIDE and ledger.open_rows(connection, ledger.WORK, delegations.c.waiter == task.uid)
    return bool(waits or kept_sequel(task))


def moved(connection: Connection, task: Task, status: str) -> dict[str, Any]:
    """The columns of a task that a person has given this status."""
    if status in ASIDE:
        columns = set_aside(task, status, task.sequel or kept_sequel(task))
    elif status == "todo" and is_midway(connection, task):
        columns = set_aside(task, "in_progress", None) | {"sequel": kept_sequel(task)}
    else:
        columns = {"status": status, "sequel": None}
    return columns | {"probing": None, "failures": 0}
