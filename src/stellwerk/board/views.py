"""Tasks as the public JSON."""

from typing import Any

from sqlalchemy import Connection, select

from stellwerk.base.errors import FileError
from stellwerk.board.obstacles import agent_for, lack_of_budget, provider_is_paused
from stellwerk.board.records import Task, find, spec_of
from stellwerk.board.spec import HUMAN
from stellwerk.brakes.halt import is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.engine.receipts import list_runs
from stellwerk.store.tables import slots, tasks


def list_tasks(instance: Instance, connection: Connection) -> list[dict[str, Any]]:
    rows = connection.execute(select(tasks).where(tasks.c.gone_at.is_(None)).order_by(tasks.c.id))
    return [_task(instance, connection, row) for row in rows]


def show_task(instance: Instance, connection: Connection, id: str) -> dict[str, Any]:
    task = find(connection, id)
    skipped = select(slots.c.slot, slots.c.outcome).where(slots.c.task_uid == task.uid, slots.c.run.is_(None))
    return _task(instance, connection, task) | {
        "body": spec_of(task).body,
        "runs": list_runs(connection, 20, task.uid),
        "skipped": [row._asdict() for row in connection.execute(skipped.order_by(slots.c.slot.desc()).limit(20))],
    }


def _task(instance: Instance, connection: Connection, task: Task) -> dict[str, Any]:
    spec, error = spec_of(task), task.error
    waiting = task.status == "todo" and error is None
    brakes: dict[str, object] = {}
    if waiting and spec.assignee != HUMAN:
        try:
            agent = agent_for(instance, task.id, spec)
        except FileError as fault:
            error = str(fault)
        else:
            if task.due_at is not None and task.due_at <= instance.clock():
                brakes["resume"] = is_halted(connection)
                brakes["provider"] = provider_is_paused(instance, connection, agent)
                brakes["budget"] = not spec.recurs and lack_of_budget(instance, connection, task, agent)
    return {
        "id": task.id,
        "title": spec.title_or(task.id),
        "status": task.status,
        "priority": spec.priority,
        "assignee": spec.assignee,
        "agent": spec.agent_name,
        "when": spec.stored().get("when"),
        "next": task.due_at if waiting and spec.when else None,
        "waiting_for": [name for name, holds in brakes.items() if holds],
        "grants": [grant.model_dump() for grant in spec.grants],
        "result": task.result,
        "error": error,
        "author": task.author,
        "tainted": task.taint is not None,
    }
