"""Which grants a run holds. Only a person can write them, and they lapse when an agent changes their task."""

from collections.abc import Iterator

from sqlalchemy import Connection, bindparam, select

from stellwerk.board.files import TaskFiles
from stellwerk.board.records import get, spec_of
from stellwerk.brakes.claims import Caller
from stellwerk.brakes.grants import Held
from stellwerk.brakes.instance import Instance
from stellwerk.store.prepared import Prepared
from stellwerk.store.tables import runs

_CHAIN = Prepared(
    select(runs.c.task_uid).where(runs.c.id.in_([bindparam("run"), bindparam("root")])).order_by(runs.c.seq.desc())
)


class TaskGrants:
    def __init__(self, instance: Instance, files: TaskFiles) -> None:
        self._instance = instance
        self._files = files

    def held_by(self, tx: Connection, caller: Caller) -> Iterator[Held]:
        """Those of the run's task and of the task that began its chain, as their files have them at this moment."""
        chain = _CHAIN(tx, {"run": caller.run, "root": caller.stamp.root_run}).fetchall()
        for uid in dict.fromkeys(uid for (uid,) in chain if uid):
            known = get(tx, uid)
            task = None if known.gone_at else self._files.sync(tx, known.id, self._instance.clock())
            if (
                task is not None
                and task.lapsed_grants is None
                and task.error is None
                and (caller.rehearsal or task.probing or task.status not in ("canceled", "paused"))
            ):
                yield from (Held(grant, task.id, uid) for grant in spec_of(task).grants)
