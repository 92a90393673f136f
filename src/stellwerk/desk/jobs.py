"""Jobs that agents share out among themselves, and what is said on the way."""

from collections.abc import Sequence
from typing import Any

from stellwerk.board.delegation import jobs, tree
from stellwerk.desk import Desk
from stellwerk.engine import messages


def list_jobs(desk: Desk, limit: int, before: str = "") -> list[dict[str, Any]]:
    with desk.app.db.reading() as connection:
        return tree.list_jobs(connection, limit, before)


def show(desk: Desk, id: str) -> dict[str, Any]:
    """`id` is any run or task of the job."""
    with desk.app.db.reading() as connection:
        return tree.show_job(connection, id)


def cancel(desk: Desk, id: str) -> dict[str, Any]:
    with desk.app.db.transaction() as tx:
        root = tree.root_of(tx, id)
        jobs.call_off(desk.instance, tx, desk.app.people, root, desk.person)
    desk.app.task_files.reconcile(only=())
    return show(desk, root.id)


def list_messages(
    desk: Desk, limit: int, parties: Sequence[str] = (), search: str = "", job: str = "", before: int = 0
) -> list[dict[str, Any]]:
    with desk.app.db.reading() as connection:
        root = job.strip() and tree.root_of(connection, job).id
        return messages.find(desk.instance, connection, limit, parties=parties, search=search, root=root, before=before)
