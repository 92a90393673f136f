"""What a restored database needs before anything runs. What was pending in it may have happened since."""

from contextlib import closing
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, select

from stellwerk.base.clock import system_clock
from stellwerk.base.events import Events
from stellwerk.base.home import Home
from stellwerk.board.records import spec_of
from stellwerk.brakes.alerts import Alerts
from stellwerk.brakes.audit import Audit, Stamp
from stellwerk.brakes.halt import set_halted, set_restored
from stellwerk.brakes.outbox import UNDER_WAY
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features import deploy
from stellwerk.features.backup.manifest import some
from stellwerk.store.presence import NOBODY
from stellwerk.store.sqlite import SqliteDatabase
from stellwerk.store.tables import deliveries, outbox, proposals, runs, slots, tasks

_WORDS = {
    "runs": "Runs that were under way, and end as interrupted",
    "executing": "Approved calls that were under way, whose outcome a person must record",
    "scheduled": "Approved calls whose time is still to come",
    "proposals": "Proposals that may have been decided since",
    "tasks": "Due tasks that may have been done since, and run after resume unless you cancel them",
    "paused": "Due tasks that could act without asking, and are paused until you set them to todo",
    "schedules": "Schedules that skip their slots since then",
    "reports": "Runs whose report may have been delivered since, and needs approval",
    "deployments": "Queued deployments that may have been made since, and are canceled",
    "messages": "Chat messages that may have arrived",
}


def pending(connection: Connection, now: datetime) -> dict[str, list[str]]:
    """Ids by the keys of _WORDS, without empty lists. The schema is the current one."""
    executing, later = proposals.c.status == "executing", func.coalesce(proposals.c.resume_at > now, False)
    queries = {
        "runs": select(runs.c.id).filter_by(status="running"),
        "executing": select(proposals.c.id).where(executing, ~later),
        "scheduled": select(proposals.c.id).where(executing, later),
        "proposals": select(proposals.c.id).filter_by(status="pending"),
        "reports": select(deliveries.c.run).where(deliveries.c.by_run.is_(None)),
        "messages": select(outbox.c.id).where(UNDER_WAY),
    }
    found = {name: list[str](connection.scalars(queries[name]) if name in queries else ()) for name in _WORDS}
    found["deployments"] = [str(id) for id in deploy.queued(connection)]
    due = (tasks.c.due_at <= now) | tasks.c.sequel.is_not(None)
    waits = tasks.c.status.in_(("todo", "in_progress", "in_review")) | tasks.c.probing
    for task in connection.execute(select(tasks).where(waits, due, tasks.c.gone_at.is_(None)).order_by(tasks.c.id)):
        recurs = (spec := spec_of(task)).recurs
        if recurs and task.status != "in_review" and task.due_at and task.due_at <= now:
            found["schedules"].append(task.id)
        if task.sequel or (not recurs and task.status == "todo"):
            asks_first = not (spec.grants or spec.deliver_to or task.parent_run)  # a run hands its grants down
            found["tasks" if asks_first else "paused"].append(task.id)
    return {name: ids for name, ids in found.items() if ids}


def in_words(found: dict[str, list[str]]) -> list[str]:
    return [f"{_WORDS[name]}: {some(ids)}." for name, ids in found.items()]


def _hold_back(tx: Connection, id: str, now: datetime) -> None:
    """A review falls to a person. Any other task is paused, and set to todo it gets the run that it was owed."""
    task = tx.execute(select(tasks).filter_by(id=id)).one()
    held: dict[str, Any] = {"sequel": None, "probing": None}
    if task.status != "in_review":
        watch = (task.watch or {}) | {"paused_at": task.sequel}
        held |= {"status": "paused", "watch": watch, "unwritten": True, "changed_at": now}
    tx.execute(tasks.update().filter_by(id=id).values(held))


def settle(home: Home, source: str, person: str) -> dict[str, Any]:
    with closing(SqliteDatabase(home.database)) as db, db.transaction() as tx:
        return settle_in(tx, source, person)


def settle_in(tx: Connection, source: str, person: str) -> dict[str, Any]:
    """It needs no settings. Runs and calls are ended by the next start, as after a crash."""
    scrubber, now = Scrubber(), system_clock()
    audit, alerts = Audit(system_clock, scrubber), Alerts(system_clock, scrubber, Events())
    found = pending(tx, now)
    tx.execute(runs.update().filter_by(status="running").values(process=NOBODY))
    # A long effect would go on from its markers, and so repeat the items that were done after them.
    for id in found.get("executing", ()):
        tx.execute(proposals.update().filter_by(id=id).values(process=NOBODY, resume_at=None))
    unsent = outbox.update().where(UNDER_WAY, outbox.c.doubt_at.is_(None))
    tx.execute(unsent.where(outbox.c.message.is_(None) | (outbox.c.parts > 0)).values(doubt_at=outbox.c.created_at))
    for id in found.get("schedules", ()):
        task = tx.execute(tasks.update().filter_by(id=id).values(anchor=now).returning(tasks)).one()
        first = task.due_at.isoformat()
        if not tx.scalar(select(slots.c.slot).filter_by(task_uid=task.uid, slot=first)):
            tx.execute(slots.insert().values(task_uid=task.uid, slot=first, outcome="missed", at=now))
        audit.append(tx, "task.skipped", Stamp(person), status="missed", task=id, first=first, last=now.isoformat())
    for id in found.get("paused", ()):
        _hold_back(tx, id, now)
    audit.append(tx, "restored", Stamp(person), source=source, pending=found)
    set_halted(tx, audit, True, person)
    set_restored(tx, now)
    text = [
        f"This instance was restored from {source}, and is halted. It knows nothing of what happened after that.",
        *in_words(found),
        "Revoke again any token or user that you have removed since. Make sure that the original no longer runs.",
        "To go on: stellwerk resume",
    ]
    alerts.resolve(tx, "restored", "halted")
    alerts.report(tx, "restored", "halted", " ".join(text))
    return {"halted": True, "pending": found}
