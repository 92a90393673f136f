"""Which grants a run holds. Only a person can write them, and they lapse when an agent changes their task."""

from collections.abc import Iterator

from sqlalchemy import Connection, bindparam, select

from stellwerk.board.files import TaskFiles
from stellwerk.board.records import get, spec_of
from stellwerk.brakes.claims import Caller
from stellwerk.brakes.grants import Grant, Held
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import run_of
from stellwerk.store.prepared import Prepared
from stellwerk.store.tables import runs

_own = select(runs.c.seq, runs.c.parent_run, runs.c.task_uid, runs.c.terms.is_not(None).label("has_terms"))
_line = _own.where(runs.c.id == bindparam("run")).cte(recursive=True)
_line = _line.union_all(_own.where(runs.c.id == _line.c.parent_run))
_ANCESTORS = Prepared(select(_line.c.task_uid, _line.c.has_terms).order_by(_line.c.seq.desc()))


class TaskGrants:
    def __init__(self, instance: Instance, files: TaskFiles) -> None:
        self._instance = instance
        self._files = files

    def held_by(self, tx: Connection, caller: Caller) -> Iterator[Held]:
        """Those of the run's task and of all that led to it, as their files have them at this moment."""
        line = _ANCESTORS(tx, {"run": caller.run}).fetchall()
        first = run_of(tx, caller.stamp.root_run or "") if line[-1][1] else None
        called_off = first.task_uid if first and first.terms.get("canceled") else None
        for uid in dict.fromkeys(uid for uid, _ in line if uid not in (None, called_off)):
            known = get(tx, uid)
            task = None if known.gone_at else self._files.sync(tx, known.id, self._instance.clock())
            if (
                task is not None
                and task.lapsed_grants is None
                and task.error is None
                and (caller.rehearsal or task.probing or task.status not in ("canceled", "paused"))
            ):
                yield from (Held(grant, task.id, uid) for grant in spec_of(task).grants)
        if first and first.status != "canceled":
            for grant in first.terms.get("grants", ()):
                yield Held(Grant.model_validate(grant), first.id, first.id, "job")
