"""Claiming what has been asked for. The claim is committed with its run, and the run's end with its document."""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, select

from stellwerk.base.errors import StellwerkError
from stellwerk.board.dispatch import Scan, Work
from stellwerk.brakes.claims import stamp_of
from stellwerk.brakes.halt import is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.outputs import register
from stellwerk.brakes.outputs.describing import Output
from stellwerk.engine.runs import Ending, Runs
from stellwerk.features.visuals import asking
from stellwerk.features.visuals.tables import visuals
from stellwerk.store.tables import runs

SETTLED = {"status": "ready", "change": "", "next_dataset": None, "next_data": None, "fault": None}


def claim(instance: Instance, scan: Scan) -> None:
    """The oldest go first."""
    waiting = select(visuals.c.id).filter_by(status="waiting").order_by(visuals.c.id)
    with instance.db.reading() as connection:
        due = [] if is_halted(connection) else connection.scalars(waiting).all()
    for id in due[: max(scan.room - len(scan.claimed), 0)]:
        with instance.db.transaction() as tx:
            visual = tx.execute(select(visuals).filter_by(id=id, status="waiting")).first()
            if visual is None or is_halted(tx):  # another process was quicker
                continue
            this = visuals.update().filter_by(id=id)
            try:
                run = instance.part(Runs).open(tx, asking.order(instance, visual))
            except StellwerkError as error:
                tx.execute(this.values(status="failed", fault=instance.scrubber.text(str(error))))
                continue
            tx.execute(this.values(status="running", run=run.id))
            work = scan.handed(tx, Work(run, judge=partial(asking.judge, has_dataset=bool(visual.next_dataset))))
        scan.claimed += work


def run_ended(instance: Instance, tx: Connection, run: Row[Any], ending: Ending) -> None:
    """A failure leaves what was shown before. The run keeps a summary in place of the document."""
    visual, summary = tx.execute(select(visuals).filter_by(run=run.id, status="running")).first(), None
    if visual and run.status == "succeeded":
        document = asking.document_in(run.result)
        shown = {"document": document, "dataset": visual.next_dataset, "data": visual.next_data}
        tx.execute(visuals.update().filter_by(id=visual.id).values(**shown, **SETTLED, version=visual.version + 1))
        instance.audit.append(tx, "visual.drawn", stamp_of(run, "engine"), visual=visual.id)
        register.record(instance, tx, run.id, Output("visual", visual.title, str(visual.id)))
        summary = f"Wrote {len(document):,} characters for visualisation {visual.id}."
    elif visual:
        tx.execute(visuals.update().filter_by(id=visual.id).values(status="failed", fault=run.detail or run.reason))
    tx.execute(runs.update().filter_by(id=run.id).values(result=summary))
