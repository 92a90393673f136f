"""Claiming due tasks, and taking back the ends of their runs."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, func, select

from stellwerk.base.agents import Agent
from stellwerk.base.errors import FileError, UsageError, describe
from stellwerk.board import obstacles
from stellwerk.board.files import TaskFiles
from stellwerk.board.records import Records, Task, get, spec_of
from stellwerk.board.spec import Spec, file_name
from stellwerk.brakes.audit import ENGINE
from stellwerk.brakes.budget import Budget
from stellwerk.brakes.halt import is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import run_of
from stellwerk.engine.runs import POSTPONED, Ending, Order, Run, Runs, continuing_context
from stellwerk.store.database import StoreError
from stellwerk.store.tables import runs, slots, tasks

GRACE = timedelta(minutes=1)  # a slot this fresh is late, not missed
MOST_RECORDED = 100  # skipped slots listed one by one for each gap

_WAITING = (tasks.c.status == "todo", tasks.c.error.is_(None), tasks.c.gone_at.is_(None))


@dataclass
class Claimed:
    runs: list[Run] = field(default_factory=list)
    waiting: bool = False  # a due task waits for its context


class Dispatch:
    def __init__(self, instance: Instance, records: Records, files: TaskFiles, runs: Runs) -> None:
        self._instance = instance
        self._records = records
        self._files = files
        self._runs = runs

    def claim(self, most: int, awake_since: datetime, horizon: datetime | None = None) -> Claimed:
        """Claim up to `most` due tasks. Recurring ones count only if they were due by `horizon`."""
        claimed, now = Claimed(), self._instance.clock()
        with self._instance.db.reading() as connection:
            due = select(tasks.c.id).where(*_WAITING, tasks.c.due_at <= now).order_by(tasks.c.rank, tasks.c.id)
            ids = [] if is_halted(connection) else connection.scalars(due).all()
        for id in ids:
            if len(claimed.runs) >= most:
                break
            try:
                with self._instance.db.transaction() as tx:
                    run = self._claim(tx, id, claimed, awake_since, horizon)
            except Exception as error:  # noqa: BLE001 - a worker's edge: runs that are claimed must still be started
                with suppress(StoreError), self._instance.db.transaction() as tx:
                    fault = f"{file_name(id)} could not be started: {describe(error)}"
                    self._instance.alerts.report(tx, "cannot_start", id, fault, lasting=True)
                continue
            if run is not None:
                claimed.runs.append(run)
        return claimed

    def next_due(self, after: datetime) -> datetime | None:
        with self._instance.db.reading() as connection:
            return connection.scalar(select(func.min(tasks.c.due_at)).where(*_WAITING, tasks.c.due_at > after))

    def _claim(
        self, tx: Connection, id: str, claimed: Claimed, awake_since: datetime, horizon: datetime | None
    ) -> Run | None:
        """The slot, the task's status and the run are committed together, before anything happens."""
        now = self._instance.clock()
        task = self._files.sync(tx, id, now)
        if task is None or task.status != "todo" or task.error or task.due_at is None:
            return None
        spec = spec_of(task)
        if task.due_at > (horizon if horizon and spec.recurs else now):
            return None
        agent = self._ready_agent(tx, task, spec)
        if agent is None:
            return None
        context = self._context(tx, task, spec, agent)
        if tx.scalar(
            select(runs.c.id).filter_by(task_uid=task.uid, status="running").where(runs.c.rehearsal.is_not(True))
        ):
            return None
        if context and self._runs.running_in(tx, context):
            claimed.waiting = True
            return None
        slot = self._take_slot(tx, task, spec, now, awake_since)
        if slot is None or tx.scalar(select(slots.c.slot).filter_by(task_uid=task.uid, slot=slot)):
            return None
        order = Order(
            agent,
            spec.instructions,
            "scanner",
            context,
            id,
            task.uid,
            task.parent_run,
            task.taint,
            may_wait=not spec.recurs,
        )
        run = self._runs.open(tx, order)
        tx.execute(slots.insert().values(task_uid=task.uid, slot=slot, outcome="claimed", run=run.id, at=now))
        self._records.update(tx, task, status="in_progress")
        return run

    def _ready_agent(self, tx: Connection, task: Task, spec: Spec) -> Agent | None:
        """The task's agent, unless something keeps the task from starting. Then it waits, and a person is told."""
        instance = self._instance
        try:
            agent = obstacles.agent_for(instance, task.id, spec)
        except FileError as error:
            instance.alerts.report(tx, "cannot_start", task.id, str(error), lasting=True)
            return None
        instance.alerts.resolve(tx, "cannot_start", task.id)
        if is_halted(tx) or obstacles.provider_is_paused(instance, tx, agent):
            return None
        if not spec.recurs and (refusal := obstacles.lack_of_budget(instance, tx, task, agent)):
            Budget(instance).report(tx, refusal)
            return None
        return agent

    def _context(self, tx: Connection, task: Task, spec: Spec, agent: Agent) -> str | None:
        if spec.continues:
            return continuing_context(agent)
        # If a person gave the task to another agent, that one does not get to read the first one's context.
        same_agent = task.context is not None and run_of(tx, task.parent_run).agent == agent.name
        return str(task.context) if same_agent else None

    def _take_slot(self, tx: Connection, task: Task, spec: Spec, now: datetime, awake_since: datetime) -> str | None:
        """The slot to run. Of those missed only the newest can run; the others are recorded as missed."""
        if spec.when is None:
            return f"round {task.round}"
        if not spec.recurs:
            if spec.catch_up or task.due_at >= awake_since - GRACE or task.round:
                return f"round {task.round}"
            self._skip(tx, task, [task.due_at], "missed")
            self._records.update(tx, task, status="canceled", result="Its time was missed, and catch_up is false.")
            return None
        passed = spec.when.passed(task.anchor, now, self._instance.settings.zone, MOST_RECORDED)
        self._records.update(tx, task, **self._records.timing(spec, passed[-1] if passed else task.anchor))
        slot = passed.pop() if passed and (spec.catch_up or passed[-1] >= awake_since - GRACE) else None
        self._skip(tx, task, passed, "missed")
        return slot.isoformat() if slot else None

    def _skip(self, tx: Connection, task: Task, times: list[datetime], why: str) -> None:
        if not times:
            return
        now, names = self._instance.clock(), [time.isoformat() for time in times]
        taken = set(tx.scalars(select(slots.c.slot).where(slots.c.task_uid == task.uid, slots.c.slot.in_(names))))
        for name in names:
            if name not in taken:
                tx.execute(slots.insert().values(task_uid=task.uid, slot=name, outcome=why, at=now))
        first = min(task.due_at, times[0]).isoformat()
        self._instance.audit.append(tx, "task.skipped", ENGINE, status=why, task=task.id, first=first, last=names[-1])

    def run_ended(self, tx: Connection, run: Row[Any], ending: Ending) -> None:
        """A one-off task ends with its run. A recurring one waits for its next slot, however the run ended."""
        if run.task_uid is None or run.rehearsal:
            return
        task = get(tx, run.task_uid)
        if task.gone_at is None:
            task = self._files.sync(tx, task.id, run.ended_at) or task
        spec = spec_of(task)
        values: dict[str, Any] = {"result": run.result if run.status == "succeeded" else run.detail}
        if task.status == "in_progress":  # else a person has set another status meanwhile, and that stands
            ended = {"finished": "done", "canceled": "canceled", POSTPONED: "todo"}.get(run.reason, "failed")
            values["status"] = "todo" if spec.recurs else ended
        if run.reason == POSTPONED:
            values |= {"round": task.round + 1, "result": task.result}
            with suppress(UsageError):  # the agent's file has broken meanwhile
                terms = obstacles.terms(self._instance, task, self._instance.agent(run.agent))
                values["needs"] = ending.needs and {"amount": ending.needs, "terms": terms}
        if spec.when is not None and spec.recurs and run.status != "interrupted":
            overlapped = spec.when.passed(task.anchor, run.ended_at, self._instance.settings.zone, MOST_RECORDED)
            if overlapped:
                self._skip(tx, task, overlapped, "overlap")
                values |= self._records.timing(spec, overlapped[-1])
        self._records.update(tx, task, **values)
