"""A home after a long life: 10,000 tasks, 100,000 runs over 90 days, and a million audit entries.

A few dozen runs are real. The others are copies of their rows with new ids and times, chained by the real audit code.
"""

import json
import random
from contextlib import closing
from datetime import timedelta

from sqlalchemy import select

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.brakes.audit import Audit, Stamp
from stellwerk.engine import costs
from stellwerk.store import tables
from tests.support import office

TASKS, RUNS, ENTRIES, DAYS = 10_000, 100_000, 1_000_000, 90
_HEADS = [*["status: done"] * 6, "status: backlog", "status: failed", *['when: {cron: "0 7 1 6 *"}'] * 2]


def build(home, model):
    office.furnish(home, model)
    for number in range(TASKS):
        head = f"title: Check order {number} with its supplier\n{_HEADS[number % len(_HEADS)]}"
        home.task(f"order-{number}", head, f"Compare order {number} with the supplier's confirmation. " * 4)
    with closing(App(Home(home.root))) as app:
        app.task_files.reconcile()
        with app.db.transaction() as tx:
            _copy_runs(app, tx)
        app.db.checkpoint()
    for number in range(25):
        home.run("chat", "assistant", "-m", f"What needs me on day {number}?")
        home.call("mail_send", to=["team@example.com"], subject=f"Digest {number}", body=office.DIGEST)


def _copy_runs(app, tx):
    def rows(table, **where):
        return [dict(row) for row in tx.execute(select(table).filter_by(**where)).mappings()]

    (run,) = rows(tables.runs, task="digest")
    entries, calls, history = (rows(table, run=run["id"]) for table in (tables.audit_log, tables.calls, tables.history))
    assert len(entries) * RUNS >= ENTRIES
    tasks = tx.execute(select(tables.tasks.c.id, tables.tasks.c.uid)).all()
    dice, start = random.Random(1), app.instance.clock() - timedelta(days=DAYS)
    for number in range(RUNS):
        # A tenth of all runs belong to one schedule.
        task, uid = (run["task"], run["task_uid"]) if number % 10 == 0 else dice.choice(tasks)
        id, at = f"r-{number:010}", start + timedelta(days=DAYS * number / RUNS)
        own = {"id": id, "context": id, "root_run": id, "task": task, "task_uid": uid, "started_at": at, "ended_at": at}
        copy = tx.execute(tables.runs.insert().returning(tables.runs), run | own | {"seq": None}).one()
        costs.add(tx, copy, app.instance.settings.zone)
        audit, seqs = Audit(lambda at=at: at, app.instance.scrubber), {}
        for entry in entries:
            stamp, columns = Stamp(entry["actor"], entry["model"], id, None, id), ("tool", "decision", "status")
            told = {name: entry[name] for name in columns} | json.loads(entry["payload"])
            seqs[entry["seq"]] = audit.append(tx, entry["kind"], stamp, **told)
        moved = [each | {name: seqs[each[name]] for name in ("entry", "outcome_entry")} for each in calls]
        tx.execute(tables.calls.insert(), [each | {"run": id, "proposal": None, "fingerprint": None} for each in moved])
        tx.execute(tables.history.insert(), [each | {"seq": None, "run": id, "context": id} for each in history])
