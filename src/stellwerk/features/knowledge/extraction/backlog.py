"""Claiming the sources that have not been read. A source's row is committed with its run, so it is read once."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Select, func, select

from stellwerk.base.agents import Agent
from stellwerk.base.errors import StellwerkError
from stellwerk.base.text import shorten
from stellwerk.board.dispatch import Scan, Work
from stellwerk.board.obstacles import least_need, provider_is_paused
from stellwerk.brakes.budget import NANOS, Amount, Budget
from stellwerk.brakes.framing import frame
from stellwerk.brakes.halt import is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.engine.runs import Aside, Order, Runs
from stellwerk.features.knowledge import EXTRACT, Origins
from stellwerk.features.knowledge.extraction import endings, reading
from stellwerk.features.knowledge.settings import KnowledgeSettings
from stellwerk.features.knowledge.tables import extractions
from stellwerk.store import state

_AT_ONCE = 2  # so that tasks and replies always find room
_RUNNING = select(func.count()).where(extractions.c.status == "running")


def claim(instance: Instance, scan: Scan) -> None:
    """The newest go first."""
    if not instance.settings.section(KnowledgeSettings).extract:
        return
    origins = instance.part(Origins).by_kind()
    with instance.db.reading() as connection:
        room = min(scan.room - len(scan.claimed), _AT_ONCE - connection.execute(_RUNNING).scalar_one())
        due = [] if is_halted(connection) else list(islice(_due(instance, connection), max(room, 0)))
    for kind, ref in due:
        with instance.db.transaction() as tx:
            unread = _unread(instance, kind)
            if not tx.scalar(unread.where(unread.selected_columns[0] == ref)):  # another process was quicker
                scan.waiting = True
                continue
            if not _may_start(instance, tx, agent := reading.extractor(instance)):
                return
            source, most = origins[kind].load(instance, tx, ref), reading.room(instance)
            aside = Aside(frame(source.text[:most]), 0.0, instance.settings.limits.max_run_time)
            prompt, taint = f"Extract from {kind} {ref}.", f"{kind} {ref}"
            order = Order(agent, prompt, "engine", taint=taint, may_wait=True, purpose=EXTRACT, aside=aside)
            run = instance.part(Runs).open(tx, order)
            cut = f"Only its first {most:,} characters were read." * (len(source.text) > most)
            values = {"kind": kind, "ref": ref, "title": shorten(source.title, 200), "link": source.link, "note": cut}
            values |= {"written_at": source.at or instance.clock(), "status": "running", "run": run.id}
            tx.execute(extractions.insert(), values)
            work = scan.handed(tx, Work(run, judge=reading.judge))
        scan.claimed += work


def _unread(instance: Instance, kind: str) -> Select[int]:
    readable = instance.part(Origins).by_kind()[kind].readable(instance)
    taken = select(extractions.c.id).where(
        extractions.c.kind == kind, extractions.c.ref == readable.selected_columns[0]
    )
    return readable.where(~taken.exists())


def _due(instance: Instance, connection: Connection) -> Iterator[tuple[str, int]]:
    for kind in instance.part(Origins).by_kind():
        unread = _unread(instance, kind)
        newest = connection.scalars(unread.order_by(unread.selected_columns[0].desc()).limit(_AT_ONCE)).all()
        yield from ((kind, ref) for ref in newest)


def _may_start(instance: Instance, tx: Connection, agent: Agent) -> bool:
    """By the last call that was refused, so that a used-up budget makes no run at each scan. A person is told why."""
    try:
        need = least_need(instance.settings.model(agent.settings.model))
    except StellwerkError as error:
        instance.alerts.report(tx, "cannot_start", "extraction", f"Extraction waits. {error}", lasting=True)
        return False
    instance.alerts.resolve(tx, "cannot_start", "extraction")
    if (known := state.get(tx, endings.NEEDS)) and known["terms"] == endings.terms(instance):
        need = Amount(*known["amount"])
    if refusal := (budget := Budget(instance)).obstacle(tx, agent, need):
        budget.report(tx, refusal)
        return False
    state.put(tx, endings.NEEDS, None)
    return not is_halted(tx) and not provider_is_paused(instance, tx, agent)


def status(instance: Instance, connection: Connection, most_failures: int) -> dict[str, Any]:
    counts = dict(connection.execute(select(extractions.c.status, func.count()).group_by("status")).all())
    unread = (
        select(func.count()).select_from(_unread(instance, kind).subquery())
        for kind in instance.part(Origins).by_kind()
    )
    budget, settings = Budget(instance), instance.settings.section(KnowledgeSettings)
    today = [row for row in budget.month(connection) if (row.day, row.agent) == (budget.today(), reading.SPENDER)]
    failed = select(extractions).filter_by(status="failed").order_by(extractions.c.id.desc()).limit(most_failures)
    return (
        {"extract": settings.extract, "waiting": sum(connection.execute(each).scalar_one() for each in unread)}
        | {name: counts.get(name, 0) for name in ("running", "done", "failed")}
        | {"daily_usd": settings.daily_usd, "spent_usd": sum(row.nanos for row in today) / NANOS}
        | {"failures": [row._asdict() for row in connection.execute(failed)]}
    )
