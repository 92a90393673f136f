"""`blocked_by`: what a task waits for, and what can never come true."""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from sqlalchemy import Connection, Row, exists, select

from stellwerk.base.errors import suggest
from stellwerk.board.followups import FollowUps
from stellwerk.board.records import Task, get
from stellwerk.board.spec import file_name
from stellwerk.brakes.instance import Instance
from stellwerk.store.tables import blockers, tasks

_other = tasks.alias("other")
_IS_BLOCKER = (_other.c.id == blockers.c.blocker) & (_other.c.gone_at.is_(None) | _other.c.archived_as.is_not(None))
_EDGES = blockers.outerjoin(_other, _IS_BLOCKER)
_OPEN = _other.c.status.is_distinct_from("done")

UNBLOCKED = ~exists().select_from(_EDGES).where(blockers.c.task_uid == tasks.c.uid, _OPEN)

# People's tasks, which are never due, in a chain. An agent's question has had its alert when it was asked.
_ANSWERABLE = select(tasks.c.id).where(
    tasks.c.status == "todo",
    tasks.c.due_at.is_(None),
    tasks.c.gone_at.is_(None),
    tasks.c.error.is_(None),
    ~tasks.c.author.startswith("agent:"),
    tasks.c.uid.in_(select(blockers.c.task_uid)) | tasks.c.id.in_(select(blockers.c.blocker)),
    UNBLOCKED,
)


def blockers_of(connection: Connection, task: Task) -> Sequence[Task]:
    query = select(_other).select_from(blockers.join(_other, _IS_BLOCKER)).where(blockers.c.task_uid == task.uid)
    return connection.execute(query.order_by(_other.c.id)).all()


def is_awaited(connection: Connection, task: Task) -> bool:
    return connection.scalar(select(blockers.c.task_uid).where(blockers.c.blocker == task.id).limit(1)) is not None


def open_edges(connection: Connection, uid: str | None = None) -> Sequence[Row[Any]]:
    """For each waiting task, each blocker that is not done."""
    theirs = (_other.c.uid.label("other"), _other.c.status, _other.c.round, _other.c.spec)
    query = select(blockers, tasks.c.id, *theirs).select_from(_EDGES.join(tasks, tasks.c.uid == blockers.c.task_uid))
    waiting = (tasks.c.status == "todo", tasks.c.gone_at.is_(None), *([tasks.c.uid == uid] if uid else []))
    return connection.execute(query.where(_OPEN, *waiting).order_by(blockers.c.blocker)).all()


def faults(connection: Connection, edges: Sequence[Row[Any]]) -> dict[str, str]:
    """By task id: an unknown blocker, one that recurs, or a cycle."""
    found, graph = {}, defaultdict(set)
    for edge in edges:
        graph[edge.id].add(edge.blocker)
        if edge.other is None:
            ids = connection.scalars(
                select(tasks.c.id).where(tasks.c.gone_at.is_(None), tasks.c.id != edge.id).limit(500)
            )
            found[edge.id] = f'blocked_by names "{edge.blocker}", which is not a task. {suggest(edge.blocker, ids)}'
        elif {"every", "cron"} & ((edge.spec or {}).get("when") or {}).keys():
            found[edge.id] = f'blocked_by names "{edge.blocker}", which recurs and so is never done.'
    while True:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            for id in cycle[1:]:
                found[id] = f"blocked_by forms a cycle: {' -> '.join(cycle[:12])}. Remove one of these blockers."
                del graph[id]
        else:
            return {id: f"{file_name(id)}: {fault}" for id, fault in found.items()}


class Escalations:
    def __init__(self, instance: Instance, follow_ups: FollowUps) -> None:
        self._instance = instance
        self._follow_ups = follow_ups
        self._asked: set[str] = set()
        self._told: dict[str, str] = {}

    def review(self) -> None:
        """Report faults, and tell each waiting task's creator once of a blocker that failed or was canceled."""
        db, alerts = self._instance.db, self._instance.alerts
        with db.reading() as connection:
            edges = open_edges(connection)
            now = faults(connection, edges)
            asked = set(connection.scalars(_ANSWERABLE))
        stuck = [edge for edge in edges if edge.status in ("failed", "canceled") and edge.escalated != edge.round]
        if now == self._told and asked <= self._asked and not stuck:
            return
        with db.transaction() as tx:
            for id in self._told.keys() - now.keys():
                alerts.resolve(tx, "blocked_by", id)
            for id, fault in now.items():
                alerts.report(tx, "blocked_by", id, fault, lasting=True)
            for id in asked - self._asked:
                text = f"The task {id} waits for you. Reply with: stellwerk task answer {id} TEXT"
                alerts.report(tx, "question", id, text, lasting=True)
            for edge in stuck:
                unseen = blockers.update().filter_by(
                    task_uid=edge.task_uid, blocker=edge.blocker, escalated=edge.escalated
                )
                if tx.execute(unseen.values(escalated=edge.round)).rowcount:
                    news = f"The task {edge.id} cannot start: its blocker {edge.blocker} is {edge.status}."
                    self._follow_ups.escalate(tx, get(tx, edge.task_uid), news, get(tx, edge.other))
        self._told, self._asked = now, asked
