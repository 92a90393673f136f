"""A job as a whole: the tasks that belong to it, and calling it off."""

from typing import Any

from sqlalchemy import Connection, Row, select

from stellwerk.base.errors import StellwerkError
from stellwerk.board.delegation import ledger
from stellwerk.board.people import People
from stellwerk.board.records import FINISHED, Records, get, spec_of
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.engine.runs import Runs
from stellwerk.store.tables import delegations, runs, tasks


def tasks_of(connection: Connection, root: str) -> set[str]:
    """The uids of the tasks that a job has made or waits for."""
    made = select(tasks).where(tasks.c.parent_run.in_(select(runs.c.id).filter_by(root_run=root)))
    rows = ledger.open_rows(connection, delegations.c.root_run == root)
    waited = {uid for row in rows for uid in (row.task_uid, row.waiter) if uid}
    return waited | {task.uid for task in connection.execute(made) if not spec_of(task).recurs}


def call_off(instance: Instance, tx: Connection, people: People, root: Row[Any], person: str) -> None:
    """Stop a job's runs and cancel its open tasks. Nobody is woken, and a schedule keeps its later slots."""
    running = select(runs.c.id).filter_by(root_run=root.id, status="running").limit(1)
    records, rows = Records(instance), ledger.open_rows(tx, delegations.c.root_run == root.id)
    own = (get(tx, uid) for uid in sorted(tasks_of(tx, root.id)))
    unfinished = [task for task in own if task.status not in FINISHED and task.id]
    if not (unfinished or rows or tx.scalar(running)):
        raise StellwerkError(f"The job {root.id} has ended, so there is nothing to cancel.")
    for task in unfinished:
        if not spec_of(task).recurs:
            people.cancel(tx, task, person, tell=False)
        elif task.status == "in_progress":
            records.update(tx, task, status="todo", sequel=None)
    while id := tx.scalar(running):
        instance.part(Runs).cancel(tx, id, person)
    ledger.change(tx, rows, outcome="canceled", closed_at=instance.clock())
    instance.audit.append(tx, "job.canceled", Stamp(person, run=root.id, root_run=root.id))
