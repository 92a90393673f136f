"""Webhook calls wait here until their task is free. Each starts one run, to which its payload is outside text."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, func, select

from stellwerk.base.errors import StellwerkError
from stellwerk.base.ids import new_id
from stellwerk.board.records import NOT_RUNNING, Records, Task, get, spec_of
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.framing import frame
from stellwerk.brakes.halt import is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.store import changes
from stellwerk.store.tables import tasks, triggers

MAX_WAITING = 100
TAINT = "a webhook's payload"
_WAITING = triggers.c.payload.is_not(None)
_KEYS_KEPT = timedelta(days=30)


class TooManyTriggers(StellwerkError):
    """The sender should try again later."""


def receive(instance: Instance, tx: Connection, task: Task, payload: str, key: str | None) -> bool | TooManyTriggers:
    """False if a call with this key has come before. A refusal is returned, since raising would take its alert back."""
    own, now = triggers.c.task_uid == task.uid, instance.clock()
    key = hashlib.sha256(key.encode()).hexdigest() if key else new_id("", 20)
    if tx.scalar(select(triggers.c.seq).where(own, triggers.c.key == key)):
        return False
    if task.status in ("paused", "canceled") or spec_of(task).by_hand:
        raise StellwerkError(f"The task is {'for a person' if spec_of(task).by_hand else task.status}. Nothing runs.")
    if task.status == "todo" and not spec_of(task).recurs and task.due_at and task.due_at > now:
        raise StellwerkError("The task waits for its set time, and a run now would use it up. Nothing runs.")
    if waiting_for(tx, task) >= MAX_WAITING:
        text = f"The webhook of {task.id} refuses calls, because {MAX_WAITING} are waiting."
        instance.alerts.report(tx, "webhook", task.uid, text, lasting=True)
        return TooManyTriggers(text)
    with changes.expiring(tx):
        tx.execute(triggers.delete().where(own, ~_WAITING, triggers.c.at < now - _KEYS_KEPT))
    tx.execute(triggers.insert().values(task_uid=task.uid, key=key, payload=instance.scrubber.text(payload), at=now))
    instance.audit.append(tx, "task.triggered", Stamp("webhook"), task=task.id, characters=len(payload))
    return True


def waiting_for(connection: Connection, task: Task) -> int:
    return connection.execute(select(func.count()).where(triggers.c.task_uid == task.uid, _WAITING)).scalar_one()


def drop_waiting(tx: Connection, task: Task) -> None:
    tx.execute(triggers.update().where(triggers.c.task_uid == task.uid, _WAITING).values(payload=None))


def take_up(instance: Instance) -> None:
    """Owe each free task a run for its oldest call. The call waits on until that run is opened."""
    free = (
        tasks.c.status.in_(("backlog", "todo", "done", "failed")),
        tasks.c.sequel.is_(None),
        tasks.c.gone_at.is_(None),
        tasks.c.error.is_(None),
        NOT_RUNNING,
    )
    oldest = select(func.min(triggers.c.seq)).join(tasks).where(_WAITING, *free).group_by(triggers.c.task_uid)
    with instance.db.reading() as connection:
        if connection.scalar(select(triggers.c.seq).where(_WAITING).limit(1)) is None or is_halted(connection):
            return
    with instance.db.transaction() as tx:
        for call in tx.execute(select(triggers).where(triggers.c.seq.in_(oldest))).all():
            note = f"A webhook has started this run, with this payload:\n{frame(call.payload)}"
            Records(instance).owe_run(tx, get(tx, call.task_uid), {"note": note, "taint": TAINT, "trigger": call.seq})


def use_up(tx: Connection, sequel: Mapping[str, Any]) -> None:
    """In the transaction that opens the run."""
    if "trigger" in sequel:
        tx.execute(triggers.update().filter_by(seq=sequel["trigger"]).values(payload=None))
